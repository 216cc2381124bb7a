// How dye is kept in 10 bits: as the square root of its level. A level is a compact frame's
// element as a share of the largest. It is linear up to a dye of 1, and compressed above.

const float TOP_ELEMENT = 6120.0;
const float LEAST_HEADROOM = 128.0 / TOP_ELEMENT;

vec4 pack_dye(vec3 dye) {
    vec3 level = min(dye, 3.0 - 2.0 * inversesqrt(max(dye, 1.0))) / 3.0;
    return vec4(sqrt(level), 1.0);
}

vec3 unpack_dye(vec3 root) {
    vec3 level = root * max(root, 0.0);
    vec3 bright = 2.0 / (3.0 * max(1.0 - level, LEAST_HEADROOM));
    return mix(3.0 * level, bright * bright, step(1.0, 3.0 * level));
}
