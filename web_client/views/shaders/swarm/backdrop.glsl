// What lies behind a swarm, with the shadows of its figures and its density map.

uniform sampler2D shadows;
uniform sampler2D map;

// The sum of the map's channels where a swarm is spread evenly.
const float EVEN = 0.25;

// Waves bend the plane, and light gathers along the creases that they leave.
float web_of_light(vec2 at) {
    const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
    float light = 0.0;
    for (float layer = 0.0; layer < 3.0; layer++) {
        at = TURN * at * 1.23 + 0.55 * sin(at.yx * 1.1 + time * (0.5 + 0.13 * layer) + 2.0 * layer);
        float crease = 1.0 - 0.5 * abs(sin(at.x) + sin(at.y));
        light += pow(crease, 9.0);
    }
    return light * light / 4.0;
}

float shadow() {
    vec2 d = vec2(1.25, 0.5) * texel_size(shadows);
    return 0.25 *
           (texture(shadows, uv + d).r + texture(shadows, uv - d).r +
            texture(shadows, uv + vec2(-d.y, d.x)).r + texture(shadows, uv - vec2(-d.y, d.x)).r);
}

// `at` is in shares of the world's longest side.
vec3 ground(vec2 at) {
    if (!is_flock)
        return background;
    float drifts =
        sin(7.0 * at.x + 2.0 * sin(9.0 * at.y)) * sin(8.0 * at.y + 1.5 * sin(5.0 * at.x));
    vec3 light = background * (1.0 + 0.18 * drifts);
    if (is_sea)
        light +=
            background.gbb * vec3(0.35, 0.7, 0.6) * web_of_light(42.0 * at) * (0.7 + 0.5 * drifts);
    return light * (1.0 - 0.62 * shadow());
}

// A particle's colour is that of the mean age there, and a boid's that of the mean heading.
// The legend, in swarm/density.ts, follows these curves.
vec3 density_light(vec2 at) {
    if (!has_map || at != clamp(at, 0.0, 1.0))
        return vec3(0.0);
    vec3 tallies = unpack_dye(bicubic(map, at));
    float density = ink(tallies) / EVEN;
    vec3 shares = tallies / max(ink(tallies), 1e-6);
    if (is_flock)
        return tint_at(shares.r) * density / (density + 8.0) * (has_crowd ? 0.35 : 1.6);
    return tint_at(0.5 * shares.g + shares.b) * 0.16 * density * inversesqrt(1.0 + 0.03 * density);
}

vec2 flat_place() {
    return (uv - 0.5) * flat_span() + 0.5 * tank.xy;
}

vec3 from_above() {
    vec2 at = flat_place();
    vec2 aside = uv - vec2(0.42, 0.6);
    float sunlit = 1.45 * exp(-2.6 * dot(aside, aside));
    return ground(at / max(tank.x, tank.y)) * sunlit + density_light(at / tank.xy);
}

float edge_light(vec3 ray, float away) {
    return smoothstep(1.5, 0.0, from_tank_edge(eye + away * ray) / pixel_width(away));
}

// The map stands in the middle of the world's depth.
vec3 standing_map(vec3 ray) {
    float away = (0.5 * tank.z - eye.z) / ray.z;
    return away > 0.0 ? density_light((eye + away * ray).xy / tank.xy) : vec3(0.0);
}

// The floor fades into the distance.
vec3 through_camera() {
    vec3 ray = ray_through(uv);
    vec3 light = background * mix(0.3, 1.5, uv.y * uv.y);
    if (ray.y < 0.0) {
        vec2 at = (eye - ray * eye.y / ray.y - 0.5 * tank).xz / max(tank.x, tank.z);
        light = mix(light, 1.3 * ground(at), exp(-2.2 * dot(at, at)));
    }
    vec2 span = tank_span(ray);
    if (span.x < span.y)
        light += (0.25 * background + 0.008) * (edge_light(ray, span.x) + edge_light(ray, span.y));
    return light + standing_map(ray);
}

void main() {
    if (SEE_THROUGH) {
        vec3 light =
            is_flat ? density_light(flat_place() / tank.xy) : standing_map(ray_through(uv));
        color = vec4(pack_dye(light).rgb, 0.0);
        return;
    }
    color = pack_dye(is_flat ? from_above() : through_camera());
    color.rgb += 0.25 * dither();
}
