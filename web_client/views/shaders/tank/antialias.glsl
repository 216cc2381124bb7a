// Softens the steps in the picture's edges, by averaging along them.

uniform sampler2D source;

float lightness(vec2 at) {
    return dot(texture(source, at).rgb, vec3(0.3, 0.55, 0.15));
}

void main() {
    vec2 d = 0.5 * texel_size(source);
    float rising = lightness(uv + d) - lightness(uv - d);
    float falling = lightness(uv + vec2(d.x, -d.y)) - lightness(uv - vec2(d.x, -d.y));
    vec2 slope = vec2(rising + falling, rising - falling);
    vec2 along = vec2(-slope.y, slope.x) / (length(slope) + 0.05) * d;
    color = 0.25 * (texture(source, uv + 0.8 * along) + texture(source, uv - 0.8 * along) +
                    texture(source, uv + 2.6 * along) + texture(source, uv - 2.6 * along));
}
