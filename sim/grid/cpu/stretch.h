// Native kernels work on a stretch of a row at a time, in stages that hand each other arrays. So
// the arithmetic is in loops that vectorise, and what must be gathered is in loops that do no more.
#pragma once

#include "shaders/grid/ghosts/beside.h"
#include "sim/compute/native.h"

enum {
    STRETCH_LENGTH = 288,
    LINE_WORDS = 16, // Of a cache.
    // Rows ahead: for what is read in place, and for what is read at the ends of paths.
    NEAR_AHEAD = 2,
    FAR_AHEAD = 12,
};

typedef struct stretch {
    int x;
    int y;
    int length;
} stretch;

// A vector for each point of a stretch.
typedef struct points {
    _Alignas(64) float x[STRETCH_LENGTH];
    float y[STRETCH_LENGTH];
} points;

NATIVE_PART stretch stretch_at(int x, int y, int width) {
    return (stretch){x, y, min(width - x, (int)STRETCH_LENGTH)};
}

// A stage reads or writes a row in one short burst, which the processor cannot foresee. This asks
// for the words that lie some rows above those of a stretch.
NATIVE_PART void fetch_ahead(const void *words, lattice l, int axis, stretch s, int rows) {
    const uint *first = (const uint *)words + face_index(l, axis, s.x, min(s.y + rows, l.rows));
    for (int i = 0; i < s.length; i += LINE_WORDS)
        __builtin_prefetch(&first[i]);
}

NATIVE_PART vec2 point(const points *all, int i) {
    return vec2(all->x[i], all->y[i]);
}

NATIVE_PART void set_point(points *all, int i, vec2 p) {
    all->x[i] = p.x;
    all->y[i] = p.y;
}

// Lists the marks, which are 1 in a few places and else 0, and returns how many they are.
NATIVE_PART int list_marked(const int *marks, int length, int *listed) {
    enum {
        GLANCE = 32
    };
    int count = 0;
    int first = 0;
    for (; first + GLANCE <= length; first += GLANCE) {
        uint bits = 0;
#pragma omp simd reduction(| : bits)
        for (int i = 0; i < GLANCE; i++)
            bits |= (uint)marks[first + i] << i;
        for (; bits != 0; bits &= bits - 1)
            listed[count++] = first + __builtin_ctz(bits);
    }
    for (int i = first; i < length; i++) {
        listed[count] = i;
        count += marks[i];
    }
    return count;
}

// Once a row of faces is written: fills the ghosts beside it.
NATIVE_PART void mirror_row(const body *bodies, float *values, lattice l, int axis, int y) {
    int step = axis == 0 ? 1 : l.columns - 1;
    for (int x = 0; x < face_columns(l, axis) && ghost_side(l, axis, x, y) != 0; x += step)
        MIRROR_FACE(values, l, axis, x, y, values[face_index(l, axis, x, y)]);
}
