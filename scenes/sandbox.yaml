# Streams of ink to stir. Open the tap, and its gold fills the goal, which shuts the tap again.
kind: grid
size: [3.2, 1.8]
cells: [256, 144]
dye_cells: [512, 288]
on_gpu: {cells: [512, 288], dye_cells: [1024, 576]}
idle: pause
params: {confinement: 2, velocity_decay: 0.15, dye_decay: 0.3}
look: {background: [0.002, 0.003, 0.008], glow: 0.8, ripple: 0.6}
objects:
  blue: {type: emitter, circle: {center: [0.15, 0.6], radius: 0.04}, velocity: [1.2, 0.2], dye: [0, 0.6, 2]}
  pink: {type: emitter, circle: {center: [3.05, 0.6], radius: 0.04}, velocity: [-1.2, 0.2], dye: [2, 0, 0.6]}
  rock: {type: obstacle, circle: {center: [0.8, 0.7], radius: 0.1}}
  tap: {type: emitter, label: Tap, circle: {center: [1.2, 1.5], radius: 0.05}, velocity: [1.5, 0], dye: [8, 4, 0.4], opening: 0}
  ink: {type: probe, circle: {center: [2, 1.5], radius: 0.12}, measure: ink}
  goal: {type: trigger, label: Goal, probe: ink, above: 3, rearm: 1.5, then: [{op: valve, name: tap, opening: 0}]}
