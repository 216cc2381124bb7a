# An unsteady flow without viscosity, past obstacles of four shapes.
kind: grid
size: [4, 1]
cells: [256, 64]
edges: {left: {inflow: [1, 0]}, right: open}
objects:
  disc: {type: obstacle, circle: {center: [0.7, 0.45], radius: 0.17}}
  plate: {type: obstacle, box: {min: [1.3, 0.65], max: [1.8, 0.71]}, rotation: 0.6}
  wedge: {type: obstacle, polygon: [[2, 0], [2.5, 0.55], [2.7, 0]]}
  baffle: {type: obstacle, line: {points: [[3.1, 1], [3.2, 0.6], [3.1, 0.4]]}}
