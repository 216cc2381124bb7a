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

// Catmull-Rom interpolation. The two middle texels of each axis share a bilinear tap, and the four
// corners, which weigh next to nothing, are left out.
vec3 bicubic(sampler2D image) {
    vec2 d = texel_size(image);
    vec2 base = floor(uv / d - 0.5) + 0.5;
    vec2 t = uv / d - base;
    vec2 before = t * (t * (1.0 - 0.5 * t) - 0.5);
    vec2 after = t * t * (0.5 * t - 0.5);
    vec2 middle = 1.0 - before - after;
    vec2 at = (base + t * (0.5 + t * (2.0 - 1.5 * t)) / middle) * d;
    vec2 low = (base - 1.0) * d;
    vec2 high = (base + 2.0) * d;

    vec4 sum = vec4(texture(image, at).rgb, 1.0) * middle.x * middle.y;
    sum += vec4(texture(image, vec2(low.x, at.y)).rgb, 1.0) * before.x * middle.y;
    sum += vec4(texture(image, vec2(high.x, at.y)).rgb, 1.0) * after.x * middle.y;
    sum += vec4(texture(image, vec2(at.x, low.y)).rgb, 1.0) * middle.x * before.y;
    sum += vec4(texture(image, vec2(at.x, high.y)).rgb, 1.0) * middle.x * after.y;
    return sum.rgb / sum.a;
}

// Half a step either way, from the R2 low-discrepancy sequence, hides banding.
float dither() {
    return (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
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
