// The sun stands behind the middle of the world.

const vec2 SUN = vec2(0.5, 0.55);
const float RAY_TAPS = 8.0;
// A whole ray ends this many e-foldings nearer to the sun.
const float RAY_LENGTH = 0.7;

// Each step is a share of what is left, so that a short way after a long one adds up.
vec2 towards_sun(float share) {
    return SUN + (uv - SUN) * exp(-RAY_LENGTH * share);
}
