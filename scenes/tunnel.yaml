# Wind at 1 m/s sheds a street of vortices from a cylinder, which feels them as a swinging lift.
kind: grid
size: [3.2, 1.8]
cells: [208, 117]
dye_cells: [416, 234]
on_gpu: {cells: [512, 288], dye_cells: [1024, 576]}
idle: pause
edges: {left: {inflow: [1, 0]}, right: open, bottom: slip, top: slip}
# The viscosity gives a Reynolds number of 200.
params: {density: 1.2, viscosity: 0.0011, dye_decay: 0.05}
look: {background: [0.002, 0.003, 0.008], glow: 0.5, ripple: 0.5}
play: {valves: []}
objects:
  cylinder: {type: obstacle, circle: {center: [0.65, 0.9], radius: 0.11}}
  drag: {type: probe, label: Drag, of: cylinder, measure: force.x, unit: N/m}
  lift: {type: probe, label: Lift, of: cylinder, measure: force.y, unit: N/m}

  # An even flow takes long to start shedding, so one gust tips it.
  clock: {type: probe, measure: time}
  gust:
    type: trigger
    probe: clock
    above: 0.1
    then: [{op: force, at: [0.85, 0.9], radius: 0.12, velocity: [0, 2], seconds: 0.2}]

  # The cylinder's two sides bleed dye into the vortices that they shed.
  upper:
    type: emitter
    line: {points: [[0.62, 1.015], [0.66, 1.02], [0.7, 1.01]], width: 0.03}
    dye: [0, 1.1, 3]
  lower:
    type: emitter
    line: {points: [[0.62, 0.785], [0.66, 0.78], [0.7, 0.79]], width: 0.03}
    dye: [3.2, 0.8, 0.02]

  # A rake of streaks shows the wind around them.
  streak1: &warm
    type: emitter
    circle: {center: [0.03, 0.75], radius: 0.011}
    dye: [1.2, 0.04, 0.25]
  streak2: {<<: *warm, position: [0.03, 0.6]}
  streak3: {<<: *warm, position: [0.03, 0.45]}
  streak4: {<<: *warm, position: [0.03, 0.3]}
  streak5: {<<: *warm, position: [0.03, 0.15]}
  streak6: &cool
    type: emitter
    circle: {center: [0.03, 1.05], radius: 0.011}
    dye: [0.04, 0.25, 1.3]
  streak7: {<<: *cool, position: [0.03, 1.2]}
  streak8: {<<: *cool, position: [0.03, 1.35]}
  streak9: {<<: *cool, position: [0.03, 1.5]}
  streak10: {<<: *cool, position: [0.03, 1.65]}
