#include "server/core/event_log.h"

#include <stdlib.h>

void event_log_init(event_log *log, size_t max_count, size_t max_bytes) {
    *log = (event_log){.max_count = max_count, .max_bytes = max_bytes};
    STAILQ_INIT(&log->events);
}

static size_t size_of(logged_event *event) {
    return parcel_message(&event->parcel, ENCODING_JSON)->size;
}

static void drop_oldest(event_log *log) {
    logged_event *oldest = STAILQ_FIRST(&log->events);
    STAILQ_REMOVE_HEAD(&log->events, link);
    log->count--;
    log->bytes -= size_of(oldest);
    parcel_clear(&oldest->parcel);
    free(oldest);
}

void event_log_clear(event_log *log) {
    while (!STAILQ_EMPTY(&log->events))
        drop_oldest(log);
}

void event_log_append(event_log *log, parcel *event) {
    logged_event *added = allocate(1, sizeof *added);
    added->seq = ++log->last_seq;
    added->parcel = *event;
    parcel_compact(&added->parcel);
    STAILQ_INSERT_TAIL(&log->events, added, link);
    log->count++;
    log->bytes += size_of(added);
    while (log->count > 1 && (log->count > log->max_count || log->bytes > log->max_bytes))
        drop_oldest(log);
}

json_t *event_log_gap(const event_log *log, uint64_t after) {
    uint64_t first_kept = log->last_seq + 1 - log->count;
    if (after <= log->last_seq && after + 1 >= first_kept)
        return NULL;
    // A reader who is ahead of the log knew this world on a server that did not store it.
    uint64_t next = after > log->last_seq ? log->last_seq + 1 : first_kept;
    return json_pack("{s:I, s:I}", "after", (json_int_t)after, "next", (json_int_t)next);
}
