# A jet fills the tank from one side until the trigger shuts it, and then the drain empties it.
kind: liquid
size: [1, 0.8]
spacing: 0.025
objects:
  tap: {type: emitter, circle: {center: [0.15, 0.7], radius: 0.05}, velocity: [1, -1.5]}
  sink: {type: drain, box: {min: [0.9, 0], max: [1, 0.05]}, opening: 0}
  level: {type: probe, box: {min: [0.5, 0], max: [1, 0.8]}, measure: level}
  full:
    type: trigger
    probe: level
    above: 0.3
    rearm: 0.15
    then: [{op: valve, name: tap, opening: 0}, {op: valve, name: sink, opening: 1}]
