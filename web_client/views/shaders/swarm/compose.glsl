// Adds the glow, and exposes the light as film would: what is very bright turns white.

uniform sampler2D glow;
uniform float glow_strength;

void main() {
    vec3 light = light_at(uv) + 0.5 * glow_strength * read_light(glow, uv);
    light += 0.06 * max(brightest(light) - 1.0, 0.0);
    vec3 shown = to_srgb(1.0 - exp(-light));
    // Figures and solids hide the page, however dark they are.
    float cover = SEE_THROUGH ? texture(scene, uv).a : 1.0;
    color = mix(as_overlay(shown), vec4(shown + dither(), 1.0), cover);
}
