# Sparks that wheel round two wandering suns. Each player's pointer is another.
kind: swarm
size: [16, 9]
count: 200000
on_gpu: {count: 1000000}
idle: pause
params: {speed: 1.2, life: 6, velocity_decay: 0.35, variation: 0.6}
objects:
  castor: {type: attractor, circle: {center: [5.5, 4.5], radius: 0.3}, strength: 2.2, swirl: 0.7, motion: {orbit: {center: [8, 4.5], period: 14}}}
  pollux: {type: attractor, circle: {center: [10.5, 4.5], radius: 0.3}, strength: 2.2, swirl: 0.7, motion: {orbit: {center: [8, 4.5], period: 14}}}
