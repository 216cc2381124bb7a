// A sim's life and its ticks.

#include <stdlib.h>

#include "sim/compute/backend.h"
#include "sim/compute/clock.h"
#include "sim/sim_parts.h"

extern const kernel_table all_kernels;

device *device_open(const device_options *options, fault *f) {
    return device_open_with(options, &all_kernels, f);
}

static void apply_scene(sim *s) {
    s->type->apply(s->solver, s->scene, s->batch);
    probes_apply(s->probes, s->scene, s->batch);
}

static void collect_probes(sim *s) {
    s->report.probes = probes_collect(s->probes, &s->report.probe_count);
}

// Adds to what the batch already holds.
static bool measure_now(sim *s, fault *f) {
    probes_record(s->probes, s->batch);
    if (!device_submit(s->device, &s->batch, 1, f))
        return false;
    collect_probes(s);
    return true;
}

bool sim_refresh_report(sim *s, fault *f) {
    batch_clear(s->batch);
    return measure_now(s, f);
}

sim *sim_create(device *d, const scene *description, fault *f) {
    sim *s = allocate(1, sizeof *s);
    s->device = d;
    s->memory = arena_create(d);
    s->batch = batch_create();
    s->scene = scene_copy(description);
    s->type = description->kind->solver;
    s->solver = s->type->create(s->scene, s->memory);
    s->probes = probes_create(description->kind, s->solver, s->memory);
    s->report.is_finite = true;

    if (arena_commit(s->memory, f)) {
        apply_scene(s);
        if (measure_now(s, f))
            return s;
    }
    sim_destroy(s);
    return NULL;
}

void sim_destroy(sim *s) {
    if (!s)
        return;
    quantiser_destroy(s->quantiser);
    probes_destroy(s->probes);
    stroke_queue_clear(&s->strokes);
    s->type->destroy(s->solver);
    scene_destroy(s->edited);
    scene_destroy(s->scene);
    batch_destroy(s->batch);
    arena_destroy(s->memory);
    free(s);
}

void sim_set_scene(sim *s, scene *edited) {
    scene_destroy(s->edited);
    s->edited = edited;
}

void sim_add_stroke(sim *s, const stroke *added) {
    stroke_queue_add(&s->strokes, added, s->scene->tick_rate);
}

static void record_tick(sim *s) {
    batch_clear(s->batch);
    if (s->edited) {
        scene_destroy(s->scene);
        s->scene = s->edited;
        s->edited = NULL;
        apply_scene(s);
    }
    s->type->step(s->solver, s->strokes.strokes, s->strokes.count, s->batch);
    probes_record(s->probes, s->batch);
    stroke_queue_advance(&s->strokes);
}

// Returns false if it had to record more work.
static bool finish_tick(sim *s) {
    batch_clear(s->batch);
    if (!s->type->finish(s->solver, s->batch, &s->report)) {
        probes_record(s->probes, s->batch);
        return false;
    }
    collect_probes(s);
    return true;
}

bool sim_step(sim *const *sims, size_t count, fault *f) {
    double start_ms = clock_ms();
    sim **unfinished = allocate(count, sizeof(sim *));
    batch **batches = allocate(count, sizeof(batch *));
    for (size_t i = 0; i < count; i++) {
        record_tick(sims[i]);
        unfinished[i] = sims[i];
        batches[i] = sims[i]->batch;
    }

    size_t left = count;
    while (left > 0 && device_submit(sims[0]->device, batches, left, f)) {
        size_t submitted = left;
        left = 0;
        for (size_t i = 0; i < submitted; i++) {
            if (!finish_tick(unfinished[i])) {
                unfinished[left] = unfinished[i];
                batches[left++] = batches[i];
            }
        }
    }
    free((void *)batches);
    free((void *)unfinished);

    double step_ms = clock_ms() - start_ms;
    for (size_t i = 0; i < count; i++)
        sims[i]->report.step_ms = step_ms;
    return left == 0;
}

const sim_report *sim_last_report(const sim *s) {
    return &s->report;
}
