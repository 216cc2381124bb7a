// The kernels that read a field on the device, so that little has to be read back.
#ifndef SHADERS_PROBE_KERNELS_H
#define SHADERS_PROBE_KERNELS_H

#include "shaders/common/figure.h"
#include "shaders/common/kernel.h"
#include "shaders/common/reduce.h"
#include "shaders/probe/view.h"

// What is read from a cell: one channel by its number, or one of these.
#define READ_SUM 3
#define READ_LENGTH 4
#define READ_CONSTANT 5

// What a patch finds. Beside it, it counts the fluid cells that it read.
#define FIND_SUM 0
#define FIND_COUNT_ABOVE 1
#define FIND_LARGEST 2
#define FIND_SMALLEST 3 // As the largest of the negated values.

#define NOTHING_FOUND vec4(0.0f, 0.0f, 0.0f, -3e38f)

#define MAX_ELEMENT 1023.0f
#define PEAK_ROWS 8

// Two signed 16-bit elements.
#define element_pair uint

// A piece of a probe that one workgroup measures.
STRUCT(probe_patch) {
    figure outline;
    window reach;
    int reading;
    int finding;
    int is_point; // Then it reads one value, interpolated at the centre of the figure.
    float threshold;
    float constant;
    float unused;
};

STRUCT(patch_params) {
    vec2 cell_size;
    field_view view;
    int first_patch;
    int has_rooms; // Then each cell counts by the share of it that is wet.
};

STRUCT(quantise_params) {
    field_view view;
    int peak_count;
    float finest_step;
};

// A row is a patch. Its result is the sum, the count, zero and the largest value.
#define probe_measure_BUFFERS(IN, OUT)                                                             \
    IN(0, float, values)                                                                           \
    IN(1, uint, cells) IN(2, probe_patch, patches) IN(3, float, pool) OUT(4, vec4, results)
KERNEL(probe_measure, patch_params, 1, 1)

// The largest magnitude in each few rows. Its width is the field's.
#define probe_peak_BUFFERS(IN, OUT) IN(0, float, values) OUT(1, float, peaks)
KERNEL(probe_peak, quantise_params, 1 << 20, PEAK_ROWS)

// The least power of two that is a large enough step for those peaks.
#define probe_scale_BUFFERS(IN, OUT) IN(0, float, peaks) OUT(1, float, step_size)
KERNEL(probe_scale, quantise_params, 1, 1)

// Rounds each value to a count of steps. An item is two cells; rows are padded to an even length.
#define probe_quantise_BUFFERS(IN, OUT)                                                            \
    IN(0, float, values) IN(1, float, step_size) OUT(2, element_pair, elements)
KERNEL(probe_quantise, quantise_params, 32, 8)

FORMULA float step_for_peak(float peak, float finest_step) {
    float size = finest_step;
    for (int i = 0; i < 128 && size * MAX_ELEMENT < peak; i++)
        size *= 2.0f;
    return size;
}

FORMULA int quantise(float value, float per_step) {
    float steps = clamp(value * per_step, -MAX_ELEMENT, MAX_ELEMENT);
    return to_int(steps + (steps < 0.0f ? -0.5f : 0.5f));
}

#endif
