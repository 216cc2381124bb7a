// shaders/grid/walk.h for some of a stretch's points, in teams that fill a vector.
#pragma once

#include "shaders/grid/walk.h"
#include "sim/grid/cpu/stretch.h"

enum {
    TEAM_SIZE = 8
};

typedef struct walker_team {
    _Alignas(32) float x[TEAM_SIZE];
    float y[TEAM_SIZE];
    float way_x[TEAM_SIZE];
    float way_y[TEAM_SIZE];
    float per_cell[TEAM_SIZE];
    float left[TEAM_SIZE];
    int column[TEAM_SIZE];
    int row[TEAM_SIZE];
    int clearance[TEAM_SIZE];
} walker_team;

NATIVE_PART walker member(const walker_team *t, int i) {
    return (walker){{t->x[i], t->y[i]}, {t->way_x[i], t->way_y[i]},
                    t->per_cell[i],     t->left[i],
                    t->column[i],       t->row[i],
                    t->clearance[i]};
}

NATIVE_PART void set_member(walker_team *t, int i, walker w) {
    t->x[i] = w.at.x;
    t->y[i] = w.at.y;
    t->way_x[i] = w.way.x;
    t->way_y[i] = w.way.y;
    t->per_cell[i] = w.per_cell;
    t->left[i] = w.left;
    t->column[i] = w.column;
    t->row[i] = w.row;
    t->clearance[i] = w.clearance;
}

NATIVE_PART vec2 path_origin(vec2 first, int i) {
    return vec2(first.x + to_float(i), first.y);
}

// Returns whether any has further to go.
NATIVE_PART bool step_team(const uint *cells, lattice l, walker_team *t) {
    vector_for (int i = 0; i < TEAM_SIZE; i++)
        set_member(t, i, walk_step(cells, l, member(t, i)));
    uint64_t lefts[TEAM_SIZE / 2];
    memcpy(lefts, t->left, sizeof lefts);
    return (lefts[0] | lefts[1] | lefts[2] | lefts[3]) != 0;
}

// Walks the listed paths to their goals, and leaves there where they end. The teams take turns, so
// that the processor need not wait for one step before it begins the next.
NATIVE_PART void walk_paths(const uint *cells, lattice l, vec2 first, int *listed, int count,
                            points *goals) {
    for (int i = count; i % TEAM_SIZE != 0; i++) {
        listed[i] = listed[count - 1];
        set_point(goals, i, point(goals, count - 1));
    }

    int team_count = (count + TEAM_SIZE - 1) / TEAM_SIZE;
    walker_team teams[STRETCH_LENGTH / TEAM_SIZE];
    int walking[STRETCH_LENGTH / TEAM_SIZE];
    for (int t = 0; t < team_count; t++) {
        vector_for (int i = 0; i < TEAM_SIZE; i++) {
            int path = t * TEAM_SIZE + i;
            set_member(&teams[t], i,
                       walk_start(cells, l, path_origin(first, listed[path]), point(goals, path)));
        }
        walking[t] = t;
    }

    for (int step = 0, left = team_count; step < MAX_WALK_STEPS && left > 0; step++) {
        int turns = left;
        left = 0;
        for (int turn = 0; turn < turns; turn++) {
            int t = walking[turn];
            walking[left] = t;
            left += step_team(cells, l, &teams[t]);
        }
    }

    for (int t = 0; t < team_count; t++) {
        memcpy(&goals->x[t * TEAM_SIZE], teams[t].x, sizeof teams[t].x);
        memcpy(&goals->y[t * TEAM_SIZE], teams[t].y, sizeof teams[t].y);
    }
}
