# A school of fish in a lagoon. Players steer the shark, and herd them into the net with it.
kind: swarm
behavior: boids
size: [16, 9]
count: 2000
idle: pause
params: {speed: 0.9, radius: 0.4, separation: 1.2, alignment: 0.1, cohesion: 0.12, beat: 2.6, variation: 0.4}
look: {figure: fish, figure_length: 0.24}
# At this top speed no two players' orders to the shark can lie too far apart to be taken.
play: {writable: [shark], types: [attractor], max_radius: 0.8, max_speed: 80}
objects:
  shark: {type: attractor, circle: {center: [3.2, 4.2], radius: 0.42}, strength: -14, reach: 2}
  eddy: {type: attractor, point: [7, 4.5], strength: 0.35, swirl: 0.3}
  rock: {type: obstacle, circle: {center: [9.6, 6.7], radius: 0.5}}
  stone: {type: obstacle, circle: {center: [5.6, 1.7], radius: 0.35}}
  net:
    type: obstacle
    line: {width: 0.06, points: [[12.6, 6], [14.4, 5.8], [15.1, 5.2], [15.3, 4.5], [15.1, 3.8], [14.4, 3.2], [12.6, 3]]}
  catch:
    type: probe
    label: Catch
    measure: count
    unit: fish
    polygon: [[12.6, 6], [14.4, 5.8], [15.1, 5.2], [15.3, 4.5], [15.1, 3.8], [14.4, 3.2], [12.6, 3]]
  haul: {type: trigger, label: Full net, probe: catch, above: 250, rearm: 100}
