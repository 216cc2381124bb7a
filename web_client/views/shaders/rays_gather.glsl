// The first half of the sun's rays: what lies a short way from each place towards the sun. The
// colour is the light that bright dye scatters, and alpha is how much dye is in the way.

uniform sampler2D source;

void main() {
    vec4 sum = vec4(0.0);
    for (float tap = 0.0; tap < RAY_TAPS; tap++) {
        vec2 at = towards_sun(tap / (RAY_TAPS * RAY_TAPS));
        vec3 light = dye_light(unpack_dye(texture(source, at).rgb));
        float peak = brightest(light);
        sum += vec4(light / max(peak, 1.0) * smoothstep(0.5, 2.0, peak), min(peak, 1.0));
    }
    color = sqrt(sum / RAY_TAPS);
}
