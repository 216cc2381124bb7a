// Rings that close in on an attractor, or spread from one that repels.

flat in float outwards;
flat in float side;

void main() {
    float away = 2.0 * length(gl_PointCoord - 0.5);
    float wave = 2.0 * away + time * (outwards > 0.5 ? -0.9 : 0.9);
    float pixels_off = abs(fract(wave) - 0.5) * side / 4.0;
    float rings = smoothstep(1.4, 0.0, pixels_off) * smoothstep(1.0, 0.5, away);
    float core = exp(-60.0 * away * away);
    vec3 hue = outwards > 0.5 ? vec3(1.0, 0.2, 0.15) : vec3(1.0, 0.8, 0.45);
    color = vec4(hue * (0.45 * rings + 2.5 * core) / BRIGHTEST_SPARKS, 0.0);
}
