// shaders/grid/walk.h for some of a stretch's points.
#pragma once

#include "shaders/grid/carrier.h"
#include "shaders/grid/walk.h"
#include "sim/grid/cpu/stretch.h"

enum {
    TESTED_TOGETHER = 8
};

NATIVE_PART vec2 path_origin(vec2 first, int i) {
    return vec2(first.x + to_float(i), first.y);
}

// Lists the goals whose ways are not clear, and returns how many they are. It repeats the last
// path, to fill a vector.
NATIVE_PART int list_blocked(const uint *cells, lattice l, vec2 first, int *listed, int count,
                             points *goals, int *blocked) {
    int tested_count = (count + TESTED_TOGETHER - 1) & -TESTED_TOGETHER;
    for (int i = count; i < tested_count; i++) {
        listed[i] = listed[count - 1];
        set_point(goals, i, point(goals, count - 1));
    }
    int marks[STRETCH_LENGTH];
    vector_for (int i = 0; i < tested_count; i++)
        marks[i] = !is_way_clear(cells, l, path_origin(first, listed[i]), point(goals, i));
    return list_marked(marks, count, blocked);
}

// The walkers take turns, so that the processor need not wait for one step before it begins the
// next.
NATIVE_PART void walk_listed(const uint *cells, lattice l, vec2 first, int *listed, int count,
                             points *goals) {
    int walking[STRETCH_LENGTH];
    int left = list_blocked(cells, l, first, listed, count, goals, walking);
    walker walkers[STRETCH_LENGTH];
    for (int turn = 0; turn < left; turn++) {
        int i = walking[turn];
        walkers[i] = walk_start(cells, l, path_origin(first, listed[i]), point(goals, i));
    }

    for (int step = 0; step < MAX_WALK_STEPS && left > 0; step++) {
        int turns = left;
        left = 0;
        for (int turn = 0; turn < turns; turn++) {
            int i = walking[turn];
            walkers[i] = walk_step(cells, l, walkers[i]);
            set_point(goals, i, walkers[i].at);
            walking[left] = i;
            left += walkers[i].left > 0;
        }
    }
}

// Walks the listed paths to their goals, and leaves there where they end.
NATIVE_PART void walk_paths(const uint *cells, carrier c, vec2 first, int *listed, int count,
                            points *goals) {
    if (has_wraps(c))
        walk_listed(cells, c.carried, first, listed, count, goals);
    else
        walk_listed(cells, without_wraps(c).carried, first, listed, count, goals);
}
