# Martin and Moyce's column, twice as tall as it is wide, with 30 particles across.
kind: liquid
size: [1.6, 0.8]
spacing: 0.01
tick_rate: 200
objects:
  water: {type: fill, box: {min: [0, 0], max: [0.3, 0.6]}}
