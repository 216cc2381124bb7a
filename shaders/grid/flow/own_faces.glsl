// An invocation works on the left and the bottom face of one cell. It takes both through each stage
// together, and with as few branches as it can, so that their loads wait side by side.

// One that it lacks is replaced by the nearest.
ivec2 own_face(lattice l, int axis) {
    return min(ivec2(gl_GlobalInvocationID.xy),
               ivec2(face_columns(l, axis), face_rows(l, axis)) - 1);
}

bool has_own_face(lattice l, int axis) {
    return is_face(l, axis, int(gl_GlobalInvocationID.x), int(gl_GlobalInvocationID.y));
}

bool has_any_face(lattice l) {
    return gl_GlobalInvocationID.x <= l.columns && gl_GlobalInvocationID.y <= l.rows;
}
