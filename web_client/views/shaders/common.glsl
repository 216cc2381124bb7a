// What the shader of a pass starts with, after fragment.glsl.

in vec2 uv;

uniform sampler2D ramp;
uniform bool has_ramp;

// Catmull-Rom interpolation. The two middle texels of each axis share a bilinear tap, and the four
// corners, which weigh next to nothing, are left out.
vec3 bicubic(sampler2D image, vec2 place) {
    vec2 d = texel_size(image);
    vec2 base = floor(place / d - 0.5) + 0.5;
    vec2 t = place / d - base;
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

float ink(vec3 dye) {
    return dye.r + dye.g + dye.b;
}

vec3 along_ramp(float share) {
    float stop = texel_size(ramp).x;
    return texture(ramp, vec2(mix(0.5 * stop, 1.0 - 0.5 * stop, share), 0.5)).rgb;
}

// Dye is its own light, unless a ramp maps ink from 0 to 1. More ink than that is brighter still.
vec3 dye_light(vec3 dye) {
    if (!has_ramp)
        return dye;
    float amount = ink(dye);
    return along_ramp(min(amount, 1.0)) * max(amount, 1.0);
}
