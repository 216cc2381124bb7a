// Turns a compact frame's whole numbers into a texture that can be filtered.

uniform highp isampler2D elements;

void main() {
    vec3 element = vec3(texelFetch(elements, ivec2(gl_FragCoord.xy), 0).rgb);
    color = vec4(sqrt(element / TOP_ELEMENT), 1.0);
}
