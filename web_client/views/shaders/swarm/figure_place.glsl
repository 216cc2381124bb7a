// A vertex of a boid: posed between two frames of its figure, and turned along its heading.

layout(location = 0) in vec4 from_place;
layout(location = 1) in vec4 to_place;
layout(location = 2) in vec4 from_way;
layout(location = 3) in vec4 to_way;
layout(location = 4) in vec3 own_colour;

uniform sampler2D frames;
uniform float frame_count;
uniform float vertex_count;
uniform float lean;
uniform float figure_length;
uniform bool is_predator;
uniform bool is_shadow;

out vec3 point;
out vec3 bare_normal;
out vec3 paint;
// From 0 to 1: how much water or air lies before it.
out float haze;

// `part` is 0 for the position, and 1 for the normal.
vec3 baked(float frame, int part) {
    int texel = 2 * ((int(frame) % int(frame_count)) * int(vertex_count) + gl_VertexID) + part;
    int width = textureSize(frames, 0).x;
    return texelFetch(frames, ivec2(texel % width, texel / width), 0).xyz;
}

vec3 posed(float phase, int part) {
    float frame = fract(phase) * frame_count;
    return mix(baked(frame, part), baked(frame + 1.0, part), fract(frame));
}

// Its left, its back and its nose. A positive roll dips its left side.
mat3 attitude(vec3 heading, float roll) {
    vec3 ahead = normalize(heading + vec3(1e-5, 0.0, 0.0));
    vec3 left = normalize(cross(upwards(), ahead) + vec3(0.0, 0.0, 1e-6));
    vec3 back = cross(ahead, left);
    return mat3(cos(roll) * left - sin(roll) * back, cos(roll) * back + sin(roll) * left, ahead);
}

void main() {
    vec4 place = mix(from_place, to_place, share);
    vec4 way = mix(from_way, to_way, share);
    vec3 traits = is_predator ? vec3(0.5, 0.5, 1.0) : traits_of(gl_InstanceID);
    float size = figure_length * (1.0 + variation * (traits.x - 0.5));
    mat3 turn = attitude(way.xyz, way.w + (is_flat ? lean : 0.0));
    point = place.xyz + turn * posed(place.w, 0) * size;
    bare_normal = turn * posed(place.w, 1);
    vec3 tint = tint_at(0.5 + (traits.y - 0.5) * min(2.0 * variation, 1.0));
    paint = is_predator ? own_colour : own_colour * tint;

    // In 2D each keeps to a height of its own, so that they pass over each other.
    float height = is_flat ? 0.012 * length(tank) * (0.4 + traits.z + float(is_predator)) : point.y;
    haze = is_flat ? 1.0 - traits.z : remoteness(point);
    if (is_flat)
        point.z = 0.2 * point.z + height;
    gl_Position = to_clip(is_shadow ? point - to_sun() * height / dot(to_sun(), upwards()) : point);
}
