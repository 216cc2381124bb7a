// A soft streak of light, unless something opaque is before it.

flat in vec3 light;
flat in vec2 streak;
flat in float radius;
flat in float side;

uniform sampler2D depths;

void main() {
    if (!is_flat && gl_FragCoord.z > texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r)
        discard;
    vec2 at = (gl_PointCoord - 0.5) * vec2(side, -side);
    float along = clamp(dot(at, streak) / max(dot(streak, streak), 1e-6), -1.0, 1.0);
    float cover = smoothstep(radius, 0.0, distance(at, along * streak)) * (0.7 + 0.3 * along);
    color = vec4(light * cover / BRIGHTEST_SPARKS, 0.0);
}
