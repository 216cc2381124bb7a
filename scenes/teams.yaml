# Amber against Blue: stir your ink into the far ring, and keep theirs out of the near one. The team
# whose ink covers more of its ring after a minute wins, and the next round starts by itself.
kind: grid
size: [3.2, 1.8]
cells: [192, 108]
dye_cells: [384, 216]
on_gpu: {cells: [512, 288], dye_cells: [1024, 576]}
idle: pause
params: {confinement: 1, velocity_decay: 0.45, dye_decay: 0.35}
look: {background: [0.002, 0.003, 0.008], glow: 0.6, ripple: 0.7}
# Ink comes from the jets alone, and nobody can shut the other team's.
play: {ops: [force, cursor]}
objects:
  amber_jet:
    type: emitter
    circle: {center: [0.6, 0.32], radius: 0.045}
    velocity: [2.8, 0.25]
    dye: [2.6, 0.7, 0]
  blue_jet:
    type: emitter
    circle: {center: [2.6, 1.48], radius: 0.045}
    velocity: [-2.8, -0.25]
    dye: [0, 0.6, 2.6]
  paddle:
    type: obstacle
    line: {points: [[1.35, 0.9], [1.85, 0.9]], width: 0.05}
    motion: {spin: 1.5}

  # Only Amber's ink has red in it, and only Blue's has blue.
  amber: &score
    type: probe
    label: Amber
    circle: {center: [2.6, 0.75], radius: 0.28}
    measure: dye.r
    reduce: fraction
    threshold: 0.25
  blue:
    <<: *score
    label: Blue
    circle: {center: [0.6, 1.05], radius: 0.28}
    measure: dye.b
  lead: {type: probe, label: Amber's lead, difference: [amber, blue]}

  clock: {type: probe, measure: time}
  round: {type: probe, input: 60}
  left: {type: probe, label: Time left, difference: [round, clock], unit: s}

  # The whistle puts a trigger for each team. The first to be entered removes the other.
  whistle:
    type: trigger
    probe: left
    below: 0
    once: true
    then:
      - {op: set, name: left, values: {label: ""}}
      - op: put
        name: amber_wins
        object:
          type: trigger
          label: Amber wins
          probe: lead
          above: 0
          once: true
          then: [{op: remove, name: blue_wins}]
      - op: put
        name: blue_wins
        object:
          type: trigger
          label: Blue wins
          probe: lead
          below: 0
          once: true
          then: [{op: remove, name: amber_wins}]
  next_round: {type: trigger, probe: left, below: -6, then: [{op: reset}]}
