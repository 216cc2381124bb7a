# A wave pool with things that float, and a stone that does not. Any of them can be dragged.
kind: liquid
size: [3.84, 1.6, 2.24]
spacing: 0.08
capacity: 13000
on_gpu: {spacing: 0.0533, capacity: 44000}
idle: pause
params: {compression: 0.045, dye_diffusion: 0.0005}
play: {valves: []}
objects:
  water: {type: fill, box: {min: [0, 0, 0], max: [3.84, 0.64, 2.24]}}
  roller:
    type: obstacle
    line: {points: [[0.38, 0.84, 0.3], [0.38, 0.84, 1.94]], width: 0.36}
    motion: {orbit: {center: [0.38, 0.68, 1.12], period: 1.2}}

  ball: {type: body, density: 300, sphere: {center: [2.2, 1.25, 0.55], radius: 0.28}}
  crate:
    type: body
    density: 520
    box: {min: [2.85, 0.7, 0.8], max: [3.41, 1.1, 1.36]}
    rotation: [0, 0.5, 0]
  ring:
    type: body
    density: 420
    line:
      width: 0.22
      points:
        [[0.36, 0, 0], [0.312, 0, 0.18], [0.18, 0, 0.312], [0, 0, 0.36],
         [-0.18, 0, 0.312], [-0.312, 0, 0.18], [-0.36, 0, 0], [-0.312, 0, -0.18],
         [-0.18, 0, -0.312], [0, 0, -0.36], [0.18, 0, -0.312], [0.312, 0, -0.18], [0.36, 0, 0]]
    position: [1.5, 0.8, 1.5]
  stone: {type: body, density: 2400, sphere: {center: [2.5, 1.2, 1.7], radius: 0.18}}

  # What is poured in leaves by the plug, so there is always room for more.
  plug: {type: drain, box: {min: [3.56, 0, 1.96], max: [3.76, 0.08, 2.16]}, opening: 0}
  level: {type: probe, measure: level, box: {min: [0.8, 0, 0], max: [3.84, 1, 2.24]}}
  mark: {type: probe, input: 0.64}
  excess: {type: probe, difference: [level, mark]}
  high:
    type: trigger
    probe: excess
    above: 0.06
    hold: 1
    then: [{op: valve, name: plug, opening: 1}]
  low:
    type: trigger
    probe: excess
    below: 0.01
    rearm: 0.05
    then: [{op: valve, name: plug, opening: 0}]
