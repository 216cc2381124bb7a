# Red against Blue. The team whose ink covers more of the floor at the whistle wins the round.
kind: grid
size: [3.2, 1.8]
cells: [160, 90]
dye_cells: [320, 180]
on_gpu: { cells: [512, 288], dye_cells: [1024, 576] }
params: { confinement: 1, velocity_decay: 0.6, dye_decay: 0.1 }
look: { background: [0.004, 0.005, 0.012], glow: 0.4 }
# Players only point. The game's server moves the characters and adds the ink.
play: { ops: [cursor] }
objects:
  paddle:
    type: obstacle
    line: { points: [[1.35, 0.9], [1.85, 0.9]], width: 0.05 }
    motion: { spin: 1 }

  red: &score
    type: probe
    box: { min: [0, 0], max: [3.2, 1.8] }
    measure: dye.r
    reduce: fraction
    threshold: 0.2
  blue: { <<: *score, measure: dye.b }

  round: { type: probe, input: 60 }
  clock: { type: probe, measure: time }
  left: { type: probe, difference: [round, clock] }
  whistle: { type: trigger, probe: left, below: 0, once: true }
  next_round: { type: trigger, probe: left, below: -5, then: [{ op: reset }] }
