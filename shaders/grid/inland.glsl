// Most paths come near no solid and no edge, and need none of the care that those take. A kernel
// first tries a cell as such an inland one, and starts again with care if a path goes too far.

// In cells along either axis, from the cell's centre or from the middle of one of its faces.
float room_to_edges(lattice l, ivec2 at) {
    ivec2 to_edges = min(at, ivec2(l.columns, l.rows) - 1 - at);
    return float(min(to_edges.x, to_edges.y)) - 1.01;
}

float room_around(carrier c, ivec2 at, uint cell) {
    float to_solids = c.has_solids > 0.0 ? float(cell_clearance(cell)) - 1.01 : 1e9;
    return min(room_to_edges(c.carried, at), to_solids);
}

// A way that is not finite fits no room.
bool fits(vec2 way, float room) {
    return all(lessThan(abs(way), vec2(room)));
}

bool fits(mat2 ways, float room) {
    return all(lessThan(abs(vec4(ways)), vec4(room)));
}

// Among values of which the first stands at `first`. Under a much finer dye they may be ghosts.
taps inland_taps(vec2 p, vec2 first) {
    vec2 among = p - first;
    ivec2 lowest = ivec2(floor(among));
    return taps(lowest.x, lowest.y, among.x - float(lowest.x), among.y - float(lowest.y));
}

taps inland_face_taps(int axis, vec2 p) {
    return inland_taps(p, face_position(axis, 0, 0));
}

vec2 inland_velocity(carrier c, vec2 p) {
    taps across = inland_face_taps(0, p * c.coarsening);
    taps up = inland_face_taps(1, p * c.coarsening);
    return c.refinement *
           vec2(FACE_SAMPLE(velocity, c.grid, 0, across), FACE_SAMPLE(velocity, c.grid, 1, up));
}
