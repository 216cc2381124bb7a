#include "sim/textbook/textbook.h"

#include <stdlib.h>

#include "shaders/textbook/kernels.h"
#include "shaders/textbook/passes.h"
#include "sim/compute/compute.h"

_Static_assert(TEXTBOOK_DABS == TEXTBOOK_STIRRERS, "a dab for each stirrer");

enum {
    JACOBI_SWEEPS = 20
};

struct textbook {
    device *device;
    arena *memory;
    batch *batch;
    buffer *front;
    buffer *back;
    textbook_params params;
};

textbook *textbook_create(device *d, int side, fault *f) {
    textbook *t = allocate(1, sizeof *t);
    t->device = d;
    t->memory = arena_create(d);
    arena_expect_full_use(t->memory);
    t->batch = batch_create();
    t->front = arena_buffer(t->memory, (size_t)side * (size_t)side, sizeof(vec4));
    t->back = arena_buffer(t->memory, (size_t)side * (size_t)side, sizeof(vec4));
    t->params = (textbook_params){.side = side, .viscosity = 0.001f};
    if (arena_commit(t->memory, f))
        return t;
    textbook_destroy(t);
    return NULL;
}

void textbook_destroy(textbook *t) {
    if (!t)
        return;
    batch_destroy(t->batch);
    arena_destroy(t->memory);
    free(t);
}

// Every pass has the same parameters and buffers.
static void record_pass(textbook *t, const kernel *pass) {
    textbook_force_buffers buffers = {.source = t->front, .target = t->back};
    batch_run(t->batch, pass, t->params.side, t->params.side, &t->params, &buffers);
    t->front = buffers.target;
    t->back = buffers.source;
}

static void record_motion(textbook *t, const textbook_input *input) {
    double side = t->params.side;
    double per_tick = side / TEXTBOOK_TICK_RATE;
    for (int i = 0; i < TEXTBOOK_DABS; i++)
        t->params.dabs[i] =
            vec4(input->at[i][0] * side, input->at[i][1] * side, input->velocity[i][0] * per_tick,
                 input->velocity[i][1] * per_tick);
    t->params.radius = input->radius * side;
    t->params.keep = exp(-input->decay / TEXTBOOK_TICK_RATE);

    record_pass(t, &textbook_force_kernel);
    record_pass(t, &textbook_advect_kernel);
    record_pass(t, &textbook_diffuse_kernel);
}

static void record_projection(textbook *t) {
    for (int i = 0; i < JACOBI_SWEEPS; i++)
        record_pass(t, &textbook_jacobi_kernel);
    record_pass(t, &textbook_project_kernel);
    record_pass(t, &textbook_dye_kernel);
}

static bool submit(textbook *t, fault *f) {
    bool is_done = device_submit(t->device, &t->batch, 1, f);
    batch_clear(t->batch);
    return is_done;
}

bool textbook_step(textbook *t, const textbook_input *input, fault *f) {
    record_motion(t, input);
    record_projection(t);
    return submit(t, f);
}

static bool submit_and_measure(textbook *t, double *divergence, fault *f) {
    vec4 *cells = submit(t, f) ? buffer_copy_out(t->device, t->front, f) : NULL;
    if (!cells)
        return false;
    double sum = 0;
    for (int y = 0; y < t->params.side; y++) {
        for (int x = 0; x < t->params.side; x++)
            sum += pow(divergence_of(around(cells, t->params.side, x, y)), 2);
    }
    free(cells);
    *divergence = sqrt(sum);
    return true;
}

bool textbook_measure_step(textbook *t, const textbook_input *input, double *residual, fault *f) {
    double before = 0;
    double after = 0;
    record_motion(t, input);
    if (!submit_and_measure(t, &before, f))
        return false;
    record_projection(t);
    if (!submit_and_measure(t, &after, f))
        return false;
    *residual = after / before;
    return true;
}
