// Halves the glow. Four bilinear taps average 4 x 4 texels.

uniform sampler2D source;

void main() {
    vec2 d = texel_size(source);
    vec3 sum = read_glow(source, uv + d) + read_glow(source, uv - d) +
               read_glow(source, uv + vec2(d.x, -d.y)) + read_glow(source, uv - vec2(d.x, -d.y));
    color = pack_glow(sum / 4.0);
}
