// A picture through a colour map, which is a square that spans -1 to 1 along each channel.

uniform sampler2D colour_map;
uniform bool shows_cells;

void main() {
    ivec2 cell = ivec2(uv * vec2(textureSize(picture, 0)));
    vec2 value = shows_cells ? texelFetch(picture, cell, 0).xy : bicubic(picture, departure()).xy;
    value /= max(length(value), 1.0);
    vec2 at = 0.5 + 0.5 * value * (1.0 - texel_size(colour_map));
    color = vec4(texture(colour_map, at).rgb + dither(), 1.0);
    if (SEE_THROUGH)
        color *= smoothstep(0.02, 0.4, length(value));
}
