# A canal lock. The tap lifts the boat until the chamber is full, which shuts the tap. The drain lets
# it down again to the level of the lower reach.
kind: liquid
size: [8, 4]
spacing: 0.05
capacity: 9000
on_gpu: {spacing: 0.025, capacity: 36000}
idle: pause
params: {compression: 0.02}
play: {valves: [tap, drain, upper_gate, lower_gate]}
objects:
  bed:
    type: obstacle
    polygon: [[0, 0], [8, 0], [8, 0.3], [2.6, 0.3], [2.6, 1.5], [0, 1.5]]
  upper_reach: {type: fill, box: {min: [0, 1.5], max: [2.3, 2.5]}}
  chamber: {type: fill, box: {min: [2.5, 0.3], max: [5.5, 1.2]}}
  lower_reach: {type: fill, box: {min: [5.7, 0.3], max: [8, 1.2]}}
  upper_gate:
    type: gate
    label: Upper gate
    box: {min: [2.3, 1.4], max: [2.5, 2.8]}
    direction: [0, -1]
    opening: 0
    travel: 2
  lower_gate:
    type: gate
    label: Lower gate
    box: {min: [5.5, 0.2], max: [5.7, 2.8]}
    opening: 0
    travel: 2
  boat:
    type: body
    density: 380
    polygon:
      [[3.5, 1.05], [4.35, 1.05], [4.55, 1.42], [4.15, 1.4], [4.1, 1.56], [3.8, 1.56], [3.75, 1.38],
       [3.35, 1.42]]

  tap:
    type: emitter
    label: Tap
    box: {min: [4.9, 3.4], max: [5.1, 3.5]}
    velocity: [0, -2]
  drain: {type: drain, label: Drain, box: {min: [2.6, 1.2], max: [2.8, 1.45]}, opening: 0}
  level: {type: probe, measure: level, box: {min: [2.9, 0.3], max: [3.05, 2.5]}, unit: m}
  full:
    type: trigger
    label: Full
    probe: level
    above: 2.45
    rearm: 2.3
    hold: 0.3
    then: [{op: valve, name: tap, opening: 0}]

  # A brook and two weirs bring the reaches back to their levels, whatever the gates have let by.
  brook: {type: emitter, box: {min: [0, 3], max: [0.1, 3.1]}, velocity: [1.5, 0]}
  upper_weir: {type: drain, box: {min: [0, 2.5], max: [0.2, 2.8]}}
  lower_weir: {type: drain, box: {min: [7.8, 1.2], max: [8, 1.5]}}
