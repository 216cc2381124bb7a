# A canal lock with a boat to lift. The tap fills the chamber, and shuts when that is full. The drain
# lets the boat down again to the level of the lower reach.
kind: liquid
size: [7.2, 3.6]
spacing: 0.04
capacity: 10000
on_gpu: {spacing: 0.02, capacity: 40000}
idle: pause
params: {compression: 0.025, dye_diffusion: 0.0002}
play: {valves: [tap, drain, upper_gate, lower_gate]}
objects:
  bed:
    type: obstacle
    polygon: [[0, 0], [7.2, 0], [7.2, 0.32], [2.6, 0.32], [2.6, 1.2], [1.96, 1.4], [0, 1.4]]
  upper_reach: {type: fill, box: {min: [0, 1.4], max: [1.76, 2.2]}}
  chamber: {type: fill, box: {min: [2.6, 0.32], max: [5.28, 1.08]}}
  lower_reach: {type: fill, box: {min: [5.44, 0.32], max: [7.2, 1.08]}}
  upper_gate:
    type: gate
    label: Upper gate
    box: {min: [1.76, 1.3], max: [1.92, 2.56]}
    direction: [0, -1]
    opening: 0
    travel: 2
  lower_gate:
    type: gate
    label: Lower gate
    box: {min: [5.28, 0.24], max: [5.44, 2.56]}
    opening: 0
    travel: 2
  boat:
    type: body
    density: 380
    polygon:
      [[3.5, 0.98], [4.44, 0.98], [4.62, 1.08], [4.74, 1.28], [4.1, 1.24], [4.02, 1.4], [3.72, 1.4],
       [3.72, 1.23], [3.36, 1.24], [3.39, 1.07]]

  # It pours onto the sill, from which the water runs off gently enough for the boat.
  tap:
    type: emitter
    label: Tap
    box: {min: [2.28, 3], max: [2.36, 3.08]}
    velocity: [0, -3.4]
  level: {type: probe, measure: level, box: {min: [2.8, 2.16], max: [5.1, 2.17]}}
  full:
    type: trigger
    label: Full
    probe: level
    above: 2.16
    rearm: 2
    then: [{op: valve, name: tap, opening: 0}]

  drain: {type: drain, label: Drain, box: {min: [2.8, 0.32], max: [2.88, 0.4]}, opening: 0}
  lower_level: {type: probe, measure: level, box: {min: [5.6, 0.4], max: [7, 1]}}
  fall: {type: probe, difference: [level, lower_level]}
  low:
    type: trigger
    probe: fall
    below: 0.05
    rearm: 0.2
    then: [{op: valve, name: drain, opening: 0}]

  # A brook and two weirs bring the reaches back to their levels, whatever the gates have let by.
  brook: {type: emitter, box: {min: [0, 2.56], max: [0.08, 2.64]}, velocity: [1.4, 0]}
  upper_weir: {type: drain, box: {min: [0, 2.16], max: [0.12, 2.4]}}
  lower_weir: {type: drain, box: {min: [7.08, 1.08], max: [7.2, 1.32]}}
