#include "server/cluster/feed.h"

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

struct feed {
    const char *stream;
    feed_reader reader;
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

uint64_t feed_position(feed *fd) {
    monitor_enter(&fd->monitor);
    uint64_t position = fd->position;
    monitor_leave(&fd->monitor);
    return position;
}

static void take(feed *fd, const request *r) {
    const char *subject = request_found_subject(r);
    monitor_enter(&fd->monitor);
    if (subject && r->sequence > fd->position) {
        fd->position = r->sequence;
        fd->reader.take(fd->reader.context, r->sequence, subject, r->data.data, r->data.length);
    }
    monitor_leave_changed(&fd->monitor);
}

// It asks for more at a time for as long as the stream has no holes.
static bool read_to_end(feed *fd) {
    request window[MAX_WINDOW];
    outcome last = OUTCOME_DONE;
    for (size_t count = 1; last == OUTCOME_DONE && !fd->is_stopped;) {
        uint64_t after = feed_position(fd);
        for (size_t i = 0; i < count; i++)
            window[i] = request_next(fd->stream, after + i);
        jetstream_ask(&fd->js, window, count);
        bool is_dense = window[count - 1].sequence == after + count;
        for (size_t i = 0; i < count; i++) {
            if (last == OUTCOME_DONE && (last = window[i].outcome) == OUTCOME_DONE)
                take(fd, &window[i]);
            request_clear(&window[i]);
        }
        count = !is_dense ? 1 : count < MAX_WINDOW ? 2 * count : count;
    }
    return last == OUTCOME_ABSENT;
}

static bool catch_up(feed *fd) {
    double start_time = monitor_now();
    if (!read_to_end(fd))
        return false;
    monitor_enter(&fd->monitor);
    fd->is_stalled = false;
    if (fd->reader.forget && monitor_now() > fd->current_time + FEED_ABSENCE_SECONDS) {
        fd->position = 0;
        fd->rereading_time = monitor_now();
        fd->is_behind = true;
    } else if (fd->reader.forget && fd->rereading_time > 0) {
        fd->reader.forget(fd->reader.context, fd->rereading_time);
        fd->rereading_time = 0;
    }
    fd->current_time = start_time;
    monitor_leave(&fd->monitor);
    return true;
}

bool feed_is_broken(const feed *fd) {
    return fd->failed_checks >= CHECKS_TO_BREAK;
}

// A stream that has gone back looks like one in which nothing happens.
static void check_if_quiet(feed *fd) {
    uint64_t position = feed_position(fd);
    if (position != fd->quiet_position)
        fd->failed_checks = fd->quiet_polls = 0;
    fd->quiet_position = position;
    if (++fd->quiet_polls < POLLS_PER_CHECK)
        return;
    fd->quiet_polls = 0;
    request r = request_stream("INFO", fd->stream, "{}");
    jetstream_ask(&fd->js, &r, 1);
    uint64_t last = tree_get_count(json_object_get(r.answer, "state"), "last_seq");
    if (r.error_code == JSStreamNotFoundErr || request_is_from_leader(&r))
        fd->failed_checks = last < position ? fd->failed_checks + 1 : 0;
    request_clear(&r);
}

static void *follow(void *context) {
    feed *fd = context;
    while (!fd->is_stopped) {
        double poll_time = monitor_now() + poll_seconds;
        monitor_enter(&fd->monitor);
        while (!fd->is_behind && !fd->is_stopped && monitor_wait(&fd->monitor, poll_time)) {
        }
        fd->is_behind = false;
        monitor_leave(&fd->monitor);
        catch_up(fd);
        if (!fd->is_stopped && !feed_is_broken(fd))
            check_if_quiet(fd);
    }
    return NULL;
}

static void release(feed *fd) {
    jetstream_clear(&fd->js);
    monitor_clear(&fd->monitor);
    free(fd);
}

feed *feed_open(natsConnection *c, const char *stream, feed_reader reader, double deadline,
                fault *f) {
    feed *fd = allocate(1, sizeof *fd);
    *fd = (feed){stream, reader, {c, .deadline = deadline}, .current_time = monitor_now()};
    monitor_init(&fd->monitor);
    while (!catch_up(fd)) {
        if (!jetstream_retry(&fd->js, f)) {
            release(fd);
            return NULL;
        }
    }
    CHECK(pthread_create(&fd->thread, NULL, follow, fd) == 0);
    return fd;
}

void feed_stop(feed *fd) {
    if (!fd)
        return;
    monitor_enter(&fd->monitor);
    fd->is_stopped = true;
    monitor_leave_changed(&fd->monitor);
}

void feed_destroy(feed *fd) {
    if (!fd)
        return;
    feed_stop(fd);
    pthread_join(fd->thread, NULL);
    release(fd);
}

void feed_hear(feed *fd, uint64_t sequence, const char *subject, const char *bytes, size_t size,
               bool is_urgent) {
    double deadline = monitor_now() + urgent_seconds;
    monitor_enter(&fd->monitor);
    if (sequence == fd->position + 1) {
        fd->position = sequence;
        fd->reader.take(fd->reader.context, sequence, subject, bytes, size);
    }
    if (sequence <= fd->position) {
        monitor_leave(&fd->monitor);
        return;
    }
    fd->is_behind = true;
    monitor_leave_changed(&fd->monitor);

    monitor_enter(&fd->monitor);
    while (is_urgent && sequence > fd->position && !fd->is_stalled && !fd->is_stopped)
        fd->is_stalled = !monitor_wait(&fd->monitor, deadline);
    monitor_leave(&fd->monitor);
}
