# Four streams of ink to stir. Open the tap, and its gold fills the goal, which shuts the tap again.
kind: grid
size: [3.2, 1.8]
cells: [256, 144]
dye_cells: [512, 288]
on_gpu: {cells: [512, 288], dye_cells: [1024, 576]}
idle: pause
params: {confinement: 2, velocity_decay: 0.45, dye_decay: 0.35}
look: {background: [0.002, 0.003, 0.008], glow: 0.6, rays: 0.7, ripple: 0.7}
play:
  types: [obstacle, emitter, drain, gate, probe, trigger, fill]
  images: true
  max_objects: 24
  max_radius: 0.3
objects:
  # The streams drive two wheels of fluid, which meet in the middle and run from tap to goal.
  blue:
    type: emitter
    circle: {center: [0.2, 1.2], radius: 0.035}
    velocity: [1.9, 0.45]
    dye: [0, 0.35, 2.4]
  teal:
    type: emitter
    circle: {center: [1.1, 0.35], radius: 0.035}
    velocity: [-1.4, 0.3]
    dye: [0, 1.3, 1.4]
  rose:
    type: emitter
    circle: {center: [3.0, 1.2], radius: 0.035}
    velocity: [-1.9, 0.35]
    dye: [2.4, 0, 0.35]
  violet:
    type: emitter
    circle: {center: [2.1, 0.35], radius: 0.035}
    velocity: [1.4, 0.4]
    dye: [0.6, 0, 2.1]
  tap:
    type: emitter
    label: Tap
    circle: {center: [1.6, 1.5], radius: 0.05}
    velocity: [0, -3]
    dye: [4.8, 1.5, 0.05]
    opening: 0
  # The share of the goal that is gold: the streams have faded below the threshold by then.
  ink:
    type: probe
    circle: {center: [1.6, 0.85], radius: 0.17}
    measure: ink
    reduce: fraction
    threshold: 2.4
  goal:
    type: trigger
    label: Goal
    probe: ink
    above: 0.35
    rearm: 0.1
    then: [{op: valve, name: tap, opening: 0}]
