// What the vertex shader of a particle starts with.

layout(location = 0) in vec3 earlier;
layout(location = 1) in vec3 later;
layout(location = 2) in vec3 particle_tint;
// How foamy it is, and how far it is one of a crowd and not a drop. Both run from 0 to 1.
layout(location = 3) in vec2 traits;

// How far the time being drawn is from the earlier picture to the later.
uniform float share;
// In metres.
uniform float radius;

flat out vec3 tint;
flat out float foam;

// Passes its looks on, and returns where it is.
vec3 read_particle() {
    tint = particle_tint;
    foam = traits.x;
    return mix(earlier, later, share);
}
