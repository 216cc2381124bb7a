# Still water, 30 particles deep. The probe takes the lowest layer.
kind: liquid
size: [0.8, 0.7]
spacing: 0.02
objects:
  water: {type: fill, box: {min: [0, 0], max: [0.8, 0.6]}}
  floor: {type: probe, box: {min: [0, 0], max: [0.8, 0.02]}, measure: pressure}
