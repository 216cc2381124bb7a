kind: swarm
behavior: boids
size: [2, 1, 1]
count: 40
cells: [8, 4]
params: {radius: 0.4, separation: 2, alignment: 1, cohesion: 0.5, beat: 3}
objects:
  shark: {type: attractor, point: [1, 0.5, 0.5], strength: -4, transient: true}
  pace: {type: probe, box: {min: [0, 0, 0], max: [1, 1, 1]}, measure: speed, reduce: max}
