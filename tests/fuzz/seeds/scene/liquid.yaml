kind: liquid
size: [2, 1]
spacing: 0.125
params: {compression: 0.1}
objects:
  tap: {type: emitter, circle: {center: [0.5, 0.7], radius: 0.15}, velocity: [0, -1], dye: [1, 0.5, 0]}
  paddle: {type: obstacle, polygon: [[1.2, 0.1], [1.7, 0.1], [1.4, 0.3]], motion: {spin: 2}}
  door: {type: gate, line: {points: [[1, 0], [1, 0.5]], width: 0.1}, opening: 0}
  sink: {type: drain, box: {min: [0, 0], max: [0.2, 0.2]}, opening: 0.5}
  ink: {type: probe, box: {min: [0, 0], max: [2, 1]}, reduce: integral}
  lift: {type: probe, of: door, measure: position.y}
  goal: {type: trigger, probe: ink, above: 0.01, hold: 0.1, then: [{op: valve, name: tap, opening: 0.5}]}
  water: {type: fill, box: {min: [0, 0], max: [1, 0.4]}}
  log: {type: body, density: 500, circle: {center: [0.3, 0.5], radius: 0.15}}
