# A mixing plant that runs itself. Red and blue meet in the first tank, and a pump sends that blend on
# to the second, where amber joins it. Triggers keep each tank between two levels.
kind: pipes
size: [16, 9]
cells: [320, 180]
on_gpu: {cells: [480, 270]}
idle: pause
params: {resistance: 900, dye_diffusion: 0.004}
look: {background: [0.004, 0.006, 0.014], glow: 0.7, ripple: 0.6}
play:
  ops: [dye, valve, cursor, put, remove]
  valves: [red, blue, amber, purple, coral, waste]
  types: [pipe]
  max_radius: 10
objects:
  red_supply: {type: inlet, circle: {center: [1, 7.4], radius: 0.42}, pressure: 17000, dye: [2.2, 0.01, 0.06]}
  blue_supply: {type: inlet, circle: {center: [1, 5.2], radius: 0.42}, pressure: 17000, dye: [0.01, 0.13, 2.6]}
  amber_supply: {type: inlet, circle: {center: [1, 2], radius: 0.42}, pressure: 32000, dye: [2.6, 0.7, 0.01]}
  red: {type: valve, label: Red, point: [2.4, 7.4]}
  blue: {type: valve, label: Blue, point: [2.4, 5.2]}
  amber: {type: valve, label: Amber, point: [2.4, 2]}

  manifold: {type: pipe, line: {width: 0.4, points: [[1, 7.4], [3.8, 7.4], [3.8, 5.2], [1, 5.2]]}}
  feed: {type: pipe, line: {width: 0.5, points: [[3.8, 6.3], [4.8, 6.3], [5.6, 7.1], [7.4, 7.1]]}}
  fill: {type: valve, point: [6.3, 7.1]}
  blend:
    type: tank
    label: Blend
    box: {min: [7.1, 4.7], max: [9.3, 7.7]}
    level: 0.5
    dye: [1.1, 0.07, 1.33]
  blend_level: {type: probe, of: blend, measure: level}
  blend_high: {type: trigger, probe: blend_level, above: 0.8, then: [{op: valve, name: fill, opening: 0}]}
  blend_low: {type: trigger, probe: blend_level, below: 0.4, then: [{op: valve, name: fill, opening: 1}]}

  transfer: {type: pipe, line: {width: 0.4, points: [[8.2, 4.9], [8.2, 3.8], [11.2, 3.8]]}}
  pump: {type: pump, point: [9.2, 3.8], direction: [1, 0], pressure: 3000}
  send: {type: valve, point: [10.25, 3.8]}
  coil:
    type: pipe
    line:
      width: 0.3
      points:
        [[1, 2], [3.8, 2], [3.8, 3.7], [4.6, 3.7], [4.6, 1.7], [5.4, 1.7], [5.4, 3.7], [6.2, 3.7],
         [6.2, 1.7], [7, 1.7], [7.6, 2.3], [11.2, 2.3]]
  dose: {type: valve, point: [10.25, 2.3]}
  batch:
    type: tank
    label: Batch
    box: {min: [10.9, 1.7], max: [12.9, 4.5]}
    level: 0.5
    dye: [1.7, 0.3, 0.8]
  batch_level: {type: probe, of: batch, measure: level}
  batch_high:
    type: trigger
    probe: batch_level
    above: 0.85
    then: [{op: valve, name: send, opening: 0}, {op: valve, name: dose, opening: 0}]
  batch_low:
    type: trigger
    probe: batch_level
    below: 0.45
    then: [{op: valve, name: send, opening: 1}, {op: valve, name: dose, opening: 1}]

  purple_line: {type: pipe, line: {width: 0.3, points: [[9, 5.4], [10.2, 5.4], [12, 7.2], [15, 7.2]]}}
  purple: {type: valve, label: Purple, point: [13, 7.2]}
  purple_out: {type: outlet, label: A, circle: {center: [15, 7.2], radius: 0.42}}
  coral_line: {type: pipe, line: {width: 0.36, points: [[12.6, 2.2], [13.5, 2.2], [13.5, 3.9], [15, 3.9], [15, 5.3]]}}
  coral: {type: valve, label: Coral, point: [14.2, 3.9], opening: 0.6}
  coral_out: {type: outlet, label: B, circle: {center: [15, 5.3], radius: 0.42}}
  waste_line: {type: pipe, line: {width: 0.3, points: [[13.5, 2.2], [15.2, 2.2]]}}
  waste: {type: valve, label: Waste, point: [14.25, 2.2], opening: 0}
  waste_out: {type: outlet, circle: {center: [15.2, 2.2], radius: 0.36}}

  purple_flow: {type: probe, of: purple_out, measure: flow}
  coral_flow: {type: probe, of: coral_out, measure: flow}
