// A particle, as a point that is large enough to hold its streak.

layout(location = 0) in vec4 from_place;
layout(location = 1) in vec4 to_place;
layout(location = 2) in vec4 velocity;

uniform float count;

flat out vec3 light;
// In pixels: half of the streak, the spark's radius, and the side of the point.
flat out vec2 streak;
flat out float radius;
flat out float side;

const float EXPOSURE_SECONDS = 0.02;
const float LONGEST_STREAK = 6.0;
// More sparks than this are each fainter, so that the whole is about as bright.
const float FEW = 6000.0;

void main() {
    vec4 place = mix(from_place, to_place, share);
    gl_Position = to_clip(place.xyz);
    vec4 soon = to_clip(place.xyz + EXPOSURE_SECONDS * velocity.xyz);
    float unit = max(sqrt(pixels.x * pixels.y) / 1000.0, 0.7);
    streak = 0.5 * pixels * (soon.xy / soon.w - gl_Position.xy / gl_Position.w);
    streak *= min(1.0, LONGEST_STREAK * unit / max(length(streak), 1e-6));

    // A few are much brighter than the rest, as stars are.
    float brilliance = pow(traits_of(gl_VertexID).x, 12.0);
    radius = unit * (1.3 + 0.9 * brilliance);
    side = 2.0 * (length(streak) + radius) + 1.0;
    gl_PointSize = side;

    float phase = clamp(place.w, 0.0, 1.0);
    float alive = smoothstep(0.0, 0.06, phase) * smoothstep(1.0, 0.85, phase);
    float strength = (has_map ? 0.12 : 0.45) + 1.6 * brilliance;
    float nearness = is_flat ? 1.0 : 1.5 - remoteness(place.xyz);
    light = tint_at(phase) * strength * alive * nearness * min(sqrt(FEW / count), 1.0);
}
