// Adds a particle to the length of water along each ray, and to the dye along it.

layout(location = 1) out vec4 dye;

// The length that fills the target, in metres.
uniform float longest;

void main() {
    // Over a ball's disc these lengths add up to the particle's volume.
    float weight = pow(cross_ball().half_share, 4.0) * 3.0 / (3.1416 * reach * reach);
    float share = weight * spacing * spacing * spacing / longest;
    // A share may be less than a step of the target. Rounded at random, it is right on average.
    float nudge =
        (fract(dot(center / spacing, vec3(12.7, 31.3, 7.9)) + 255.0 * dither()) - 0.5) / 1023.0;
    color = vec4(share + nudge);
    dye = vec4(share * tint + nudge, 0.0);
}
