// Native kernels work on a stretch of a row at a time, in stages that hand each other arrays. So
// the arithmetic is in loops that vectorise, and what must be gathered is in loops that do no more.
#pragma once

#include "shaders/grid/ghosts/beside.h"
#include "sim/compute/native.h"

enum {
    STRETCH_LENGTH = 288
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

NATIVE_PART vec2 point(const points *all, int i) {
    return vec2(all->x[i], all->y[i]);
}

NATIVE_PART void set_point(points *all, int i, vec2 p) {
    all->x[i] = p.x;
    all->y[i] = p.y;
}

// Lists the marks that are not zero, which are few, and returns how many they are.
NATIVE_PART int list_marked(const int *marks, int length, int *listed) {
    enum {
        GLANCE = 16
    };
    int count = 0;
    for (int first = 0; first < length; first += GLANCE) {
        int end = min(first + GLANCE, length);
        int any = end < first + GLANCE;
        if (!any) {
            _Pragma("omp simd reduction(|:any)") for (int i = 0; i < GLANCE; i++) any |=
                marks[first + i];
        }
        for (int i = first; any && i < end; i++) {
            listed[count] = i;
            count += marks[i] != 0;
        }
    }
    return count;
}

// Once a row of faces is written: fills the ghosts beside it.
NATIVE_PART void mirror_row(const body *bodies, float *values, lattice l, int axis, int y) {
    int step = axis == 0 ? 1 : l.columns - 1;
    for (int x = 0; x < face_columns(l, axis) && ghost_side(l, axis, x, y) != 0; x += step)
        MIRROR_FACE(values, l, axis, x, y, values[face_index(l, axis, x, y)]);
}
