kind: swarm
size: [2, 1]
count: 40
cells: [8, 4]
on_gpu: {count: 80}
params: {speed: 2, life: 0.02, velocity_decay: 1, variation: 0.5}
objects:
  sun: {type: attractor, circle: {center: [1, 0.5], radius: 0.1}, strength: 3, swirl: -1, reach: 0.8}
  rock: {type: obstacle, polygon: [[0.2, 0.2], [0.5, 0.2], [0.3, 0.6]], motion: {spin: 2}}
  near: {type: probe, circle: {center: [1, 0.5], radius: 0.4}, measure: count}
