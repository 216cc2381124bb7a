kind: pipes
size: [2, 1]
cells: [16, 8]
flip_green: true
params: {speed: 2}
mask: &map data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP438AAAAQBAYDFKhhdAAAAAElFTkSuQmCC
flow_map: *map
objects:
  tap: {type: inlet, point: [0.2, 0.5], dye: [1, 0, 0]}
