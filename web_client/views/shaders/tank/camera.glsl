// The camera and the tank. A depth is the distance from the eye along a ray, as a share of `far`.

uniform vec3 eye;
uniform vec3 camera_right;
uniform vec3 camera_up;
uniform vec3 camera_ahead;
// The tangents of half the angles of view.
uniform vec2 lens;
uniform float far;
uniform vec2 pixels;
uniform vec3 tank;
uniform float spacing;

const vec3 TO_SUN = normalize(vec3(-0.3, 0.88, 0.36));

vec3 ray_through(vec2 place) {
    vec2 aside = (2.0 * place - 1.0) * lens;
    return normalize(camera_ahead + aside.x * camera_right + aside.y * camera_up);
}

// Into clip space, with no far plane.
vec4 project(vec3 point) {
    vec3 seen = (point - eye) * mat3(camera_right, camera_up, camera_ahead);
    return vec4(seen.xy / lens, seen.z - 0.01 * far, seen.z);
}

// Into the shadow map, where all three run from -1 to 1 around the tank.
vec3 project_from_sun(vec3 point) {
    vec3 across = normalize(cross(TO_SUN, vec3(0.0, 0.0, 1.0)));
    vec3 seen = (point - 0.5 * tank) * mat3(across, cross(TO_SUN, across), -0.25 * TO_SUN);
    return seen / (0.65 * length(tank));
}

// How many metres a pixel spans, that far from the eye.
float pixel_width(float away) {
    return 2.0 * away * lens.y / pixels.y;
}

// How far along a ray it enters the tank and leaves it. One that misses leaves before it enters.
vec2 tank_span(vec3 ray) {
    vec3 to_low = -eye / ray;
    vec3 to_high = (tank - eye) / ray;
    vec3 enters = min(to_low, to_high);
    vec3 leaves = max(to_low, to_high);
    return vec2(max(enters.x, max(enters.y, enters.z)), min(leaves.x, min(leaves.y, leaves.z)));
}

// The outward normal of the tank's nearest face.
vec3 tank_normal(vec3 point) {
    vec3 outside = abs(point - 0.5 * tank) - 0.5 * tank;
    return sign(point - 0.5 * tank) * step(max(outside.yzx, outside.zxy), outside);
}

// For a point on the tank, how far it is from the nearest edge.
float from_tank_edge(vec3 point) {
    vec3 inside = abs(0.5 * tank - abs(point - 0.5 * tank));
    vec3 pairs = max(inside, inside.yzx);
    return min(pairs.x, min(pairs.y, pairs.z));
}
