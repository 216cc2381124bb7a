// The water's surface is kept in a target of bytes: its depth in three, and its foam in the fourth.
// Where there is no water they are all full.

const float DEPTH_STEPS = 16777215.0;

vec4 pack_surface(float away, float foam) {
    uint steps = uint(clamp(away / far, 0.0, 1.0) * DEPTH_STEPS);
    return vec4(vec3(uvec3(steps >> 16, steps >> 8, steps) & 255u) / 255.0, foam);
}

// Its distance from the eye, and its foam.
vec2 read_surface(sampler2D surface, ivec2 texel) {
    vec4 bytes = texelFetch(surface, clamp(texel, ivec2(0), ivec2(pixels) - 1), 0);
    float steps = dot(round(255.0 * bytes.rgb), vec3(65536.0, 256.0, 1.0));
    return vec2(far * steps / DEPTH_STEPS, bytes.a);
}

bool is_dry(vec2 surface) {
    return surface.x > 0.999 * far;
}
