// The work of viscosity_sweep on one face.
#ifndef SHADERS_GRID_VISCOSITY_SWEEP_H
#define SHADERS_GRID_VISCOSITY_SWEEP_H

// The top row of faces has no ghosts above it, nor the last column any beside it.
FORMULA float sweep_face(READS(float, known), READS(float, inverses), READS(float, guess),
                         viscous_params p, int axis, int x, int y, float before_last) {
    lattice l = p.grid;
    int i = face_index(l, axis, x, y);
    float after = guess[i + 1];
    float has_above = y < l.rows ? 1.0f : 0.0f;
    float beside = guess[i - 1] + (x < l.columns ? after : 0.0f);
    float beyond = guess[i - l.stride] + has_above * guess[i + (y < l.rows ? l.stride : 0)];
    float jacobi = inverses[i] * (known[i] + p.rate.x * beside + p.rate.y * beyond);
    return mix(before_last, mix(guess[i], jacobi, p.stretch), p.momentum);
}

#endif
