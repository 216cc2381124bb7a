# A gate holds back a wall of water. It opens by itself if nobody opens it, and the flood sweeps a
# crate and a ball away and strikes a pillar. Then the world starts over.
kind: liquid
size: [6, 2.6, 2.4]
spacing: 0.1
capacity: 11500
on_gpu: {spacing: 0.0667, capacity: 39000}
idle: pause
params: {compression: 0.03}
objects:
  reservoir: {type: fill, box: {min: [0, 0, 0], max: [2, 2, 2.4]}}
  gate:
    type: gate
    label: Gate
    box: {min: [2, -0.1, 0], max: [2.2, 2.2, 2.4]}
    direction: [0, -1, 0]
    opening: 0
    travel: 0.4
  pillar: {type: obstacle, box: {min: [4.2, 0, 0.7], max: [4.7, 1.6, 1.2]}}
  load: {type: probe, label: Pillar, of: pillar, measure: force.x, unit: N}
  crate: {type: body, density: 300, box: {min: [3.1, 0, 1.5], max: [3.6, 0.5, 2]}}
  ball: {type: body, density: 250, sphere: {center: [3.2, 0.3, 0.45], radius: 0.3}}

  clock: {type: probe, measure: time}
  breach: {type: trigger, probe: clock, above: 3, then: [{op: valve, name: gate, opening: 1}]}
  again: {type: trigger, probe: clock, above: 16, then: [{op: reset}]}
