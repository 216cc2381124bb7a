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

// The edge of a tap or of a wall stands still while the fluid passes, and would shiver if it were
// carried. This is 1 where standing explains the last change much better than the flow does.
float standing(vec2 at, vec2 way) {
    vec3 now = texture(picture, at).rgb;
    float miss_if_still = distance(now, texture(earlier, at).rgb);
    float miss_if_carried = distance(now, texture(earlier, at - earlier_share * way).rgb);
    return smoothstep(0.3, 0.7, (miss_if_carried - miss_if_still) / (miss_if_carried + 0.005));
}

// Where in the picture this pixel's fluid is.
vec2 departure() {
    if (share == 0.0)
        return uv;
    vec2 way = way_come(uv);
    vec2 downstream = uv + max(-share, 0.0) * way;
    return uv - share * way * (1.0 - standing(downstream, max(share, 1.0) * way));
}
