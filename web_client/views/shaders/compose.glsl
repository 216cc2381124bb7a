// The picture: dye, upsampled and lit as a surface, with its glow and rays, mapped to the screen's
// range.

uniform sampler2D dye;
uniform sampler2D glow;
uniform sampler2D rays;
uniform vec3 background;
uniform float glow_strength;
uniform float rays_strength;
uniform float ripple;

const vec3 TO_LAMP = normalize(vec3(-0.45, 0.6, 0.66));
const vec3 HALFWAY = normalize(TO_LAMP + vec3(0.0, 0.0, 1.0));

// A logarithm, so that thin wisps show their folds as well as thick dye does.
float height(vec2 at) {
    return log(0.3 + ink(unpack_dye(texture(dye, at).rgb)));
}

// The slope is taken across the world's height, so that relief does not depend on the resolution.
vec3 surface_normal() {
    vec2 d = texel_size(dye);
    vec2 rise = vec2(height(uv + vec2(d.x, 0.0)) - height(uv - vec2(d.x, 0.0)),
                     height(uv + vec2(0.0, d.y)) - height(uv - vec2(0.0, d.y)));
    return normalize(vec3(-0.0075 * ripple * rise / d.y, 1.0));
}

// Flat dye is left as it is. A slope gains or loses light, and a steep one glints.
vec3 shade(vec3 light, vec3 normal) {
    float diffuse = max(dot(normal, TO_LAMP), 0.0) / TO_LAMP.z;
    float glint = max(pow(max(dot(normal, HALFWAY), 0.0), 48.0) - pow(HALFWAY.z, 48.0), 0.0);
    return light * mix(0.25, 1.0, diffuse) + 0.6 * glint * mix(light, vec3(brightest(light)), 0.3);
}

// The toe keeps the haze of long-mixed dye from greying the picture. Channels level off partly
// together, which keeps the hue, and partly each by itself, as on film: thick amber turns yellow,
// so dye still shows its density after its brightest channel is full.
vec3 tone_map(vec3 light) {
    float peak = max(brightest(light), 1e-6);
    float toe = peak / (peak + 0.25);
    vec3 together = light / peak * (1.0 - exp(-toe * peak));
    vec3 apart = 1.0 - exp(-toe * mix(light, vec3(peak), 0.012));
    return mix(together, apart, 0.65);
}

void main() {
    vec3 light = dye_light(unpack_dye(bicubic(dye, uv)));
    vec4 shafts = texture(rays, uv);
    shafts *= shafts;
    // Dye that the sun reaches is brighter, and dye behind other dye is darker.
    light *= mix(1.0, mix(1.7, 0.65, shafts.a), rays_strength);
    vec3 surface = min(shade(tone_map(light), surface_normal()), 1.0);
    vec3 haze = glow_strength * read_light(glow, uv) + 0.7 * rays_strength * shafts.rgb * shafts.a;
    vec3 mapped = 1.0 - (1.0 - surface) * exp(-haze);
    // Dye covers the background as far as it is bright, so that it reads on white too.
    vec3 covered = mapped + min(background, 1.0) * (1.0 - brightest(mapped));
    color = SEE_THROUGH ? as_overlay(to_srgb(surface)) : vec4(to_srgb(covered) + dither(), 1.0);
}
