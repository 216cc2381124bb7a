// Adds a particle to the share of each place that is water, to the drops and the foam, and to the
// dye.

layout(location = 1) out vec4 dye;

flat in vec2 center;
flat in float reach;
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
    float away = distance(gl_FragCoord.xy, center) / reach;
    float spacings = radius / spacing;
    // Over a lattice of particles these weights add up to 1.
    float weight = HEADROOM * pow(bump(away), 3.0) * 4.0 / (3.1416 * spacings * spacings);
    float drop = pow(bump(away * spacings / 0.9), 2.0);
    color = vec4(weight, HEADROOM * drop, weight * foam, 0.0);
    dye = vec4(weight * tint, 0.0);
}
