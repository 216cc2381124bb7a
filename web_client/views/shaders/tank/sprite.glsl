// A particle of a 3D world, as a square that covers its ball.

// The balls are to merge into a surface, and not to show where the particles are.
uniform bool is_merging;

flat out vec3 center;
flat out float reach;

// Drops are drawn smaller. The rest sink by what their balls add to the level, and bulge through
// the tank's sides, which then cut the water flat.
void merge(float crowding) {
    vec2 from_middle = center.xz - 0.5 * tank.xz;
    vec2 is_by_wall = 1.0 - smoothstep(0.7, 1.3, (0.5 * tank.xz - abs(from_middle)) / spacing);
    center.xz += crowding * 0.5 * spacing * is_by_wall * sign(from_middle);
    center.y -= crowding * 0.3 * spacing;
    reach *= mix(0.36, 1.0, crowding);
}

// The tank's near walls are left out, since their particles would hide the water.
bool is_in_near_wall() {
    vec3 beyond =
        step(tank, center) * step(tank, eye) + step(center, vec3(0.0)) * step(eye, vec3(0.0));
    return !is_merging && beyond != vec3(0.0);
}

void main() {
    center = read_particle();
    reach = radius;
    if (is_merging)
        merge(traits.y);
    vec4 clip = project(center);
    vec2 place = clip.xy / clip.w;
    // A ball off the axis is seen stretched.
    float size = 2.0 * reach / pixel_width(clip.w) * length(vec3(place * lens, 1.0)) + 1.0;
    bool is_seen = all(lessThan(abs(place), 1.0 + size / pixels)) && !is_in_near_wall();
    // Some devices drop a point whose centre is off the target. It covers no less from the edge.
    gl_Position = vec4(clamp(place, -0.999, 0.999), is_seen ? 0.0 : 2.0, 1.0);
    gl_PointSize = size;
}
