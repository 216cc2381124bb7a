// A corner of a solid, at its pose.

layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 corner_normal;

uniform vec3 position;
uniform vec4 quaternion;
uniform bool is_from_sun;

out vec3 point;
out vec3 bare_normal;
out vec3 local;

vec3 turn(vec3 v) {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}

void main() {
    local = corner;
    point = position + turn(corner);
    bare_normal = turn(corner_normal);
    gl_Position = is_from_sun ? vec4(project_from_sun(point), 1.0) : project(point);
}
