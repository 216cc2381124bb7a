// Halves the glow. Four bilinear taps average 4 x 4 texels.

uniform sampler2D source;

void main() {
    vec2 d = texel_size(source);
    vec3 sum = read_light(source, uv + d) + read_light(source, uv - d) +
               read_light(source, uv + vec2(d.x, -d.y)) + read_light(source, uv - vec2(d.x, -d.y));
    color = pack_light(sum / 4.0);
}
