// How the room and the solids are lit: by the sky, and by a sun that casts shadows and shines
// through the water.

uniform highp sampler2DShadow shadows;
// Off in the views that show the particles.
uniform bool has_water;

const vec3 SUN = vec3(0.78, 0.72, 0.62);

float sunlit_share(vec3 point, vec3 normal) {
    vec3 at = 0.5 + 0.5 * project_from_sun(point + 0.006 * length(tank) * normal);
    float d = 1.2 / float(textureSize(shadows, 0).x);
    return 0.25 * (texture(shadows, at + vec3(d, 0.4 * d, 0.0)) +
                   texture(shadows, at - vec3(d, 0.4 * d, 0.0)) +
                   texture(shadows, at + vec3(-0.4 * d, d, 0.0)) +
                   texture(shadows, at - vec3(-0.4 * d, d, 0.0)));
}

float level_at(vec2 place) {
    return texture(levels, place / tank.xz).r;
}

// The water tints the sunlight, and gathers it into a web that its waves push about.
vec3 through_water(vec3 point) {
    float depth = level_at(point.xz) - point.y;
    if (!has_water || depth <= 0.0)
        return vec3(1.0);
    vec2 entry = point.xz + depth * TO_SUN.xz;
    vec2 d = vec2(2.0 * spacing, 0.0);
    vec2 rise = vec2(level_at(entry + d) - level_at(entry - d),
                     level_at(entry + d.yx) - level_at(entry - d.yx));
    float cell = length(tank) / 16.0;
    float focus = exp(-7.0 * web((entry + 0.7 * rise) / cell, 1.3 * time));
    vec3 light = exp(-vec3(3.0, 0.7, 0.3) * depth / length(tank)) * (0.68 + 1.25 * focus);
    return mix(vec3(1.0), light, smoothstep(0.0, 0.5 * cell, depth));
}

vec3 light_on(vec3 point, vec3 normal, bool is_in_tank) {
    vec3 sky = mix(vec3(0.13, 0.17, 0.23), vec3(0.24, 0.3, 0.4), 0.5 + 0.5 * normal.y);
    vec3 sun = SUN * max(dot(normal, TO_SUN), 0.0) * sunlit_share(point, normal);
    return sky + (is_in_tank ? sun * through_water(point) : sun);
}
