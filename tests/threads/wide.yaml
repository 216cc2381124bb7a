kind: grid
size: [1.25, 1]
cells: [320, 256]
params: {confinement: 0.3, viscosity: 0.001}
objects:
  tap: {type: emitter, circle: {center: [0.2, 0.5], radius: 0.1}, velocity: [1, 0], dye: [1, 0, 0]}
  paddle: {type: obstacle, box: {min: [0.6, 0.4], max: [0.9, 0.5]}, motion: {spin: 2}}
  ink: {type: probe, box: {min: [0, 0], max: [1, 1]}, measure: ink}
