// What each pass of the textbook step makes of one cell. Reads `source`.
#ifndef SHADERS_TEXTBOOK_PASSES_H
#define SHADERS_TEXTBOOK_PASSES_H

// A cell and its neighbours. At an edge the cell stands in for the missing one.
STRUCT(neighbourhood) {
    vec4 own;
    vec4 left;
    vec4 right;
    vec4 below;
    vec4 above;
};

FORMULA neighbourhood around(READS(vec4, source), int side, int x, int y) {
    neighbourhood n;
    n.own = source[y * side + x];
    n.left = source[y * side + max(x - 1, 0)];
    n.right = source[y * side + min(x + 1, side - 1)];
    n.below = source[max(y - 1, 0) * side + x];
    n.above = source[min(y + 1, side - 1) * side + x];
    return n;
}

FORMULA float divergence_of(neighbourhood n) {
    return 0.5f * (n.right[0] - n.left[0] + n.above[1] - n.below[1]);
}

FORMULA vec4 upstream(READS(vec4, source), int side, int x, int y) {
    vec4 own = source[y * side + x];
    taps t = taps_at(to_float(x) - own[0], to_float(y) - own[1], side, side);
    return BILINEAR(source, t.y * side + t.x, side, t);
}

FORMULA vec4 force_pass(READS(vec4, source), textbook_params p, int x, int y) {
    vec4 cell = source[y * p.side + x] * p.keep;
    unrolled_for (int i = 0; i < TEXTBOOK_DABS; i++) {
        float dx = (to_float(x) + 0.5f - p.dabs[i][0]) / p.radius;
        float dy = (to_float(y) + 0.5f - p.dabs[i][1]) / p.radius;
        cell += vec4(p.dabs[i][2], p.dabs[i][3], 0.0f, 0.1f) * fast_exp(-dx * dx - dy * dy);
    }
    return cell;
}

FORMULA vec4 advect_pass(READS(vec4, source), textbook_params p, int x, int y) {
    vec4 carried = upstream(PASS(source), p.side, x, y);
    vec4 own = source[y * p.side + x];
    return vec4(carried[0], carried[1], 0.0f, own[3]);
}

FORMULA vec4 diffuse_pass(READS(vec4, source), textbook_params p, int x, int y) {
    neighbourhood n = around(PASS(source), p.side, x, y);
    vec4 laplacian = n.left + n.right + n.below + n.above - n.own * 4.0f;
    return n.own + laplacian * vec4(p.viscosity, p.viscosity, 0.0f, 0.0f);
}

FORMULA vec4 jacobi_pass(READS(vec4, source), textbook_params p, int x, int y) {
    neighbourhood n = around(PASS(source), p.side, x, y);
    float pressure = 0.25f * (n.left[2] + n.right[2] + n.below[2] + n.above[2] - divergence_of(n));
    return vec4(n.own[0], n.own[1], pressure, n.own[3]);
}

FORMULA vec4 project_pass(READS(vec4, source), textbook_params p, int x, int y) {
    neighbourhood n = around(PASS(source), p.side, x, y);
    float u = x == 0 || x == p.side - 1 ? 0.0f : n.own[0] - 0.5f * (n.right[2] - n.left[2]);
    float v = y == 0 || y == p.side - 1 ? 0.0f : n.own[1] - 0.5f * (n.above[2] - n.below[2]);
    return vec4(u, v, n.own[2], n.own[3]);
}

FORMULA vec4 dye_pass(READS(vec4, source), textbook_params p, int x, int y) {
    vec4 own = source[y * p.side + x];
    return vec4(own[0], own[1], own[2], upstream(PASS(source), p.side, x, y)[3]);
}

#endif
