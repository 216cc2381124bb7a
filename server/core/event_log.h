// A world's latest events, bounded in number and in bytes.
#pragma once

#include <stdint.h>
#include <sys/queue.h>

#include "server/core/parcel.h"

typedef struct logged_event {
    STAILQ_ENTRY(logged_event) link;
    uint64_t seq;
    parcel parcel;
} logged_event;

typedef struct event_log {
    STAILQ_HEAD(, logged_event) events; // Oldest first.
    size_t count;
    size_t bytes;
    size_t max_count;
    size_t max_bytes;
    uint64_t last_seq;
} event_log;

void event_log_init(event_log *log, size_t max_count, size_t max_bytes);
void event_log_clear(event_log *log);

// Takes the event whose `seq` is one above the last.
void event_log_append(event_log *log, parcel *event);

// Returns {"after", "next"} if the next event that a reader can have is not `after` + 1, else NULL.
json_t *event_log_gap(const event_log *log, uint64_t after);
