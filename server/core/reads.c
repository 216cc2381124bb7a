#include "server/core/reads.h"

#include <stdlib.h>
#include <string.h>

#include "server/core/report.h"

_Static_assert((int)COMMAND_MAX_POINTS <= (int)SIM_MAX_SAMPLES, "one `sample` is one read");

typedef struct sample_job {
    job job;
    reply_slot reply;
    measure measure;
    size_t count;
    double (*points)[3];
    double *values;
} sample_job;

static bool run_sample(job *j, sim *s) {
    sample_job *read = (sample_job *)j;
    return sim_sample(s, read->measure, (const double(*)[3])read->points, read->count, read->values,
                      &j->fault);
}

static void finish_sample(job *j) {
    sample_job *read = (sample_job *)j;
    if (j->has_succeeded) {
        json_t *values = json_array();
        for (size_t i = 0; i < read->count; i++)
            json_array_append_new(values, report_number(read->values[i]));
        reply_succeed(read->reply, j->tick, json_pack("{s:o}", "values", values));
    } else {
        reply_fail(read->reply, &j->fault);
    }
    free(read->points);
    free(read->values);
}

void read_samples(world *w, const sample_args *args, reply_slot waiting) {
    size_t count = json_array_size(args->at);
    sample_job *read = allocate(1, sizeof *read);
    *read = (sample_job){
        .job = {.run = run_sample, .finish = finish_sample},
        .reply = waiting,
        .measure = args->measure,
        .count = count,
        .points = allocate(count, sizeof *read->points),
        .values = allocate(count, sizeof *read->values),
    };
    for (size_t i = 0; i < count; i++)
        sample_args_point(args, i, read->points[i]);
    world_submit(w, &read->job);
}

typedef struct field_job {
    job job;
    field_responder responder;
    const field *which;
    const field *positions; // To read as well, or NULL.
    size_t most;
    double tick_rate;
    field_values result;
} field_job;

void field_values_clear(field_values *read) {
    free(read->values);
    free(read->positions);
    read->values = read->positions = NULL;
}

static bool run_field(job *j, sim *s) {
    field_job *read = (field_job *)j;
    field_values *result = &read->result;
    result->values = read->which->site == SITE_CELLS
                         ? sim_read_field(s, read->which, &result->layout, &j->fault)
                         : sim_read_first(s, read->which, read->most, &result->layout, &j->fault);
    if (!result->values || !read->positions)
        return result->values != NULL;
    result->positions =
        sim_read_first(s, read->positions, read->most, &(field_shape){0}, &j->fault);
    if (!result->positions)
        field_values_clear(result);
    return result->positions != NULL;
}

static void finish_field(job *j) {
    field_job *read = (field_job *)j;
    read->result.epoch = j->epoch;
    read->result.tick = j->tick;
    read->result.time = (double)j->tick / read->tick_rate;
    read->responder.respond(read->responder.context, j->has_succeeded ? &read->result : NULL,
                            j->has_succeeded ? NULL : &j->fault);
}

void read_field(world *w, const field *which, size_t most, field_responder r) {
    field_job *read = allocate(1, sizeof *read);
    read->job = (job){.run = run_field, .finish = finish_field};
    read->responder = r;
    // The world may have been replaced by the time that the values come back.
    const scene *s = world_scene(w);
    read->tick_rate = s->tick_rate;
    read->which = which;
    read->most = most;
    if (which->site == SITE_PARTICLES && strcmp(which->name, "position") != 0)
        read->positions = scene_find_field(s, "position", &(fault){0});
    read->result = (field_values){
        .field = *which,
        .dimensions = s->dimensions,
        .size = {s->size[0], s->size[1], s->size[2]},
        .spacing = scene_resolution(s),
    };
    if (which->channels == 0)
        read->result.field.channels = s->dimensions;
    world_submit(w, &read->job);
}
