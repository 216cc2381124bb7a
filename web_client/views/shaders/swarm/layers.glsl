// All the light of a swarm's picture, before it glows.

uniform sampler2D scene;
uniform sampler2D sparks;

vec3 light_at(vec2 at) {
    return unpack_dye(texture(scene, at).rgb) + BRIGHTEST_SPARKS * texture(sparks, at).rgb;
}
