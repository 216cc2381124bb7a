// A tank is drawn as if from the side, filled to its level. Lengths are in grains.

// Two texels for each: its centre and its reach, and then its level's share and its outline.
uniform sampler2D tanks;
// The numbers of up to four tanks at each place, and then -1.
uniform highp isampler2D tank_index;
// The way up the screen, in the world.
uniform vec2 upward;
uniform vec2 world_size;
uniform float grain;
uniform float time;

// Outline 0 is a box.
const float CIRCLE = 1.0;
const float FRAME = 1.3;

struct Tank {
    bool is_here;
    // An outline that is neither a box nor a circle is left to the relief.
    bool is_framed;
    float inside;
    // Across and up, from -1 to 1.
    vec2 place;
    float below_surface;
    vec2 center;
};

float inside_box(vec2 offset, vec2 reach) {
    const float CORNER = 2.5;
    vec2 beyond = abs(offset) - reach + CORNER;
    return CORNER - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
}

Tank find_tank() {
    mat2 to_screen = mat2(upward.y, upward.x, -upward.x, upward.y);
    ivec4 near = texture(tank_index, uv);
    int width = textureSize(tanks, 0).x;
    Tank found = Tank(false, false, -FRAME, vec2(0.0), 0.0, vec2(0.0));
    for (int i = 0; i < 4 && near[i] >= 0; i++) {
        ivec2 first = ivec2(2 * near[i] % width, 2 * near[i] / width);
        vec4 bounds = texelFetch(tanks, first, 0);
        vec2 state = texelFetch(tanks, first + ivec2(1, 0), 0).xy;
        vec2 offset = to_screen * (uv * world_size - bounds.xy) / grain;
        vec2 reach = max(abs(to_screen * bounds.zw) / grain, 0.01);
        float inside = state.y == CIRCLE ? reach.x - length(offset) : inside_box(offset, reach);
        if (inside < found.inside)
            continue;
        float waves = sin(0.3 * offset.x + 2.6 * time) + 0.6 * sin(0.53 * offset.x - 3.7 * time);
        float surface = reach.y * (2.0 * state.x - 1.0) + 1.3 * state.x * (1.0 - state.x) * waves;
        found = Tank(true, state.y <= CIRCLE, inside, offset / reach, surface - offset.y,
                     bounds.xy / world_size);
    }
    return found;
}
