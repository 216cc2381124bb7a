// Reads samples and fields out of a sim.

#include <stdlib.h>

#include "sim/sim_parts.h"

bool sim_sample(sim *s, measure what, const double (*points)[3], size_t count, double *values,
                fault *f) {
    batch_clear(s->batch);
    probes_record_samples(s->probes, what, points, count, s->batch);
    if (!sim_submit(s, f))
        return false;
    probes_collect_samples(s->probes, points, count, values);
    return true;
}

field_image sim_develop(sim *s, const field *which, field_shape *layout) {
    size_t index = (size_t)(which - s->scene->kind->fields);
    batch_clear(s->batch);
    if (s->type->develop)
        s->type->develop(s->solver, index, s->batch);

    field_image image = s->type->image(s->solver, index);
    size_t rows = (size_t)image.view.cells.rows;
    size_t columns = (size_t)image.view.cells.columns;
    size_t channels = (size_t)which->channels;
    *layout = (field_shape){
        .rank = channels > 1 ? 3 : 2,
        .lengths = {rows, columns, channels},
        .count = rows * columns * channels,
    };
    return image;
}

static void gather(const float *stored, field_view view, float *values) {
    for (int y = 0; y < view.cells.rows; y++) {
        for (int x = 0; x < view.cells.columns; x++) {
            for (int c = 0; c < view.channel_count; c++)
                *values++ = VIEW_VALUE(stored, view, lattice_index(view.cells, x, y), c);
        }
    }
}

float *sim_read_first(sim *s, const field *which, size_t most, field_shape *layout, fault *f) {
    size_t index = (size_t)(which - s->scene->kind->fields);
    particle_field from = s->type->particles(s->solver, index);
    size_t count = most < (size_t)from.set.count ? most : (size_t)from.set.count;
    int channels = which->channels ? which->channels : s->scene->dimensions;
    *layout = (field_shape){
        .rank = channels > 1 ? 2 : 1,
        .lengths = {count, (size_t)channels},
        .count = count * (size_t)channels,
    };
    if (s->type->pick_first) {
        batch_clear(s->batch);
        s->type->pick_first(s->solver, index, (int)count, s->batch);
        if (!sim_submit(s, f))
            return NULL;
    }
    return particle_field_read(s->device, from, channels, count, f);
}

float *sim_read_field(sim *s, const field *which, field_shape *layout, fault *f) {
    if (which->site != SITE_CELLS)
        return sim_read_first(s, which, SIZE_MAX, layout, f);
    field_image image = sim_develop(s, which, layout);
    float *stored = sim_submit(s, f) ? buffer_copy_out(s->device, image.values, f) : NULL;
    if (!stored)
        return NULL;

    float *values = malloc(layout->count * sizeof *values);
    if (values)
        gather(stored, image.view, values);
    else
        fail(f, STATUS_RESOURCE_EXHAUSTED, "there is not enough memory to read `%s`", which->name);
    free(stored);
    return values;
}

quantiser *sim_quantiser(sim *s, fault *f) {
    if (!s->quantiser)
        s->quantiser = quantiser_create(s->device, s->scene->kind, s->solver, f);
    return s->quantiser;
}

int16_t *sim_quantise_field(sim *s, const field *which, field_shape *layout, double *scale,
                            fault *f) {
    if (!sim_quantiser(s, f))
        return NULL;
    field_image image = sim_develop(s, which, layout);
    return quantiser_run(s->quantiser, image, which->finest_step, s->batch, scale, f);
}
