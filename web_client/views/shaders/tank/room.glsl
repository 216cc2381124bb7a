// The tank's floor and far walls, which are tiled, and the ground that it stands on.

uniform vec3 background;

const vec3 TILE = vec3(0.6, 0.72, 0.8);
const vec3 SHADE = vec3(0.07, 0.11, 0.22);
const vec3 NIGHT = vec3(0.003, 0.005, 0.013);

// 1 on the lines of a square lattice, fading as they grow finer than a pixel.
float joints(vec2 at, float pixel) {
    vec2 from_joint = 0.5 - abs(fract(at) - 0.5);
    float width = max(0.03, 1.2 * pixel);
    return (1.0 - smoothstep(0.0, width, min(from_joint.x, from_joint.y))) * 0.03 / width;
}

vec3 tiles(vec3 point, float pixel) {
    vec3 normal = -tank_normal(point);
    vec3 counts = max(round(tank / length(tank) * 22.0), 1.0);
    vec3 lattice = point / tank * counts;
    vec2 at = normal.x != 0.0 ? lattice.zy : normal.y != 0.0 ? lattice.xz : lattice.xy;
    float glaze = 0.88 + 0.12 * scatter(floor(at)).x - 0.14 * mod(floor(at.x) + floor(at.y), 2.0);
    glaze *= 1.0 - 0.7 * joints(at, pixel * 22.0 / length(tank));
    float nook = mix(0.72, 1.0, smoothstep(0.0, 0.05 * length(tank), from_tank_edge(point)));
    // The walls darken towards the top, and all is dim behind bare particles.
    vec3 fade =
        has_water ? mix(vec3(1.0), SHADE, smoothstep(0.0, 0.9, point.y / tank.y)) : 0.5 * SHADE;
    return TILE * glaze * nook * fade * light_on(point, normal);
}

vec3 ground(vec3 point, float pixel) {
    float size = length(tank);
    float from_tank = length(max(abs(point.xz - 0.5 * tank.xz) - 0.5 * tank.xz, 0.0)) / size;
    float lines = joints(point.xz / size * 8.0, 3.0 * pixel * 8.0 / size);
    vec3 spill = has_water ? vec3(0.0, 0.035, 0.06) * exp(-14.0 * from_tank) : vec3(0.0);
    return vec3(0.014, 0.021, 0.042) * exp(-3.5 * from_tank) * (1.0 + 1.5 * lines) + spill;
}

void main() {
    vec3 ray = ray_through(uv);
    vec2 span = tank_span(ray);
    vec3 light = background + NIGHT;
    float away = far;
    if (span.x < span.y) {
        away = span.y;
        light = tiles(eye + away * ray, pixel_width(away));
    } else if (ray.y < 0.0) {
        away = -eye.y / ray.y;
        light += ground(eye + away * ray, pixel_width(away));
    }
    gl_FragDepth = min(away / far, 0.9999);
    color = pack_light(light);
}
