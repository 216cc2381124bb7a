// The dye as it is now: the newest picture carried on, with the strokes that it does not have yet.

// A row for each stroke: its two ends, and then its dye and its radius.
uniform sampler2D echoes;
uniform float echo_count;
uniform vec2 world_size;

// The error function, to 0.0004.
float erf(float x) {
    float kept = clamp(x, -4.0, 4.0);
    return tanh(kept * (1.12838 + 0.10278 * kept * kept));
}

// A dab, or a line with a dab for each radius of its length, as the solver adds them.
float stroke_weight(vec2 at, vec4 ends, float radius) {
    vec2 from_middle = (at - 0.5 * (ends.xy + ends.zw)) / radius;
    vec2 half_way = 0.5 * (ends.zw - ends.xy) / radius;
    float half_length = length(half_way);
    float squared = dot(from_middle, from_middle);
    if (half_length == 0.0)
        return exp(-squared);
    float along = dot(from_middle, half_way) / half_length;
    float covered = erf(along + half_length) - erf(along - half_length);
    return 0.886227 * covered * exp(along * along - squared);
}

void main() {
    vec3 dye = unpack_dye(bicubic(picture, departure()));
    for (int i = 0; i < int(echo_count); i++) {
        vec4 ends = texelFetch(echoes, ivec2(0, i), 0);
        vec4 paint = texelFetch(echoes, ivec2(1, i), 0);
        dye += paint.rgb * stroke_weight(uv * world_size, ends, paint.a);
    }
    color = pack_dye(max(dye, 0.0));
}
