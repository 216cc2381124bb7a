#include "sim/probe/quantiser.h"

#include <stdlib.h>

#include "shaders/probe/kernels.h"

struct quantiser {
    device *device;
    arena *memory;
    buffer *peaks;
    buffer *step_size;
    buffer *elements;
};

static int cell_pairs(field_view view) {
    return (view.cells.columns + 1) / 2;
}

static size_t padded_row_length(field_view view) {
    return 2 * (size_t)cell_pairs(view) * (size_t)view.channel_count;
}

quantiser *quantiser_create(device *d, const kind *world_kind, const void *solver, fault *f) {
    size_t most_elements = 0;
    int most_rows = 0;
    for (size_t i = 0; i < world_kind->field_count; i++) {
        if (world_kind->fields[i].site != SITE_CELLS)
            continue;
        field_view view = world_kind->solver->image(solver, i).view;
        size_t elements = padded_row_length(view) * (size_t)view.cells.rows;
        most_elements = elements > most_elements ? elements : most_elements;
        most_rows = max(most_rows, view.cells.rows);
    }

    quantiser *q = allocate(1, sizeof *q);
    q->device = d;
    q->memory = arena_create(d);
    q->peaks = arena_buffer(q->memory, (size_t)most_rows, sizeof(float));
    q->step_size = arena_buffer(q->memory, 1, sizeof(float));
    q->elements = arena_buffer(q->memory, most_elements, sizeof(int16_t));
    if (arena_commit(q->memory, f))
        return q;
    quantiser_destroy(q);
    return NULL;
}

void quantiser_destroy(quantiser *q) {
    if (!q)
        return;
    arena_destroy(q->memory);
    free(q);
}

static void remove_padding(int16_t *elements, field_view view) {
    size_t length = (size_t)view.cells.columns * (size_t)view.channel_count;
    size_t padded = padded_row_length(view);
    for (size_t y = 1; y < (size_t)view.cells.rows && length < padded; y++)
        memmove(&elements[y * length], &elements[y * padded], length * sizeof *elements);
}

static quantise_params record_step(quantiser *q, field_image image, float finest_step, batch *b,
                                   float *step_size) {
    lattice l = image.view.cells;
    quantise_params params = {image.view, (l.rows + PEAK_ROWS - 1) / PEAK_ROWS, finest_step};
    RUN(b, probe_peak, l.columns, l.rows, &params, .values = image.values, .peaks = q->peaks);
    RUN(b, probe_scale, 1, 1, &params, .peaks = q->peaks, .step_size = q->step_size);
    batch_download(b, q->step_size, step_size, sizeof *step_size);
    return params;
}

bool quantiser_find_step(quantiser *q, field_image image, float finest_step, batch *b,
                         float *step_size, fault *f) {
    record_step(q, image, finest_step, b, step_size);
    return device_submit(q->device, &b, 1, f);
}

int16_t *quantiser_run(quantiser *q, field_image image, float finest_step, batch *b, double *scale,
                       fault *f) {
    lattice l = image.view.cells;
    size_t bytes = padded_row_length(image.view) * (size_t)l.rows * sizeof(int16_t);
    int16_t *elements = malloc(bytes);
    if (!elements) {
        fail(f, STATUS_RESOURCE_EXHAUSTED, "there is not enough memory for a frame");
        return NULL;
    }

    float step_size = 0;
    quantise_params params = record_step(q, image, finest_step, b, &step_size);
    RUN(b, probe_quantise, cell_pairs(image.view), l.rows, &params, .values = image.values,
        .step_size = q->step_size, .elements = q->elements);
    batch_download(b, q->elements, elements, bytes);
    if (!device_submit(q->device, &b, 1, f)) {
        free(elements);
        return NULL;
    }

    remove_padding(elements, image.view);
    *scale = step_size;
    return elements;
}
