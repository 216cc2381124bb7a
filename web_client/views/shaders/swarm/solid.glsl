// An obstacle in a 3D swarm.

in vec3 point;
in vec3 bare_normal;

const vec3 STONE = vec3(0.11, 0.1, 0.1);

void main() {
    vec3 normal = normalize(bare_normal);
    float rim = pow(clamp(1.0 - abs(dot(normal, to_eye(point))), 0.0, 1.0), 3.0);
    float sunlit = 0.5 + 0.5 * dot(normal, to_sun());
    color =
        pack_dye((STONE + 0.15 * background) * (0.1 + 2.2 * sunlit * sunlit * sunlit + 0.5 * rim));
}
