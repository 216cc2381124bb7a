// Carries a picture along its flow, to a time between frames.

uniform sampler2D picture;
// How far each node has come since the frame before, in pixels. They are this many apart.
uniform sampler2D flow;
uniform float flow_pitch;
// The picture that was drawn before, and how long ago, as a share of the flow.
uniform sampler2D earlier;
uniform float earlier_share;
// How far to carry it, as a share of the flow.
uniform float share;

vec2 way_come(vec2 at) {
    vec2 node = (at / texel_size(picture) - 0.5) / flow_pitch;
    return texture(flow, (node + 0.5) * texel_size(flow)).xy * texel_size(picture);
}

// How far the picture is from the earlier one left standing, and from that one carried.
vec2 misses(vec2 at, vec2 way) {
    vec3 now = texture(picture, at).rgb;
    return vec2(distance(now, texture(earlier, at).rgb),
                distance(now, texture(earlier, at - earlier_share * way).rgb));
}

// The edge of a tap or of a wall stands still while the fluid passes, and would shiver if it were
// carried. This is 1 where standing explains the last change much better than the flow does. It
// judges by a patch, since a lone pixel may stay the same by chance.
float standing(vec2 at, vec2 way) {
    vec2 d = 1.5 * texel_size(picture);
    vec2 miss = misses(at + d, way) + misses(at - d, way) + misses(at + vec2(d.x, -d.y), way) +
                misses(at - vec2(d.x, -d.y), way);
    return smoothstep(0.25, 0.7, (miss.y - miss.x) / (miss.y + 0.04));
}

// Where in the picture this pixel's fluid is.
vec2 departure() {
    if (share == 0.0)
        return uv;
    vec2 way = way_come(uv);
    vec2 downstream = uv + max(-share, 0.0) * way;
    return uv - share * way * (1.0 - standing(downstream, max(share, 1.0) * way));
}
