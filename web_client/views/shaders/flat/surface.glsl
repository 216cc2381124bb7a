// The picture of a 2D liquid: the contour of the summed particles, lit, before a tiled wall.

uniform sampler2D sums;
uniform sampler2D dyes;
uniform vec2 tank;
uniform float spacing;
uniform vec3 background;

const float HEADROOM = 0.6;
// Just under a half, so that a sheet one particle thick holds together.
const float CONTOUR = 0.42;
const vec3 SHALLOW = vec3(0.03, 0.46, 0.68);
const vec3 DEEP = vec3(0.002, 0.035, 0.2);
const vec2 TO_LAMP = normalize(vec2(-0.35, 1.0));

// The share of a place that is water. Beside the tank's walls, that is of the part inside them.
float wetness(vec2 at) {
    vec2 sum = texture(sums, at / tank).rg / HEADROOM;
    vec2 inside = smoothstep(-1.56, 1.56, max(min(at, tank - at), 0.0) / spacing);
    return max(sum.r / (inside.x * inside.y), 0.62 * min(sum.g, 1.0));
}

vec3 wall(vec2 at, float pixel) {
    float tile = sqrt(tank.x * tank.y) / 14.0;
    vec2 from_joint = (0.5 - abs(fract(at / tile) - 0.5)) * tile;
    float joint = 1.0 - smoothstep(0.0, 1.3 * pixel, min(from_joint.x, from_joint.y));
    vec2 from_lamp = at / tank - vec2(0.4, 0.9);
    float lamp = exp(-2.2 * dot(from_lamp, from_lamp));
    float glaze = 0.9 + 0.2 * scatter(floor(at / tile)).x + 0.5 * joint;
    return background + vec3(0.008, 0.013, 0.03) * (0.35 + lamp) * glaze;
}

// Slanting shafts of light, which sway.
float shafts(vec2 at) {
    float across = (at.x + 0.3 * at.y) / tank.y * 14.0;
    float wide = sin(across + 0.5 * time + 1.3 * sin(0.43 * across - 0.3 * time));
    return pow(0.5 + 0.35 * wide + 0.15 * sin(2.9 * across - 0.8 * time), 3.0);
}

vec3 body_colour(vec2 at, vec3 dye) {
    float depth = max(texture(levels, vec2(uv.x, 0.5)).r - at.y, 0.0) / tank.y;
    float daylight = exp(-4.5 * depth);
    vec3 clear = mix(DEEP, SHALLOW, daylight);
    vec3 dyed = dye_hue(dye) * mix(0.22, 0.85, daylight);
    return mix(clear, dyed, dye_cover(dye)) * (0.85 + 0.7 * shafts(at) * min(12.0 * depth, 1.0));
}

void main() {
    vec2 at = uv * tank;
    float pixel = dFdx(at.x);
    float wet = wetness(at);
    vec3 light = wall(at, pixel);
    float cover = 0.0;
    if (wet > 0.01) {
        vec2 d = vec2(max(0.3 * spacing, pixel), 0.0);
        vec2 rise =
            vec2(wetness(at + d) - wetness(at - d), wetness(at + d.yx) - wetness(at - d.yx));
        vec2 slope = rise / (2.0 * d.x);
        float steepness = max(length(slope), 0.15 / spacing);
        // In metres, and right only near the contour.
        float inside = (wet - CONTOUR) / steepness;
        float facing = 0.5 - 0.5 * dot(slope / steepness, TO_LAMP);

        vec3 sum = texture(sums, uv).rgb;
        vec3 body = body_colour(at, texture(dyes, uv).rgb / max(sum.r, 0.01));
        float edge = 1.0 - smoothstep(CONTOUR, 0.92, wet);
        vec2 bent = at + edge * slope * spacing * spacing +
                    0.1 * spacing * sin(at.yx / tank.y * 30.0 + time);
        vec3 water =
            body * (0.8 + 14.0 * (wall(bent, pixel).b - background.b) + 0.9 * edge * facing);
        water = mix(water, FOAM, 0.85 * lace(at / spacing * 0.9, sum.b / max(sum.r, 0.01)));
        float rim = 1.0 - smoothstep(0.0, max(0.3 * spacing, 2.0 * pixel), inside);
        water = mix(water, mix(dye_hue(body), FOAM, 0.65), rim * (0.1 + 0.85 * facing * facing));

        light += 0.16 * body * smoothstep(0.0, CONTOUR, wet);
        cover = clamp(inside / pixel + 0.5, 0.0, 1.0);
        light = SEE_THROUGH ? water : mix(light, water, cover);
    }
    color = vec4(to_screen(light) + dither(), 1.0) * (SEE_THROUGH ? cover : 1.0);
}
