// What the fragment shader of a particle starts with.

flat in vec3 center;
flat in float reach;
flat in vec3 tint;
flat in float foam;

struct Chord {
    vec3 ray;
    // How far along the ray its middle is.
    float middle;
    // Half its length, as a share of the radius.
    float half_share;
};

// Where this fragment's ray runs through the ball. Discards one that misses.
Chord cross_ball() {
    vec3 ray = ray_through(gl_FragCoord.xy / pixels);
    float middle = dot(center - eye, ray);
    vec3 aside = (center - eye - middle * ray) / reach;
    float squared = 1.0 - dot(aside, aside);
    if (squared < 0.0)
        discard;
    return Chord(ray, middle, sqrt(squared));
}
