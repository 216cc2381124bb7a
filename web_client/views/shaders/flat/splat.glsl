// Adds a particle to the share of each place that is water, to the drops and the foam, and to the
// dye.

layout(location = 1) out vec4 dye;

flat in vec2 center;
flat in float reach;
flat in vec2 trail;
flat in vec3 tint;
flat in float foam;

uniform float radius;
uniform float spacing;

// Leaves room in the target for water that is pressed together. surface.glsl undoes it.
const float HEADROOM = 0.6;

float bump(float away) {
    return max(1.0 - away * away, 0.0);
}

void main() {
    vec2 offset = gl_FragCoord.xy - center;
    float along = clamp(dot(offset, trail) / max(dot(trail, trail), 1e-6), -1.0, 1.0);
    float away = distance(offset, along * trail) / reach;
    float spacings = radius / spacing;
    // Over a lattice of particles these weights add up to 1, however far each is drawn out.
    float weight = HEADROOM * pow(bump(away), 3.0) * 4.0 / (3.1416 * spacings * spacings);
    weight /= 1.0 + 2.33 * length(trail) / reach;
    float drop = pow(bump(away * spacings / 0.9), 2.0);
    color = vec4(weight, HEADROOM * drop, weight * foam, 0.0);
    dye = vec4(weight * tint, 0.0);
}
