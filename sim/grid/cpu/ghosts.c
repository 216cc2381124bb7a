// Native bodies of shaders/grid/ghosts/kernels.h.

#include "shaders/grid/ghosts/kernels.h"

#include "shaders/grid/ghosts/mirror.h"
#include "shaders/grid/ghosts/wrap.h"
#include "sim/compute/native.h"

NATIVE(ghosts_mirror) {
    for (int edge = rows.first_row; edge < rows.end_row; edge++) {
        for (int item = 0; item < rows.width; item++)
            mirror_ghost(k.bodies, k.values, params, edge, item);
    }
}

NATIVE(ghosts_wrap) {
    for (int edge = rows.first_row; edge < rows.end_row; edge++) {
        for (int item = 0; item < rows.width; item++)
            wrap_ghost(k.values, params, edge, item);
    }
}
