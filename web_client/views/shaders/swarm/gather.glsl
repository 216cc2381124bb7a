// The source of the glow. It is brightened, since only light above 1 glows.

void main() {
    vec2 d = texel_size(scene);
    vec3 sum = light_at(uv + d) + light_at(uv - d) + light_at(uv + vec2(d.x, -d.y)) +
               light_at(uv - vec2(d.x, -d.y));
    color = pack_dye(0.4 * sum);
}
