// The passes of the textbook step, which benchmarks compare Sluice with. A cell is one vec4: the
// velocity in cells a tick, the pressure, and one dye. Each pass reads one grid and writes another.
#ifndef SHADERS_TEXTBOOK_KERNELS_H
#define SHADERS_TEXTBOOK_KERNELS_H

#include "shaders/common/kernel.h"
#include "shaders/common/lattice.h"

#define TEXTBOOK_DABS 4

STRUCT(textbook_params) {
    vec4 dabs[TEXTBOOK_DABS]; // A position and a velocity, in cells.
    int side;
    float radius;
    float keep;
    float viscosity;
};

#define TEXTBOOK_BUFFERS(IN, OUT) IN(0, vec4, source) OUT(1, vec4, target)

#define textbook_force_BUFFERS TEXTBOOK_BUFFERS
KERNEL(textbook_force, textbook_params, 8, 8)
#define textbook_advect_BUFFERS TEXTBOOK_BUFFERS
KERNEL(textbook_advect, textbook_params, 8, 8)
#define textbook_diffuse_BUFFERS TEXTBOOK_BUFFERS
KERNEL(textbook_diffuse, textbook_params, 8, 8)
#define textbook_jacobi_BUFFERS TEXTBOOK_BUFFERS
KERNEL(textbook_jacobi, textbook_params, 8, 8)
#define textbook_project_BUFFERS TEXTBOOK_BUFFERS
KERNEL(textbook_project, textbook_params, 8, 8)
#define textbook_dye_BUFFERS TEXTBOOK_BUFFERS
KERNEL(textbook_dye, textbook_params, 8, 8)

// The floor under any pass that reads and writes its data once. A row is COPY_ROW items.
#define COPY_ROW 4096
#define textbook_copy_BUFFERS TEXTBOOK_BUFFERS
KERNEL(textbook_copy, int, 256, 1)

#endif
