// A sim's life.

#include <stdlib.h>

#include "sim/compute/backend.h"
#include "sim/sim_parts.h"

extern const kernel_table all_kernels;

device *device_open(const device_options *options, fault *f) {
    return device_open_with(options, &all_kernels, f);
}

bool sim_submit(sim *s, fault *f) {
    if (!batch_failure(s->batch))
        return device_submit(s->device, &s->batch, 1, f);
    *f = *batch_failure(s->batch);
    return false;
}

void sim_record_scene(sim *s) {
    s->type->apply(s->solver, s->batch);
    probes_apply(s->probes, s->batch);
}

void sim_collect(sim *s) {
    s->report.probes = probes_collect(s->probes, &s->report.probe_count);
    s->report.poses = stage_list_poses(&s->stage, &s->report.pose_count);
    if (s->type->list_notes)
        s->report.notes = s->type->list_notes(s->solver, &s->report.note_count);
    s->report.stats = s->type->list_stats(s->solver);
}

bool sim_start(sim *s, fault *f) {
    batch_clear(s->batch);
    sim_record_scene(s);
    s->type->start(s->solver, s->batch);
    probes_record(s->probes, s->batch);
    stage_settle(&s->stage);
    if (!sim_submit(s, f))
        return false;
    if (s->type->finish_start)
        s->type->finish_start(s->solver);
    sim_collect(s);
    return true;
}

sim *sim_create(device *d, const scene *description, fault *f) {
    sim *s = allocate(1, sizeof *s);
    s->device = d;
    s->memory = arena_create(d);
    s->batch = batch_create();
    s->scene = scene_copy(description);
    stage_apply(&s->stage, s->scene);
    s->type = description->kind->solver;
    s->solver = s->type->create(&s->stage, s->memory);
    s->probes = probes_create(&s->stage, s->solver, s->memory);
    s->report.is_finite = true;

    if (arena_commit(s->memory, f) && sim_start(s, f))
        return s;
    sim_destroy(s);
    return NULL;
}

void sim_destroy(sim *s) {
    if (!s)
        return;
    shell_finder_destroy(s->shell_finder);
    sim_drop_cameras(s, false);
    quantiser_destroy(s->quantiser);
    probes_destroy(s->probes);
    stroke_queue_clear(&s->strokes);
    s->type->destroy(s->solver);
    free(s->passes);
    stage_clear(&s->stage);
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

const sim_report *sim_last_report(const sim *s) {
    return &s->report;
}
