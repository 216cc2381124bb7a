# Hot smoke rises from three embers by its own buoyancy, and draws a draught up after it.
kind: grid
size: [3.2, 1.8]
cells: [208, 117]
dye_cells: [416, 234]
on_gpu: {cells: [512, 288], dye_cells: [1024, 576]}
idle: pause
edges: {bottom: open, top: open}
params: {density: 1.2, buoyancy: 1.3, confinement: 2, velocity_decay: 0.6, dye_decay: 0.25}
look:
  background: [0.002, 0.003, 0.008]
  glow: 0.8
  ripple: 0.6
  ramp:
    - [0, 0, 0]
    - [0.07, 0.1, 0.2]
    - [0.2, 0.22, 0.4]
    - [0.5, 0.25, 0.4]
    - [1.1, 0.25, 0.15]
    - [1.8, 0.45, 0.06]
    - [2.2, 0.9, 0.15]
objects:
  fire:
    type: emitter
    circle: {center: [1.6, 0.42], radius: 0.085}
    dye: [0.9, 0.5, 0.2]
  left: &ember
    type: emitter
    circle: {center: [0.6, 0.2], radius: 0.06}
    dye: [0.7, 0.4, 0.15]
  right:
    <<: *ember
    circle: {center: [2.6, 0.24], radius: 0.07}
  updraught:
    type: probe
    label: Updraught
    point: [1.6, 1.3]
    measure: velocity.y
    unit: m/s
