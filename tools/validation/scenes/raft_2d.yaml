# A flat box, let go on the surface.
kind: liquid
size: [1, 0.7]
spacing: 0.02
objects:
  water: {type: fill, box: {min: [0, 0], max: [1, 0.4]}}
  raft: {type: body, box: {min: [0.26, 0.4], max: [0.74, 0.56]}, density: 500}
  height: {type: probe, of: raft, measure: position.y}
  level: {type: probe, box: {min: [0, 0], max: [1, 0.7]}, measure: level}
