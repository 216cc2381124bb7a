#include "server/cluster/postings.h"

#include <stdlib.h>

#include "protocol/tree.h"

static const double glance_seconds = 0.02;
static const double poll_seconds = 0.5;

typedef struct duty {
    // Only for the thread.
    nats_name stream;
    entry entry;
    bool is_ours;
    uint64_t stored_after;

    // Under the monitor.
    uint64_t after;
    uint64_t position; // Of `text`, which waits if this is above `after`.
    byte_buffer text;

    byte_buffer lent;
} duty;

struct postings {
    lease *lease;
    jetstream js;
    monitor monitor;
    bool has_moved; // A receiver has taken something.
    size_t count;
    duty duties[];
};

postings *postings_create(lease *l) {
    const nats_cluster *nc = l->cluster;
    postings *p = allocate(1, sizeof *p + nc->webhook_count * sizeof(duty));
    *p = (postings){l, {.connection = nc->for_records}, .count = nc->webhook_count};
    monitor_init(&p->monitor);
    for (size_t i = 0; i < p->count; i++) {
        p->duties[i].stream = layout_name(WEBHOOK_STREAMS, nc->webhooks[i]);
        p->duties[i].entry.key = layout_name(WEBHOOK_KEYS, nc->webhooks[i]);
    }
    return p;
}

void postings_destroy(postings *p) {
    for (size_t i = 0; i < p->count; i++) {
        byte_buffer_clear(&p->duties[i].text);
        byte_buffer_clear(&p->duties[i].lent);
    }
    jetstream_clear(&p->js);
    monitor_clear(&p->monitor);
    free(p);
}

static bool store_place(postings *p, duty *d, uint64_t after) {
    json_t *value = json_pack("{s:s, s:I}", "node", p->lease->id, "after", (json_int_t)after);
    bool is_stored =
        entry_write(p->lease->cluster, &p->js, &d->entry, p->lease->id, value, &(fault){0});
    json_decref(value);
    if (is_stored)
        d->stored_after = after;
    return is_stored;
}

static void take_duty(postings *p, duty *d) {
    json_t *value;
    d->is_ours = entry_read_vacant(&p->js, &d->entry, p->lease->id, &value, &(fault){0}) &&
                 store_place(p, d, tree_get_count(value, "after"));
    json_decref(value);
    monitor_enter(&p->monitor);
    d->after = d->stored_after;
    monitor_leave(&p->monitor);
}

static void read_next(postings *p, duty *d, uint64_t after) {
    jetstream_call r = jetstream_call_next(d->stream.text, after);
    jetstream_ask(&p->js, &r, 1);
    if (r.outcome == OUTCOME_DONE) {
        monitor_enter(&p->monitor);
        d->position = r.sequence;
        d->text.length = 0;
        byte_buffer_append(&d->text, r.data.data, r.data.length);
        monitor_leave(&p->monitor);
        inbox_wake(&p->lease->cluster->inbox);
    }
    jetstream_call_clear(&r);
}

// The place is stored before the next is read, so a crash repeats one event at most.
static void advance(postings *p, duty *d) {
    monitor_enter(&p->monitor);
    uint64_t after = d->after;
    bool is_waiting = d->position > after;
    monitor_leave(&p->monitor);
    if (!d->is_ours || (after != d->stored_after && !store_place(p, d, after)))
        return;
    if (!is_waiting && !p->lease->is_over)
        read_next(p, d, after);
}

static bool await_move(postings *p) {
    monitor_enter(&p->monitor);
    if (!p->has_moved)
        monitor_wait(&p->monitor, monitor_now() + glance_seconds);
    bool has_moved = p->has_moved;
    p->has_moved = false;
    monitor_leave(&p->monitor);
    return has_moved;
}

void *postings_run(void *context) {
    postings *p = context;
    uint64_t last_event = 0;
    double poll_time = 0;
    while (p->count > 0 && !p->lease->is_over) {
        bool has_moved = await_move(p);
        uint64_t event = tail_position(p->lease->cluster->event_tail);
        bool is_due = monitor_now() >= poll_time && lease_read_standing(p->lease) == LEASE_HELD;
        for (duty *d = p->duties; d < p->duties + p->count && !p->lease->is_over; d++) {
            if (is_due && !d->is_ours)
                take_duty(p, d);
            if (is_due || has_moved || event != last_event)
                advance(p, d);
        }
        last_event = event;
        poll_time = is_due ? monitor_now() + poll_seconds : poll_time;
    }
    double deadline = monitor_now() + poll_seconds;
    for (size_t i = 0; i < p->count && monitor_now() < deadline; i++)
        advance(p, &p->duties[i]);
    return NULL;
}

bool postings_next(postings *p, size_t webhook, posting *next) {
    duty *d = &p->duties[webhook];
    monitor_enter(&p->monitor);
    bool is_waiting = d->position > d->after && lease_read_standing(p->lease) == LEASE_HELD;
    if (is_waiting) {
        d->lent.length = 0;
        byte_buffer_append(&d->lent, d->text.data, d->text.length);
        *next = (posting){d->after, d->position, d->lent.data, d->lent.length};
    }
    monitor_leave(&p->monitor);
    return is_waiting;
}

void postings_note_posted(postings *p, size_t webhook, uint64_t position) {
    duty *d = &p->duties[webhook];
    monitor_enter(&p->monitor);
    // A post may be answered after the tenure that sent it has ended.
    if (position > d->after && position <= d->position)
        d->after = position;
    p->has_moved = true;
    monitor_leave_changed(&p->monitor);
}
