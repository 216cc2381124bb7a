// The work of walls_join on one cell. Threads change the forest at the same time, but a parent
// only ever becomes an earlier cell of the same region.
#ifndef SHADERS_GRID_WALLS_JOIN_H
#define SHADERS_GRID_WALLS_JOIN_H

#ifdef GLSL
// Reads through an atomic, so that it sees what other workgroups wrote.
#define PARENT_OF(cell) atomicOr(forest[cell], 0)
#define REPLACE_PARENT(cell, expected, parent) atomicCompSwap(forest[cell], expected, parent)
#else
#define PARENT_OF(cell) __atomic_load_n(&forest[cell], __ATOMIC_RELAXED)
#define REPLACE_PARENT(cell, expected, parent)                                                     \
    __sync_val_compare_and_swap(&forest[cell], expected, parent)
#endif

// Halves the path as it goes.
FORMULA int find_root(WRITES(parent_link, forest), int cell) {
    int parent = PARENT_OF(cell);
    while (parent != cell) {
        int grandparent = PARENT_OF(parent);
        REPLACE_PARENT(cell, parent, grandparent);
        cell = parent;
        parent = grandparent;
    }
    return cell;
}

FORMULA void join_trees(WRITES(parent_link, forest), int one, int other) {
    bool is_joined = false;
    while (!is_joined) {
        int a = find_root(PASS(forest), one);
        int b = find_root(PASS(forest), other);
        int later = max(a, b);
        is_joined = a == b || REPLACE_PARENT(later, later, min(a, b)) == later;
    }
}

FORMULA void join_cell(READS(uint, cells), WRITES(parent_link, forest), lattice l, int x, int y) {
    int here = lattice_index(l, x, y);
    if (!cell_is_fluid(cells[here]))
        return;

    int row_end = here + l.columns - 1;
    if (x == 0 && l.wraps.x > 0.0f && cell_is_fluid(cells[row_end]))
        join_trees(PASS(forest), here, row_end);

    int below = lattice_index_within(l, x, y - 1);
    bool was_joined_on_the_left =
        x > 0 && cell_is_fluid(cells[here - 1]) && cell_is_fluid(cells[below - 1]);
    if (cell_is_fluid(cells[below]) && !was_joined_on_the_left)
        join_trees(PASS(forest), here, below);
}

#endif
