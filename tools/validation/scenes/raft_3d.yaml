# A flat box, let go on the surface.
kind: liquid
size: [0.9, 0.8, 0.9]
spacing: 0.0375
objects:
  water: {type: fill, box: {min: [0, 0, 0], max: [0.9, 0.375, 0.9]}}
  raft: {type: body, box: {min: [0.2, 0.375, 0.2], max: [0.7, 0.6, 0.7]}, density: 500}
  height: {type: probe, of: raft, measure: position.y}
  level: {type: probe, box: {min: [0, 0, 0], max: [0.9, 0.8, 0.9]}, measure: level}
