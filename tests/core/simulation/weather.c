#include "tests/core/simulation/weather.h"

#include <math.h>
#include <stdlib.h>

double weather_draw(weather *w) {
    return erand48(w->random_state);
}

size_t weather_pick(weather *w, size_t count) {
    return (size_t)(weather_draw(w) * (double)count);
}

bool weather_chance(weather *w, double chance) {
    return weather_draw(w) < chance;
}

// The device

static bool submit_batches(device *d, batch *const *batches, size_t count, fault *f) {
    weather *w = (weather *)d->ops;
    if (w->submissions_left == 0)
        return fail(f, STATUS_UNAVAILABLE, "the device was lost");
    w->submissions_left -= w->submissions_left > 0;
    return w->real_ops->submit(d, batches, count, f);
}

static void take_over_device(weather *w) {
    w->real_ops = w->rig->device->ops;
    w->faulty_ops = *w->real_ops;
    w->faulty_ops.submit = submit_batches;
    w->rig->device->ops = &w->faulty_ops;
    w->submissions_left = -1;
}

static device *reopen_device(void *context, fault *f) {
    rig *r = context;
    device_close(r->device);
    r->device = device_open(&(device_options){.backend = BACKEND_CPU, .threads = 1}, f);
    take_over_device(r->more.executor.context);
    return r->device;
}

// A tick's cost decides how urgent its world is, so it cannot be left to the real clock.
bool __real_sim_step(sim *const *sims, size_t count, fault *f);
bool __wrap_sim_step(sim *const *sims, size_t count, fault *f);

static unsigned step_count;

bool __wrap_sim_step(sim *const *sims, size_t count, fault *f) {
    bool has_stepped = __real_sim_step(sims, count, f);
    step_count++;
    for (size_t i = 0; i < count; i++) {
        sim_report *report = (sim_report *)sim_last_report(sims[i]);
        report->own_ms = report->step_ms = 1 << (step_count / 10 + i) * 3 % 5;
    }
    return has_stepped;
}

// Tasks

// Urgent tasks overtake others before those start, and never in the middle.
static void give_way(void *context) {
    (void)context;
}

static void submit_task(void *context, lane where, task *t) {
    weather *w = context;
    task_queue_push(w->is_calm ? &w->rig->tasks : &w->lanes[where].waiting, t);
    w->lanes[where].count += !w->is_calm;
}

static task *take_first(task_queue *queue) {
    task *t = queue->first;
    if (t)
        queue->first = t->next;
    return t;
}

// In the pool any may go first, and elsewhere one that is more urgent than all before it.
static task *take_any(weather *w, lane where) {
    task_queue *waiting = &w->lanes[where].waiting;
    task *chosen = waiting->first;
    int urgency = 0;
    for (task *t = chosen; t; t = t->next) {
        if ((where == LANE_POOL || t->urgency > urgency) && weather_chance(w, 0.5))
            chosen = t;
        urgency = t->urgency > urgency ? t->urgency : urgency;
    }
    task_queue rest = {0};
    for (task *t; (t = take_first(waiting));)
        if (t != chosen)
            task_queue_push(&rest, t);
    *waiting = rest;
    return chosen;
}

static void heal_disk(weather *w) {
    fake_store *s = vault_store(w->rig);
    s->refuses_commits = s->refuses_blobs = s->disowns_commits = false;
}

bool weather_work(weather *w) {
    if (w->rig->now >= w->disk_fails_until)
        heal_disk(w);
    lane where = (lane)weather_pick(w, COUNT_OF(w->lanes));
    fake_lane *l = &w->lanes[where];
    if (l->done.first && weather_chance(w, 0.7)) {
        task *t = take_first(&l->done);
        l->count--;
        t->finish(t);
        return true;
    }
    task *t = w->rig->now < l->stalled_until ? NULL : take_any(w, where);
    if (t) {
        t->run(t);
        task_queue_push(&l->done, t);
    }
    return false;
}

void weather_worsen(weather *w) {
    rig *r = w->rig;
    // Mostly a few ticks, and now and then past each of the clerk's deadlines.
    double until = r->now + 0.02 + 6 * pow(weather_draw(w), 12);
    fake_store *s = vault_store(r);
    bool *disk_faults[] = {&s->refuses_commits, &s->refuses_blobs, &s->disowns_commits};
    if (weather_chance(w, 0.9)) {
        w->lanes[weather_pick(w, COUNT_OF(w->lanes))].stalled_until = until;
    } else if (weather_chance(w, 0.7)) {
        *disk_faults[weather_pick(w, COUNT_OF(disk_faults))] = true;
        w->disk_fails_until = until;
    } else if (!r->hub->is_opening && r->hub->outage.stage == OUTAGE_NONE &&
               w->submissions_left < 0) {
        w->submissions_left = (int)weather_pick(w, 8);
    }
}

void weather_calm(weather *w) {
    for (fake_lane *l = w->lanes; l < w->lanes + COUNT_OF(w->lanes); l++)
        for (task *t; (t = take_first(&l->done));)
            t->finish(t);
    for (fake_lane *l = w->lanes; l < w->lanes + COUNT_OF(w->lanes); l++) {
        for (task *t; (t = take_first(&l->waiting));)
            task_queue_push(&w->rig->tasks, t);
        *l = (fake_lane){0};
    }
    w->is_calm = true;
    w->submissions_left = -1;
    heal_disk(w);
}

void weather_start(weather *w, rig *r, unsigned seed) {
    *w = (weather){.rig = r, .random_state = {0x330e, seed & 0xffff, seed >> 16}, .is_calm = true};
    take_over_device(w);
    r->more.executor = (executor){submit_task, w, give_way};
    step_count = 0;
    r->more.reopen_device = reopen_device;
}
