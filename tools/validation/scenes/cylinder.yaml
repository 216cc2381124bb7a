# Schäfer and Turek's case 2D-2: Re 100, at 20 cells a diameter.
kind: grid
size: [2.2, 0.41]
cells: [440, 82]
tick_rate: 60
substeps: 8
edges: {left: {inflow: [1, 0], profile: parabolic}, right: open}
params: {viscosity: 0.001, density: 1}
objects:
  cylinder: {type: obstacle, circle: {center: [0.2, 0.2], radius: 0.05}}
  drag: {type: probe, of: cylinder, measure: force.x}
  lift: {type: probe, of: cylinder, measure: force.y}
