// An attractor, as a point around its ball.

layout(location = 0) in vec4 ball;
layout(location = 1) in float repels;

flat out float outwards;
flat out float side;

void main() {
    gl_Position = to_clip(ball.xyz);
    outwards = repels;
    side = clamp(3.0 * ball.w * pixels_per_metre(ball.xyz), 24.0, 255.0);
    gl_PointSize = side;
}
