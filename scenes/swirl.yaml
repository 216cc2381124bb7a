# Sparks that wheel round three wandering suns, from gold to blue as they age. Each player's pointer
# is one more sun.
kind: swarm
size: [16, 9]
count: 300000
on_gpu: {count: 1000000}
idle: pause
params: {speed: 0.9, life: 11, velocity_decay: 1.2, variation: 0.8}
play: {types: [attractor], max_radius: 0.8, max_speed: 60}
objects:
  west: &sun
    type: attractor
    circle: {center: [3.6, 3.4], radius: 0.2}
    strength: 1.2
    swirl: 2.3
    reach: 5.5
    motion: {orbit: {center: [4.4, 4.5], period: 13}}
  east:
    <<: *sun
    circle: {center: [12.4, 5.6], radius: 0.2}
    motion: {orbit: {center: [11.6, 4.5], period: 17}}
  middle:
    <<: *sun
    circle: {center: [8, 6.3], radius: 0.2}
    swirl: -2.3
    motion: {orbit: {center: [8, 4.5], period: 23}}
