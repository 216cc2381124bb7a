// Native bodies of shaders/textbook/kernels.h.

#include "shaders/textbook/kernels.h"

#include "shaders/textbook/passes.h"
#include "sim/compute/native.h"

typedef vec4 pass_of_cell(const vec4 *restrict source, textbook_params p, int x, int y);

// The first and last columns are apart, so that the compiler drops the clamps from the rest.
NATIVE_PART void sweep(pass_of_cell *pass, const vec4 *source, vec4 *target, textbook_params p,
                       band rows) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        vec4 *row = &target[y * p.side];
        row[0] = pass(source, p, 0, y);
        for (int x = 1; x < p.side - 1; x++)
            row[x] = pass(source, p, x, y);
        row[p.side - 1] = pass(source, p, p.side - 1, y);
    }
}

NATIVE(textbook_force) {
    sweep(force_pass, k.source, k.target, params, rows);
}

NATIVE(textbook_advect) {
    sweep(advect_pass, k.source, k.target, params, rows);
}

NATIVE(textbook_diffuse) {
    sweep(diffuse_pass, k.source, k.target, params, rows);
}

NATIVE(textbook_jacobi) {
    sweep(jacobi_pass, k.source, k.target, params, rows);
}

NATIVE(textbook_project) {
    sweep(project_pass, k.source, k.target, params, rows);
}

NATIVE(textbook_dye) {
    sweep(dye_pass, k.source, k.target, params, rows);
}

NATIVE(textbook_copy) {
    int first = rows.first_row * COPY_ROW;
    int end = min(rows.end_row * COPY_ROW, params);
    memcpy(&k.target[first], &k.source[first], (size_t)(end - first) * sizeof(vec4));
}
