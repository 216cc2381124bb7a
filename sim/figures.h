// Turns a scene's shapes into the figures that kernels read.
#pragma once

#include "shaders/common/figure.h"
#include "sim/scene/scene.h"

// A shape too thin for cells of this size is thickened, until it always covers an unbroken line of
// their centres: a thin wall still blocks, and a small emitter still emits.
figure figure_of_shape(const shape *s, vec2 cell_size);

// The shape's own area over that of its figure, which is less than 1 if it was thickened.
double figure_shrinkage(const shape *s, figure f);

// The cells, among `columns` by `rows`, whose centres or faces may lie within `margin` of a figure.
window figure_window(figure f, double margin, vec2 cell_size, int columns, int rows);

bool window_is_empty(window w);
