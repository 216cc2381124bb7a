// Doubles the wide glow through a tent filter, and mixes it with the narrow glow of this size.

uniform sampler2D wide;
uniform sampler2D narrow;

const float WIDE_SHARE = 0.72;

void main() {
    vec2 d = texel_size(wide);
    vec3 sum = vec3(0.0);
    for (float y = -1.0; y <= 1.0; y++) {
        for (float x = -1.0; x <= 1.0; x++)
            sum += (2.0 - abs(x)) * (2.0 - abs(y)) * read_light(wide, uv + d * vec2(x, y));
    }
    color = pack_light(mix(read_light(narrow, uv), sum / 16.0, WIDE_SHARE));
}
