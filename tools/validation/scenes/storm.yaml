# Every speed, force and amount at its limit, in a world that cannot let the inflow out.
kind: grid
size: [1.5, 1]
cells: [30, 20]
tick_rate: 15
edges: {left: {inflow: [1000, 1000], profile: parabolic}, bottom: wrap, top: wrap}
params: {confinement: 100, buoyancy: 1000}
objects:
  jet: {type: emitter, circle: {center: [0.3, 0.3], radius: 0.1}, velocity: [-1000, 1000],
        dye: [1000, 1000, 1000]}
  blade: {type: obstacle, line: {points: [[0.5, 0.5], [1, 0.5]]}, motion: {spin: 3900}}
  ram: {type: obstacle, box: {min: [1.1, 0], max: [1.3, 0.6]},
        motion: {path: [[0.2, 0.3], [1.4, 0.7]], period: 0.0027}}
  load: {type: probe, of: blade, measure: torque.z}
  peak: {type: probe, box: {min: [0, 0], max: [1.5, 1]}, measure: pressure, reduce: max}
