kind: liquid
size: [1, 1]
spacing: 0.012
params: {compression: 0.05}
objects:
  water: {type: fill, box: {min: [0, 0], max: [0.8, 0.5]}, dye: [0, 0, 1]}
  ball: {type: body, density: 400, circle: {center: [0.5, 0.6], radius: 0.1}}
