#include "server/cluster/tail.h"

#include <stdlib.h>

#include "protocol/tree.h"
#include "server/cluster/monitor.h"

enum {
    MAX_WINDOW = 64,
    POLLS_PER_CHECK = 4,
    CHECKS_TO_BREAK = 5, // A server that has just started may be behind for a moment.
};

static const double poll_seconds = 0.25;
static const double urgent_seconds = 0.25;

struct tail {
    const char *stream;
    tail_reader reader;
    jetstream js;
    pthread_t thread;
    atomic_bool is_stopped;
    double current_time; // All that was stored by then has been handed on.
    double rereading_time;
    uint64_t quiet_position;
    int quiet_polls;
    atomic_int failed_checks; // In a row.

    monitor monitor;
    uint64_t position;
    bool is_behind;  // There is news that it could not take.
    bool is_stalled; // Urgent news has waited in vain since it last caught up.
};

uint64_t tail_position(tail *t) {
    monitor_enter(&t->monitor);
    uint64_t position = t->position;
    monitor_leave(&t->monitor);
    return position;
}

static void take(tail *t, const jetstream_call *r) {
    const char *subject = jetstream_call_found_subject(r);
    monitor_enter(&t->monitor);
    if (subject && r->sequence > t->position) {
        t->position = r->sequence;
        t->reader.take(t->reader.context, r->sequence, subject, r->data.data, r->data.length);
    }
    monitor_leave_changed(&t->monitor);
}

// It asks for more at a time for as long as the stream has no holes.
static bool read_to_end(tail *t) {
    jetstream_call window[MAX_WINDOW];
    outcome last = OUTCOME_DONE;
    for (size_t count = 1; last == OUTCOME_DONE && !t->is_stopped;) {
        uint64_t after = tail_position(t);
        for (size_t i = 0; i < count; i++)
            window[i] = jetstream_call_next(t->stream, after + i);
        jetstream_ask(&t->js, window, count);
        bool is_dense = window[count - 1].sequence == after + count;
        for (size_t i = 0; i < count; i++) {
            if (last == OUTCOME_DONE && (last = window[i].outcome) == OUTCOME_DONE)
                take(t, &window[i]);
            jetstream_call_clear(&window[i]);
        }
        count = !is_dense ? 1 : count < MAX_WINDOW ? 2 * count : count;
    }
    return last == OUTCOME_ABSENT;
}

static bool catch_up(tail *t) {
    double start_time = monitor_now();
    if (!read_to_end(t))
        return false;
    monitor_enter(&t->monitor);
    t->is_stalled = false;
    if (t->reader.forget && monitor_now() > t->current_time + TAIL_ABSENCE_SECONDS) {
        t->position = 0;
        t->rereading_time = monitor_now();
        t->is_behind = true;
    } else if (t->reader.forget && t->rereading_time > 0) {
        t->reader.forget(t->reader.context, t->rereading_time);
        t->rereading_time = 0;
    }
    t->current_time = start_time;
    monitor_leave(&t->monitor);
    return true;
}

bool tail_is_broken(const tail *t) {
    return t->failed_checks >= CHECKS_TO_BREAK;
}

// A stream that has gone back looks like one in which nothing happens.
static void check_if_quiet(tail *t) {
    uint64_t position = tail_position(t);
    if (position != t->quiet_position)
        t->failed_checks = t->quiet_polls = 0;
    t->quiet_position = position;
    if (++t->quiet_polls < POLLS_PER_CHECK)
        return;
    t->quiet_polls = 0;
    jetstream_call r = jetstream_call_stream("INFO", t->stream, "{}");
    jetstream_ask(&t->js, &r, 1);
    uint64_t last = tree_get_count(json_object_get(r.answer, "state"), "last_seq");
    if (r.error_code == JSStreamNotFoundErr || jetstream_call_is_from_leader(&r))
        t->failed_checks = last < position ? t->failed_checks + 1 : 0;
    jetstream_call_clear(&r);
}

static void *follow(void *context) {
    tail *t = context;
    while (!t->is_stopped) {
        double poll_time = monitor_now() + poll_seconds;
        monitor_enter(&t->monitor);
        while (!t->is_behind && !t->is_stopped && monitor_wait(&t->monitor, poll_time)) {
        }
        t->is_behind = false;
        monitor_leave(&t->monitor);
        catch_up(t);
        if (!t->is_stopped && !tail_is_broken(t))
            check_if_quiet(t);
    }
    return NULL;
}

static void release(tail *t) {
    jetstream_clear(&t->js);
    monitor_clear(&t->monitor);
    free(t);
}

tail *tail_open(natsConnection *c, const char *stream, tail_reader reader, double deadline,
                fault *f) {
    tail *t = allocate(1, sizeof *t);
    *t = (tail){stream, reader, {c, .deadline = deadline}, .current_time = monitor_now()};
    monitor_init(&t->monitor);
    while (!catch_up(t)) {
        if (!jetstream_retry(&t->js, f)) {
            release(t);
            return NULL;
        }
    }
    CHECK(pthread_create(&t->thread, NULL, follow, t) == 0);
    return t;
}

void tail_stop(tail *t) {
    if (!t)
        return;
    monitor_enter(&t->monitor);
    t->is_stopped = true;
    monitor_leave_changed(&t->monitor);
}

void tail_destroy(tail *t) {
    if (!t)
        return;
    tail_stop(t);
    pthread_join(t->thread, NULL);
    release(t);
}

void tail_hear(tail *t, uint64_t sequence, const char *subject, const char *bytes, size_t size,
               bool is_urgent) {
    double deadline = monitor_now() + urgent_seconds;
    monitor_enter(&t->monitor);
    if (sequence == t->position + 1) {
        t->position = sequence;
        t->reader.take(t->reader.context, sequence, subject, bytes, size);
    }
    if (sequence <= t->position) {
        monitor_leave(&t->monitor);
        return;
    }
    t->is_behind = true;
    monitor_leave_changed(&t->monitor);

    monitor_enter(&t->monitor);
    while (is_urgent && sequence > t->position && !t->is_stalled && !t->is_stopped)
        t->is_stalled = !monitor_wait(&t->monitor, deadline);
    monitor_leave(&t->monitor);
}
