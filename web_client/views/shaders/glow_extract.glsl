// Keeps the light above 1, which is what glows. A soft knee hides the threshold's contour.

uniform sampler2D source;

const float KNEE = 0.6;

void main() {
    vec3 light = dye_light(unpack_dye(texture(source, uv).rgb));
    float peak = brightest(light);
    float eased = clamp(peak - 1.0 + KNEE, 0.0, 2.0 * KNEE);
    float excess = max(eased * eased / (4.0 * KNEE), peak - 1.0);
    color = pack_light(light * min(excess, BRIGHTEST_LIGHT) / max(peak, 1e-4));
}
