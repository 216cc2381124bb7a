// Smooths the water's depths along one axis, and keeps their edges. As in the narrow-range filter
// (Truong and Yuksel, 2018), what lies far in front is left out and what lies far behind is
// clamped. Taps are judged in opposite pairs, so that a plane stays as it is at any slant.

uniform sampler2D source;
uniform vec2 axis;
// How far it smooths, in metres.
uniform float reach;

const float TAPS = 7.0;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec2 own = read_surface(source, texel);
    if (is_dry(own)) {
        color = vec4(1.0);
        return;
    }
    float stride = reach / pixel_width(own.x) / TAPS;
    vec3 sum = vec3(0.0, own.y, 1.0);
    for (float tap = 1.0; tap <= TAPS; tap++) {
        ivec2 offset = ivec2(round(tap * stride * axis));
        vec2 one = read_surface(source, texel + offset);
        vec2 other = read_surface(source, texel - offset);
        float bend = (0.5 * (one.x + other.x) - own.x) / spacing;
        float weight = 2.0 * exp(-2.5 * tap * tap / (TAPS * TAPS)) * smoothstep(-4.0, -2.0, bend);
        // Past the water's outline only the near tap counts, and it rounds the edge a little.
        float is_edge = smoothstep(2.0, 5.0, bend);
        float foam = mix(0.5 * (one.y + other.y), own.y, is_edge);
        sum += weight * vec3(mix(bend, 0.25 * tap / TAPS, is_edge), foam, 1.0);
    }
    color = pack_surface(own.x + spacing * sum.x / sum.z, sum.y / sum.z);
}
