// Runs a tick of many sims together. Each substep is a batch, or more if its solver asks.

#include <math.h>
#include <stdlib.h>

#include "sim/compute/backend.h"
#include "sim/sim_parts.h"

enum {
    TICKS_BETWEEN_TIMINGS = 64
};

static bool is_last_substep(const sim *s) {
    return s->substep + 1 == s->scene->substeps;
}

static bool may_finish_tick(const sim *s) {
    return is_last_substep(s) && (!s->type->may_finish || s->type->may_finish(s->solver));
}

// A stroke is an impulse, so the first substep takes all of a tick's share.
static void record_substep(sim *s) {
    stage_advance(&s->stage);
    s->type->step(s->solver, s->strokes.strokes, s->substep == 0 ? s->strokes.count : 0, s->batch);
    if (s->stage.has_changed)
        probes_note_motion(s->probes);
    stage_settle(&s->stage);
}

static void begin_tick(sim *s) {
    batch_clear(s->batch);
    if (s->edited) {
        stage_apply(&s->stage, s->edited);
        scene_destroy(s->scene);
        s->scene = s->edited;
        s->edited = NULL;
        sim_record_scene(s);
    }
    s->substep = 0;
    s->tick_items = 0;
    record_substep(s);
    stroke_queue_advance(&s->strokes);
}

// Once its batch has run. Returns false if it has recorded more work.
static bool finish_tick(sim *s) {
    if (batch_failure(s->batch)) {
        s->failure = *batch_failure(s->batch);
        s->report = (sim_report){.failure = &s->failure};
        return true;
    }

    bool is_finite;
    batch_clear(s->batch);
    if (!s->type->finish(s->solver, s->batch, &is_finite))
        return false;
    s->report.is_finite &= is_finite;
    if (is_last_substep(s)) {
        sim_collect(s);
        return true;
    }
    s->substep++;
    record_substep(s);
    return false;
}

// It uses up the list.
static bool step_together(sim **sims, size_t count, fault *f) {
    batch **batches = allocate(count, sizeof(batch *));
    for (size_t i = 0; i < count; i++)
        begin_tick(sims[i]);

    while (count > 0) {
        for (size_t i = 0; i < count; i++) {
            if (may_finish_tick(sims[i]))
                probes_record(sims[i]->probes, sims[i]->batch);
            batches[i] = sims[i]->batch;
            sims[i]->tick_items += batch_items(batches[i]);
        }
        if (!device_submit(sims[0]->device, batches, count, f))
            break;

        size_t unfinished = 0;
        for (size_t i = 0; i < count; i++) {
            if (!finish_tick(sims[i]))
                sims[unfinished++] = sims[i];
        }
        count = unfinished;
    }
    free((void *)batches);
    return count == 0;
}

// Alone, because runs that overlap cannot be timed apart.
static bool step_timed(sim *s, fault *f) {
    size_t count;
    device_start_profile(s->device);
    bool has_stepped = step_together((sim *[]){s}, 1, f);
    const pass_time *all = device_end_profile(s->device, &count);

    s->passes = reallocate(s->passes, count, sizeof *s->passes);
    s->report.passes = s->passes;
    s->report.pass_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (all[i].runs > 0)
            s->passes[s->report.pass_count++] = all[i];
    }
    s->ticks_until_timed = TICKS_BETWEEN_TIMINGS;
    return has_stepped;
}

// The one that is most overdue, so that timing never costs a tick more than one batch.
static sim *choose_timed(sim *const *sims, size_t count) {
    sim *chosen = NULL;
    for (size_t i = 0; i < count; i++) {
        sim *s = sims[i];
        if (s->report.failure || s->device->is_profiling || --s->ticks_until_timed > 0)
            continue;
        if (!chosen || s->ticks_until_timed < chosen->ticks_until_timed)
            chosen = s;
    }
    return chosen;
}

bool sim_step(sim *const *sims, size_t count, fault *f) {
    if (count == 0)
        return true;
    double start_ms = device_own_ms(sims[0]->device);
    sim *timed = choose_timed(sims, count);
    sim **others = allocate(count, sizeof(sim *));
    size_t other_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (sims[i] != timed && !sims[i]->report.failure)
            others[other_count++] = sims[i];
    }
    bool has_stepped = step_together(others, other_count, f) && (!timed || step_timed(timed, f));
    free((void *)others);

    double step_ms = device_own_ms(sims[0]->device) - start_ms;
    double all_items = 0;
    for (size_t i = 0; i < count; i++)
        all_items += sims[i]->tick_items;
    for (size_t i = 0; i < count; i++) {
        sims[i]->report.step_ms = step_ms;
        sims[i]->report.own_ms = step_ms * sims[i]->tick_items / fmax(all_items, 1);
        sim_drop_cameras(sims[i], true);
    }
    return has_stepped;
}
