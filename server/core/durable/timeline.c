#include "server/core/durable/timeline.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/core/durable/files.h"
#include "server/core/durable/snapshot.h"
#include "server/core/hub_private.h"

enum {
    JOURNAL_BYTES_PER_RECORD = 256 // What the limit in bytes allows each, on average.
};

// How much of the device's time a recovery may have to spend again. A world that has come to rest
// is written sooner, since it will not be written again.
static const double running_work_ms = 20e3;
static const double resting_work_ms = 2e3;
static const double retry_seconds = 5;

static mark *newest_of(timeline *t) {
    return &t->marks[t->count - 1];
}

// Keeping

static void drop_mark(world *w, size_t index) {
    timeline *t = &w->timeline;
    checkpoint_destroy(t->marks[index].state);
    files_discard(w->hub, w->name, t->marks[index].file);
    t->count--;
    memmove(&t->marks[index], &t->marks[index + 1], (t->count - index) * sizeof(mark));
}

void timeline_begin(world *w, checkpoint *start, uint64_t file) {
    timeline *t = &w->timeline;
    while (t->count > 0)
        drop_mark(w, 0);
    journal_clear(&w->journal);
    clerk_trim(w->hub, w->name, LOG_JOURNAL, UINT64_MAX);
    clerk_trim(w->hub, w->name, LOG_PROBES, UINT64_MAX);
    *t = (timeline){
        .marks = {{start, start->tick, start->seq, w->journal.last_number, file}},
        .count = 1,
        .is_marking = t->is_marking,
    };
    w->base = start;
    dossier_touch(w);
}

void timeline_discard_files(world *w) {
    for (size_t i = 0; i < w->timeline.count; i++)
        files_discard(w->hub, w->name, w->timeline.marks[i].file);
}

void timeline_clear(timeline *t) {
    for (size_t i = 0; i < t->count; i++)
        checkpoint_destroy(t->marks[i].state);
    *t = (timeline){0};
}

// The share of its limit that the journal's last `count` records take, if they are of usual size.
static double journal_share(const world *w, size_t count) {
    const journal *j = &w->journal;
    double weight =
        fmax(1, (double)j->bytes / JOURNAL_BYTES_PER_RECORD / fmax(1, (double)j->count));
    return weight * (double)count / (double)w->hub->options.limits.journal_records;
}

bool timeline_check_journal(const world *w, fault *f) {
    return journal_share(w, w->journal.count) < 2 ||
           fail(f, STATUS_RESOURCE_EXHAUSTED, "too many commands wait for the world's next tick");
}

static double seconds_between(const world *w, uint64_t earlier_tick, uint64_t later_tick) {
    return (double)(later_tick - earlier_tick) / world_scene(w)->tick_rate;
}

static bool should_move_base(world *w, const mark *next) {
    uint64_t newest_tick = newest_of(&w->timeline)->tick;
    return w->timeline.must_rebase || journal_share(w, w->journal.count) >= 1 ||
           seconds_between(w, next->tick, newest_tick) >= w->hub->options.limits.history_seconds;
}

static void retain(world *w) {
    timeline *t = &w->timeline;
    size_t base = t->marks[0].state ? 0 : 1;
    for (; base + 1 < t->count && should_move_base(w, &t->marks[base + 1]); base++) {
        checkpoint_destroy(t->marks[base].state);
        t->marks[base].state = NULL;
        journal_drop_through(&w->journal, t->marks[base + 1].tick);
    }
    w->base = t->marks[base].state;
    while (t->count > 2 && !t->marks[0].state)
        drop_mark(w, 0);
    if (t->count > TIMELINE_MAX_MARKS)
        drop_mark(w, t->count - 2);
    clerk_trim(w->hub, w->name, LOG_JOURNAL, t->marks[0].last_command);
}

static void add_mark(world *w, checkpoint *taken, uint64_t file) {
    timeline *t = &w->timeline;
    dossier_add_readings(w, newest_of(t)->tick + 1, taken->tick);
    t->marks[t->count++] = (mark){
        .state = taken,
        .tick = taken->tick,
        .seq = taken->seq,
        .last_command = journal_number_at(&w->journal, taken->tick),
        .file = file,
    };
    retain(w);
    t->must_rebase = t->wants_mark = false;
    dossier_touch(w);
}

const mark *timeline_find(const timeline *t, uint64_t tick) {
    for (size_t i = t->count; i-- > 0;)
        if (t->marks[i].state && t->marks[i].tick <= tick)
            return &t->marks[i];
    return NULL;
}

// Taking

typedef struct marking {
    world *world;
    uint64_t epoch;
    double work_ms;
    checkpoint *taken;
} marking;

static void finish_marking(void *context, uint64_t file, const fault *f) {
    marking *m = context;
    world *w = m->world;
    bool is_current = m->epoch == w->epoch && !w->is_closed;
    if (is_current && !f) {
        w->timeline.work_ms -= m->work_ms;
        add_mark(w, m->taken, file);
    } else {
        files_discard(w->hub, w->name, file);
        checkpoint_destroy(m->taken);
    }
    if (is_current && f)
        w->timeline.retry_time = w->hub->is_closing ? INFINITY : hub_now(w->hub) + retry_seconds;
    w->timeline.is_marking = false;
    w->hub->marking_count--;
    world_release(w);
    free(m);
}

static void write_mark(void *context, checkpoint *taken, const fault *f) {
    marking *m = context;
    m->taken = taken;
    if (taken) {
        files_write(m->world->hub, m->world->name, taken, finish_marking, m);
        return;
    }
    if (f->status != STATUS_CONFLICT)
        hub_log(m->world->hub, LOG_WARNING, "world %s has no new checkpoint: %s", m->world->name,
                f->message);
    finish_marking(m, 0, f);
}

// One is taken at half of the journal's limit, so that the base has somewhere to move to.
static bool is_journal_pressing(world *w) {
    const mark *newest = newest_of(&w->timeline);
    uint64_t applied = journal_number_at(&w->journal, state_next_tick(&w->state) - 1);
    return applied > newest->last_command &&
           (journal_share(w, applied - newest->last_command) >= 0.5 ||
            journal_share(w, w->journal.count) >= 1);
}

static bool is_time_for_mark(world *w) {
    timeline *t = &w->timeline;
    const hub *h = w->hub;
    bool is_resting = isnan(w->pace.window_start);
    double seconds = seconds_between(w, newest_of(t)->tick, state_next_tick(&w->state) - 1);
    // Recovery on another device needs the events since, and only so many are stored.
    return h->is_closing || t->wants_mark || seconds >= h->options.limits.checkpoint_seconds ||
           t->work_ms >= (is_resting ? resting_work_ms : running_work_ms) ||
           w->last_seq - newest_of(t)->seq >= w->events.max_count;
}

// Worlds take turns, so that their copies neither pile up in memory nor fall into one tick.
static bool is_due(world *w) {
    timeline *t = &w->timeline;
    if (w->stopped.status != STATUS_OK || w->hub->outage.stage != OUTAGE_NONE ||
        w->hub->clerk.failure.status != STATUS_OK)
        return false;
    bool has_turn = w->hub->marking_count == 0;
    if (state_next_tick(&w->state) - 1 == newest_of(t)->tick)
        return has_turn && t->must_rebase;
    return is_journal_pressing(w) || (has_turn && (t->must_rebase || is_time_for_mark(w)));
}

void timeline_advance(world *w, double now, double *next) {
    timeline *t = &w->timeline;
    if (t->is_marking || !is_due(w))
        return;
    if (now < t->retry_time) {
        *next = fmin(*next, t->retry_time);
        return;
    }
    marking *m = allocate(1, sizeof *m);
    *m = (marking){.world = w, .epoch = w->epoch, .work_ms = t->work_ms};
    t->is_marking = true;
    w->hub->marking_count++;
    world_hold(w);
    snapshot_take(w, write_mark, m);
}

// As a document

json_t *timeline_describe(const timeline *t) {
    json_t *described = json_array();
    for (const mark *m = t->marks; m < t->marks + t->count; m++)
        json_array_append_new(described,
                              json_pack("{s:I, s:I, s:I, s:I, s:o*}", "tick", (json_int_t)m->tick,
                                        "seq", (json_int_t)m->seq, "last_command",
                                        (json_int_t)m->last_command, "file", (json_int_t)m->file,
                                        "spare", m->state ? NULL : json_true()));
    return described;
}

timeline timeline_read(const json_t *described) {
    timeline t = {0};
    for (; t.count < json_array_size(described) && t.count < TIMELINE_MAX_MARKS; t.count++) {
        const json_t *m = json_array_get(described, t.count);
        t.marks[t.count] = (mark){
            .tick = tree_get_count(m, "tick"),
            .seq = tree_get_count(m, "seq"),
            .last_command = tree_get_count(m, "last_command"),
            .file = tree_get_count(m, "file"),
        };
    }
    return t;
}
