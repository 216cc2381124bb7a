// A particle of a 2D world, as a square around it.

uniform vec2 tank;
uniform vec2 pixels;

flat out vec2 center;
flat out float reach;

void main() {
    center = read_particle().xy / tank * pixels;
    reach = radius / tank.x * pixels.x;
    // Some devices drop a point whose centre is off the target. It covers no less from the edge.
    gl_Position = vec4(clamp(2.0 * center / pixels - 1.0, -0.999, 0.999), 0.0, 1.0);
    gl_PointSize = 2.0 * reach + 2.0;
}
