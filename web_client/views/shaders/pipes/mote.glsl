// A speck or a drop with a tail that tapers, or a bubble. Only drops show outside the liquid.

uniform sampler2D dye;
uniform sampler2D relief;
uniform vec2 pixels;

flat in vec2 head;
flat in vec2 tail;
flat in float radius;
flat in vec2 origin;
flat in float kind;
flat in float opacity;

const float BUBBLE = 1.0;
const float DROP = 2.0;

void main() {
    vec2 offset = gl_FragCoord.xy - head;
    float along = clamp(dot(offset, tail) / max(dot(tail, tail), 1e-6), 0.0, 1.0);
    float away = distance(offset, along * tail);
    float cover = clamp(0.5 + radius * (1.0 - 0.6 * along) - away, 0.0, 1.0) * (1.0 - along);
    if (kind == BUBBLE)
        cover *= 0.15 + 0.85 * smoothstep(0.4 * radius, radius, away);
    if (kind != DROP)
        cover *= 0.8 * smoothstep(0.55, 0.9, texture(relief, gl_FragCoord.xy / pixels).r);
    vec3 tint = to_srgb(1.0 - exp(-unpack_dye(texture(dye, origin).rgb)));
    color = opacity * cover * vec4(mix(tint, vec3(1.0), kind == DROP ? 0.25 : 0.8), 1.0);
}
