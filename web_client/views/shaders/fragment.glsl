// What every fragment shader starts with.

layout(location = 0) out vec4 color;

// Not every device draws to floats, but all draw to 10 bits. Storing square roots spends those
// bits on the darks, where the eye sees steps.
const float BRIGHTEST_LIGHT = 4.0;

vec4 pack_light(vec3 light) {
    return vec4(sqrt(light / BRIGHTEST_LIGHT), 1.0);
}

vec3 read_light(sampler2D image, vec2 at) {
    vec3 root = texture(image, at).rgb;
    return root * root * BRIGHTEST_LIGHT;
}

vec2 texel_size(sampler2D image) {
    return 1.0 / vec2(textureSize(image, 0));
}

// Half a step either way, from the R2 low-discrepancy sequence, hides banding.
float dither() {
    return (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
}

float brightest(vec3 light) {
    return max(light.r, max(light.g, light.b));
}

vec3 to_srgb(vec3 linear) {
    vec3 curve = 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055;
    return mix(12.92 * linear, curve, step(0.0031308, linear));
}

// For a see-through canvas: light covers the page as far as it is bright. The faintest is nothing.
vec4 as_overlay(vec3 srgb) {
    return vec4(srgb, brightest(srgb)) * smoothstep(0.01, 0.04, brightest(srgb));
}
