// A boid's skin. Fins and wings are sheets, so either side may face the eye.

in vec3 point;
in vec3 bare_normal;
in vec3 paint;
in float haze;

void main() {
    vec3 view = to_eye(point);
    vec3 normal = normalize(bare_normal + 1e-6);
    normal *= dot(normal, view) < 0.0 ? -1.0 : 1.0;
    float sunlit = clamp(0.25 + 0.75 * dot(normal, to_sun()), 0.0, 1.0);
    float glint = pow(max(dot(normal, normalize(view + to_sun())), 0.0), 36.0);
    float rim = pow(clamp(1.0 - dot(normal, view), 0.0, 1.0), 3.0);

    // Outside a triangle, where a pixel's centre may lie, its inputs run past their range.
    vec3 skin = clamp(paint, 0.0, 4.0);
    vec3 light = skin * (0.14 + 2.0 * background + 1.05 * sunlit) + 2.0 * background * rim;
    light += (is_sea ? 1.3 : 0.1) * glint * (0.08 + skin);
    float hidden = 0.8 * clamp(haze * haze, 0.0, 1.0);
    color = pack_dye(mix(light, background * (1.0 + 3.0 * brightest(light)), hidden));
}
