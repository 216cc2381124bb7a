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

// The water gathers the sunlight into a web that its waves push about.
float caustics(vec3 point, float depth) {
    vec2 entry = point.xz + depth * TO_SUN.xz;
    float cell = length(tank) / 16.0;
    float focus = exp(-7.0 * web((entry + 0.7 * cell * level_slope(entry)) / cell, 1.3 * time));
    return mix(1.0, 0.62 + 1.3 * focus, smoothstep(0.0, cell, depth));
}

vec3 light_on(vec3 point, vec3 normal) {
    vec3 sky = mix(vec3(0.13, 0.17, 0.23), vec3(0.24, 0.3, 0.4), 0.5 + 0.5 * normal.y);
    vec3 sun = SUN * max(dot(normal, TO_SUN), 0.0) * sunlit_share(point, normal);
    float depth = level_at(point.xz) - point.y;
    if (!has_water || depth <= 0.0)
        return sky + sun;
    return (sky + sun * caustics(point, depth)) * exp(-vec3(9.0, 2.6, 1.0) * depth / length(tank));
}
