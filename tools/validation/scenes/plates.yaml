# A flat inflow between two plates, which viscosity turns into a parabola.
kind: grid
size: [4, 1]
cells: [128, 32]
edges: {left: {inflow: [1, 0]}, right: open}
params: {viscosity: 0.1}
objects:
  upstream: {type: probe, point: [2.5, 0.5], measure: pressure}
  downstream: {type: probe, point: [3.5, 0.5], measure: pressure}
  drop: {type: probe, difference: [upstream, downstream]}
