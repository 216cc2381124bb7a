// What waits for the next poll: letters, events and lines for the log. It is bounded, and any
// thread may add to it.
#pragma once

#include <stdatomic.h>
#include <sys/queue.h>

#include "server/cluster/letter_header.h"
#include "server/cluster/monitor.h"
#include "server/core/remote/cluster.h"

typedef struct arrival {
    STAILQ_ENTRY(arrival) link;
    letter_header header; // Of a letter.
    uint64_t number;      // An event's position, or a line's level.
    byte_buffer bytes;
    char subject[];
} arrival;

typedef struct arrivals {
    STAILQ_HEAD(, arrival) list;
    size_t count;
    size_t bytes;
} arrivals;

typedef struct inbox {
    monitor monitor;
    void (*wake)(void *context);
    void *wake_context;
    arrivals letters;
    arrivals events;
    arrivals lines;
    arrivals unfinished; // Letters that lack pieces. Only libnats' delivery thread uses them.
    bool has_backlog;    // These two are of the last delivery.
    double delivery_time;
    atomic_uint_least64_t received_bytes;
    atomic_uint_least64_t dropped_letters;
} inbox;

void inbox_init(inbox *in);
void inbox_clear(inbox *in);

void inbox_set_waker(inbox *in, void (*wake)(void *context), void *context);
void inbox_wake(inbox *in);

// Returns the letter that this message completes, if any, to be added or destroyed.
arrival *inbox_assemble(inbox *in, const char *subject, const char *bytes, size_t size);
void arrival_destroy(arrival *a);
void inbox_add_letter(inbox *in, arrival *letter);
void inbox_add_event(inbox *in, uint64_t position, const void *text, size_t size);
void inbox_log(inbox *in, log_level level, const char *line);

// Calls `first` when it has chosen all that it may deliver, so whatever came before that is there.
// If it leaves letters for the next call, it wakes.
void inbox_deliver(inbox *in, const cluster_listener *listener,
                   void (*first)(void *context, const cluster_listener *listener), void *context);
