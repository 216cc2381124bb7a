kind: liquid
size: [1, 1, 1]
spacing: 0.25
look: {glow: 0.5}
play: {max_objects: 2, ops: [force, pour]}
objects:
  water: &box {type: fill, box: {min: [0, 0, 0], max: [1, 0.5, 1]}}
  count: {<<: *box, type: probe, measure: count}
  wedge: {type: body, density: 600, rotation: [0.1, 0.2, 0.3], mesh: 'data:,v 0 0 0%0Av 0.6 0 0%0Av 0 0.6 0%0Av 0 0 0.6%0Af 1 3 2%0Af 1 2 4%0Af 1 4 3%0Af 2 3 4'}
