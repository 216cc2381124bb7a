#include "sim/scene/sizes.h"

#include <math.h>

enum {
    MAX_CELL_ASPECT = 4 // How many times longer a cell may be one way than the other.
};

const schema_value cells_value = {.type = VALUE_TUPLE, .max = 2, .item = INTEGER(4, 16384)};

double size_along(const json_t *list, size_t axis) {
    return json_number_value(json_array_get(list, axis));
}

bool check_cell_shape(const json_t *size, const json_t *cells, const tree_path *at, fault *f) {
    double width = size_along(size, 0) / size_along(cells, 0);
    double height = size_along(size, 1) / size_along(cells, 1);
    if (fmax(width, height) > MAX_CELL_ASPECT * (1 + 1e-9) * fmin(width, height))
        return fail_at(f, PATH_KEY(at, "cells"),
                       "a cell would be %.3g by %.3g m, which is beyond %d:1; choose counts nearer "
                       "the proportions of \"size\"",
                       width, height, MAX_CELL_ASPECT);
    return true;
}

void sizes_choose(json_t *document, const scene_options *options) {
    json_t *on_gpu = json_object_get(document, "on_gpu");
    if (on_gpu && options->has_gpu)
        json_object_update(document, on_gpu);
    json_object_del(document, "on_gpu");
}
