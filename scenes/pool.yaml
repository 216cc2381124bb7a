# A wave pool with things that float, and a stone that does not. Any of them can be dragged.
kind: liquid
size: [4, 1.6, 2.56]
spacing: 0.08
capacity: 15000
on_gpu: {spacing: 0.04, capacity: 140000}
idle: pause
params: {compression: 0.045, dye_diffusion: 0.0005}
objects:
  water: {type: fill, box: {min: [0, 0, 0], max: [4, 0.64, 2.56]}}
  roller:
    type: obstacle
    line: {points: [[0.38, 0.84, 0.3], [0.38, 0.84, 2.26]], width: 0.36}
    motion: {orbit: {center: [0.38, 0.68, 1.28], period: 1.2}}
  # What is poured in leaves over this edge.
  overflow: {type: drain, box: {min: [3.84, 0.85, 0.96], max: [4, 1.1, 1.6]}}

  ball: {type: body, density: 200, sphere: {center: [2.2, 1.25, 0.7], radius: 0.28}}
  crate:
    type: body
    density: 400
    box: {min: [2.95, 0.7, 1], max: [3.51, 1.1, 1.56]}
    rotation: [0, 0.5, 0]
  ring:
    type: body
    density: 300
    line:
      width: 0.22
      points:
        [[0.36, 0, 0], [0.312, 0, 0.18], [0.18, 0, 0.312], [0, 0, 0.36],
         [-0.18, 0, 0.312], [-0.312, 0, 0.18], [-0.36, 0, 0], [-0.312, 0, -0.18],
         [-0.18, 0, -0.312], [0, 0, -0.36], [0.18, 0, -0.312], [0.312, 0, -0.18], [0.36, 0, 0]]
    position: [1.6, 0.8, 1.75]
  stone: {type: body, density: 2400, sphere: {center: [2.7, 1.2, 2.1], radius: 0.18}}
play: {valves: []}
