// A particle of a 2D world, as a square around it.

uniform vec2 tank;
uniform vec2 pixels;
// A particle is drawn out by this share of its last move, so that a falling stream holds together.
uniform float smear;

flat out vec2 center;
flat out float reach;
// From its centre to either end.
flat out vec2 trail;

void main() {
    center = read_particle().xy / tank * pixels;
    reach = radius / tank.x * pixels.x;
    trail = 0.5 * smear * (later - earlier).xy / tank * pixels;
    trail *= min(reach / max(length(trail), 1e-6), 1.0);
    // Some devices drop a point whose centre is off the target. It covers no less from the edge.
    gl_Position = vec4(clamp(2.0 * center / pixels - 1.0, -0.999, 0.999), 0.0, 1.0);
    gl_PointSize = 2.0 * (reach + length(trail)) + 2.0;
}
