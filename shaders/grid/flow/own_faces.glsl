// An invocation works on the left and the bottom face of one cell. It takes both through each stage
// together, and with as few branches as it can, so that their loads wait side by side.

// One that it lacks is replaced by the nearest.
ivec2 own_face(lattice l, int axis) {
    return min(OWN_ITEM, ivec2(face_columns(l, axis), face_rows(l, axis)) - 1);
}

bool has_own_face(lattice l, int axis) {
    return is_face(l, axis, OWN_ITEM.x, OWN_ITEM.y);
}

bool has_any_face(lattice l) {
    return OWN_ITEM.x <= l.columns && OWN_ITEM.y <= l.rows;
}
