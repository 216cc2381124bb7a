# The only way out draws the dye through, past every dead end. Its colour tells its age. Each gate
# opens another route, and the first opens by itself once the dye is through.
kind: grid
size: [14, 8]
cells: [154, 88]
dye_cells: [308, 176]
on_gpu: {cells: [308, 176], dye_cells: [924, 528]}
idle: pause
edges: {left: {inflow: [4, 0]}, right: open}
params: {density: 1.2, viscosity: 0.01, velocity_decay: 0.6, dye_decay: 0.14}
look:
  background: [0.002, 0.003, 0.008]
  glow: 0.6
  ripple: 0.7
  ramp:
    - [0, 0, 0]
    - [0, 0.2, 0.9]
    - [0, 0.9, 1.3]
    - [0.05, 1.4, 0.5]
    - [1.2, 1.3, 0.05]
    - [2, 0.7, 0.03]
play: {max_radius: 1, max_speed: 40, valves: [south, east]}
objects:
  source:
    type: emitter
    circle: {center: [0.2, 5.5], radius: 0.22}
    dye: [1.4, 0.9, 0.3]
    motion: {path: [[0.2, 5.25], [0.2, 5.75]], period: 0.7}
  south:
    type: gate
    label: South
    box: {min: [4.94, 1], max: [5.06, 2]}
    direction: [0, 1]
    opening: 0
  east:
    type: gate
    label: East
    box: {min: [11.94, 4], max: [12.06, 5]}
    direction: [0, 1]
    opening: 0
  ink: {type: probe, circle: {center: [13.55, 2.5], radius: 0.3}}
  exit:
    type: trigger
    label: Exit
    probe: ink
    above: 0.1
    rearm: 0.002
    then: [{op: valve, name: south, opening: 1}]

  wall1: {type: obstacle, line: {width: 0.18, points: [[0, 3], [0, 0], [14, 0], [14, 2]]}}
  wall2: {type: obstacle, line: {width: 0.18, points: [[0, 5], [0, 3], [4, 3]]}}
  wall3: {type: obstacle, line: {width: 0.18, points: [[1, 1], [4, 1], [4, 2], [6, 2], [6, 1]]}}
  wall4: {type: obstacle, line: {width: 0.18, points: [[1, 2], [2, 2], [2, 4], [3, 4]]}}
  wall5:
    type: obstacle
    line: {width: 0.18, points: [[1, 4], [1, 6], [0, 6], [0, 8], [14, 8], [14, 3]]}
  wall6: {type: obstacle, line: {width: 0.18, points: [[1, 7], [2, 7], [2, 6], [3, 6]]}}
  wall7: {type: obstacle, line: {width: 0.18, points: [[2, 5], [4, 5], [4, 4], [5, 4], [5, 2]]}}
  wall8: {type: obstacle, line: {width: 0.18, points: [[2, 7], [2, 8]]}}
  wall9: {type: obstacle, line: {width: 0.18, points: [[3, 1], [3, 2]]}}
  wall10: {type: obstacle, line: {width: 0.18, points: [[3, 7], [5, 7]]}}
  wall11: {type: obstacle, line: {width: 0.18, points: [[4, 5], [4, 7]]}}
  wall12: {type: obstacle, line: {width: 0.18, points: [[5, 0], [5, 1]]}}
  wall13: {type: obstacle, line: {width: 0.18, points: [[5, 5], [5, 6], [10, 6]]}}
  wall14: {type: obstacle, line: {width: 0.18, points: [[6, 5], [7, 5], [7, 7]]}}
  wall15: {type: obstacle, line: {width: 0.18, points: [[6, 6], [6, 8]]}}
  wall16:
    type: obstacle
    line: {width: 0.18, points: [[7, 1], [7, 3], [6, 3], [6, 4], [8, 4], [8, 5], [11, 5], [11, 7]]}
  wall17:
    type: obstacle
    line: {width: 0.18, points: [[7, 3], [12, 3], [12, 2], [13, 2], [13, 1]]}
  wall18: {type: obstacle, line: {width: 0.18, points: [[8, 0], [8, 2], [9, 2], [9, 1], [12, 1]]}}
  wall19: {type: obstacle, line: {width: 0.18, points: [[8, 7], [8, 8]]}}
  wall20: {type: obstacle, line: {width: 0.18, points: [[9, 4], [10, 4], [10, 5]]}}
  wall21: {type: obstacle, line: {width: 0.18, points: [[9, 6], [9, 7], [10, 7]]}}
  wall22: {type: obstacle, line: {width: 0.18, points: [[10, 2], [10, 3]]}}
  wall23: {type: obstacle, line: {width: 0.18, points: [[11, 1], [11, 2]]}}
  wall24: {type: obstacle, line: {width: 0.18, points: [[11, 3], [11, 4], [12, 4]]}}
  wall25: {type: obstacle, line: {width: 0.18, points: [[12, 5], [12, 7], [14, 7]]}}
  wall26: {type: obstacle, line: {width: 0.18, points: [[13, 2], [13, 6]]}}
