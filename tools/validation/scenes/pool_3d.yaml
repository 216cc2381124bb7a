# Still water, 20 particles deep. The probe takes the lowest layer.
kind: liquid
size: [0.36, 0.5, 0.36]
spacing: 0.02
objects:
  water: {type: fill, box: {min: [0, 0, 0], max: [0.36, 0.4, 0.36]}}
  floor: {type: probe, box: {min: [0, 0, 0], max: [0.36, 0.02, 0.36]}, measure: pressure}
