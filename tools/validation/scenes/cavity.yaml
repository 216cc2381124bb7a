# A square cavity whose lid slides at 1 m/s. The Reynolds number is 1 / viscosity.
kind: grid
size: [1, 1]
cells: [128, 128]
tick_rate: 60
edges: {top: {wall: [1, 0]}}
params: {viscosity: 0.01}
