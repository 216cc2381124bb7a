// What the kinds' schemas share for the sizes of a world.
#pragma once

#include "protocol/schema.h"
#include "sim/scene/scene.h"

// Columns and rows.
extern const schema_value cells_value;

// One number of a list such as `size` or `cells`, or zero without one.
double size_along(const json_t *list, size_t axis);
// `at` is the map that has `cells`.
bool check_cell_shape(const json_t *size, const json_t *cells, const tree_path *at, fault *f);
// Takes `on_gpu` out of a document. On a GPU, its sizes replace the document's own.
void sizes_choose(json_t *document, const scene_options *options);
