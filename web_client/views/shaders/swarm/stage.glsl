// What all of a swarm's shaders share, after tank/camera.glsl. A 2D world is seen from straight
// above, as large as fits the target.

uniform bool is_flat;
uniform bool is_flock;
uniform bool is_sea;
uniform bool has_map;
uniform bool has_crowd;
uniform vec3 background;
uniform float variation;
uniform float time;
uniform float share;
uniform sampler2D tints;

// Sparks add up in ten bits, as a share of this much light.
const float BRIGHTEST_SPARKS = 4.0;

// The metres that the target spans in a 2D world.
vec2 flat_span() {
    vec2 metres = tank.xy / pixels;
    return pixels * max(metres.x, metres.y);
}

vec4 to_clip(vec3 point) {
    if (!is_flat)
        return project(point);
    return vec4((2.0 * point.xy - tank.xy) / flat_span(), -point.z / length(tank), 1.0);
}

float pixels_per_metre(vec3 point) {
    return is_flat ? pixels.y / flat_span().y : 1.0 / pixel_width(distance(point, eye));
}

vec3 upwards() {
    return is_flat ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
}

vec3 to_sun() {
    return is_flat ? normalize(vec3(-0.35, 0.45, 0.82)) : TO_SUN;
}

vec3 to_eye(vec3 point) {
    return is_flat ? upwards() : normalize(eye - point);
}

// From 0 at the near side of a 3D world to 1 at the far side.
float remoteness(vec3 point) {
    return clamp(0.5 + dot(point - 0.5 * tank, camera_ahead) / length(tank), 0.0, 1.0);
}

vec3 tint_at(float along) {
    float stop = 1.0 / float(textureSize(tints, 0).x);
    return textureLod(tints, vec2(mix(0.5 * stop, 1.0 - 0.5 * stop, along), 0.5), 0.0).rgb;
}

// Three shares that are an individual's own, and evenly spread over any run of ids.
vec3 traits_of(int id) {
    uvec3 turns = uint(id) * uvec3(3518319155u, 2882110345u, 2360945575u) + 0x80000000u;
    return vec3(turns >> 8) / 16777216.0;
}
