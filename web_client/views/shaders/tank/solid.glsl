// A solid's paint.

in vec3 point;
in vec3 bare_normal;
in vec3 local;

uniform vec3 paint;
// A floating ball has white segments, without which it could not be seen to turn.
uniform bool is_striped;

void main() {
    vec3 to_eye = normalize(eye - point);
    // A mesh's faces may be wound either way.
    vec3 face = cross(dFdx(point), dFdy(point));
    vec3 normal = normalize(dot(bare_normal, face) < 0.0 ? -bare_normal : bare_normal);

    bool is_white = is_striped && sin(3.0 * atan(local.z, local.x + 1e-9)) > 0.0;
    // A lamp beside the camera shapes the sides that the sun does not reach.
    float fill = 0.22 * max(dot(normal, normalize(to_eye + 0.6 * camera_right)), 0.0);
    vec3 light = (is_white ? vec3(0.85) : paint) * (light_on(point, normal) + fill);
    float glint = pow(max(dot(normal, normalize(to_eye + TO_SUN)), 0.0), 60.0);
    gl_FragDepth = distance(eye, point) / far;
    color = pack_light(light + 0.4 * glint * sunlit_share(point, normal));
}
