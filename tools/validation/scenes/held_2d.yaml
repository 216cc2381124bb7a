# A box of 0.064 m², held under water.
kind: liquid
size: [0.8, 0.7]
spacing: 0.02
objects:
  water: {type: fill, box: {min: [0, 0], max: [0.8, 0.6]}}
  held: {type: obstacle, box: {min: [0.24, 0.2], max: [0.56, 0.4]}}
  lift: {type: probe, of: held, measure: force.y}
