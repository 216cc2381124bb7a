# A box of 0.064 m³, held under water.
kind: liquid
size: [0.8, 1, 0.8]
spacing: 0.04
objects:
  water: {type: fill, box: {min: [0, 0, 0], max: [0.8, 0.8, 0.8]}}
  held: {type: obstacle, box: {min: [0.2, 0.2, 0.2], max: [0.6, 0.6, 0.6]}}
  lift: {type: probe, of: held, measure: force.y}
