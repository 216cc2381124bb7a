kind: pipes
size: [2, 1]
cells: [32, 16]
params: {dye_decay: 0.1, dye_diffusion: 0.001}
objects:
  main: {type: pipe, line: {points: [[0, 0.3], [1, 0.7], [2, 0.4]], width: 0.15}}
  tap: {type: inlet, circle: {center: [0.1, 0.3], radius: 0.1}, flow: 0.2, dye: [1, 0.5, 0]}
  vat: {type: tank, circle: {center: [0.6, 0.5], radius: 0.2}, level: 0.1, dye: [0, 0, 1]}
  lift: {type: pump, point: [1.2, 0.64], direction: [1, 0], pressure: 500}
  cock: {type: valve, point: [1.5, 0.55], opening: 0.5}
  sink: {type: outlet, box: {min: [1.85, 0.3], max: [2, 0.6]}}
  ink: {type: probe, box: {min: [0, 0], max: [2, 1]}, reduce: integral}
  level: {type: probe, of: vat, measure: level}
  goal: {type: trigger, probe: level, above: 0.15, then: [{op: valve, name: cock, opening: 1}]}
