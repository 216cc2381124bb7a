// A particle as a disc of one colour.

flat in vec2 center;
flat in float reach;
flat in vec3 tint;

void main() {
    float inside = max(reach, 0.7) - distance(gl_FragCoord.xy, center);
    // A lighter edge keeps a dark particle from vanishing.
    vec3 edged = mix(max(tint, 0.04), tint, smoothstep(0.5, 1.5, inside));
    color = vec4(to_srgb(edged), 1.0) * clamp(inside + 0.5, 0.0, 1.0);
}
