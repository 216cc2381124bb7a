// What water looks like, in two dimensions and in three.

// The height of the surface over each place on the floor, in metres.
uniform sampler2D levels;
// The world's seconds.
uniform float time;

const vec3 FOAM = vec3(0.92, 0.97, 1.0);

// Dye is summed in 10 bits, so it comes with its brightest channel at most 1. These are its hue and
// how far it has taken the place of the water's own colour.
vec3 dye_hue(vec3 dye) {
    return dye / max(brightest(dye), 1e-3);
}

float dye_cover(vec3 dye) {
    return smoothstep(0.0, 0.6, brightest(dye));
}

// Two numbers from 0 to 1 that look random, for a point of the integer lattice.
vec2 scatter(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell)) * uvec2(0x9e3779b1u, 0x85ebca77u);
    uint mixed = (bits.x ^ bits.y) * 0xc2b2ae3du;
    mixed = (mixed ^ (mixed >> 15)) * 0x27d4eb2fu;
    return vec2(mixed >> 16, (mixed >> 3) & 0xffffu) / 65535.0;
}

// The distance to the nearest wall between wandering cells about 1 across. Light under ripples and
// foam both gather along such walls.
float web(vec2 at, float phase) {
    at += 0.22 * sin(at.yx * 1.9 + phase * vec2(0.9, 1.2));
    vec2 nearest = vec2(9.0);
    for (float y = -1.0; y <= 1.0; y++) {
        for (float x = -1.0; x <= 1.0; x++) {
            vec2 cell = floor(at) + vec2(x, y);
            float away = distance(at, cell + 0.5 + 0.38 * sin(phase + 6.283 * scatter(cell)));
            nearest = vec2(min(nearest.x, away), min(nearest.y, max(nearest.x, away)));
        }
    }
    return nearest.y - nearest.x;
}

// How much of a place is white. A little foam is lace, and a lot is solid.
float lace(vec2 at, float foam) {
    if (foam < 0.02)
        return 0.0;
    float threads = 1.0 - smoothstep(0.0, 0.9 * foam, web(at, 2.0 * time));
    return smoothstep(0.02, 0.5, foam) * mix(threads, 1.0, 0.25 + 0.6 * foam);
}

// Light up to the knee is left as it is, and the rest levels off.
vec3 to_screen(vec3 light) {
    const float KNEE = 0.75;
    vec3 excess = max(light - KNEE, 0.0);
    return to_srgb(max(min(light, KNEE), 0.0) + (1.0 - KNEE) * (1.0 - exp(-excess / (1.0 - KNEE))));
}
