// Where figures lie among cells.
#pragma once

#include "shaders/common/figure.h"
#include "shaders/common/lattice.h"

// The cells, among `columns` by `rows`, whose centres or faces may lie within `margin` of a figure.
window figure_window(figure f, double margin, vec2 cell_size, int columns, int rows);

bool window_is_empty(window w);

// Cuts a window into `count` bands of rows, and returns one.
window window_band(window whole, int index, int count);

enum {
    FIGURE_MAX_COPIES = 4
};

// In a world that wraps, a figure within `margin` of one edge shows at the other too. Returns how
// many copies that makes, the figure itself among them.
int figure_copies(figure f, double margin, lattice l, vec2 cell_size,
                  figure copies[FIGURE_MAX_COPIES]);
