// What every fragment shader starts with.

in vec2 uv;
out vec4 color;

uniform sampler2D ramp;
uniform bool has_ramp;

// Not every device draws to floats, but all draw to 10 bits. Storing square roots spends those
// bits on the darks, where the eye sees steps.
const float BRIGHTEST_GLOW = 4.0;

vec4 pack_glow(vec3 light) {
    return vec4(sqrt(light / BRIGHTEST_GLOW), 1.0);
}

vec3 read_glow(sampler2D glow, vec2 at) {
    vec3 root = texture(glow, at).rgb;
    return root * root * BRIGHTEST_GLOW;
}

vec2 texel_size(sampler2D image) {
    return 1.0 / vec2(textureSize(image, 0));
}

float ink(vec3 dye) {
    return dye.r + dye.g + dye.b;
}

float brightest(vec3 light) {
    return max(light.r, max(light.g, light.b));
}

// Dye is its own light, unless a ramp maps ink from 0 to 1. More ink than that is brighter still.
vec3 dye_light(vec3 dye) {
    if (!has_ramp)
        return dye;
    float amount = ink(dye);
    float stop = texel_size(ramp).x;
    float along = mix(0.5 * stop, 1.0 - 0.5 * stop, min(amount, 1.0));
    return texture(ramp, vec2(along, 0.5)).rgb * max(amount, 1.0);
}
