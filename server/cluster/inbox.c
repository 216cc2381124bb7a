#include "server/cluster/inbox.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/cluster/layout.h"

enum {
    EXPENDABLE_BYTES = 8 << 20,
    ESSENTIAL_BYTES = 2 * LETTER_MAX_SIZE,
    UNFINISHED_LETTERS = 256,
    KEPT_LINES = 64,
};

static const double least_delivery_seconds = 0.002;

static arrival *create(const char *subject) {
    arrival *a = allocate(1, sizeof *a + strlen(subject) + 1);
    memcpy(a->subject, subject, strlen(subject) + 1);
    return a;
}

void arrival_destroy(arrival *a) {
    if (!a)
        return;
    byte_buffer_clear(&a->bytes);
    free(a);
}

static size_t weigh(const arrival *a) {
    return sizeof *a + a->bytes.length;
}

static void push(arrivals *all, arrival *a) {
    STAILQ_INSERT_TAIL(&all->list, a, link);
    all->count++;
    all->bytes += weigh(a);
}

static arrival *take(arrivals *all, arrival *a) {
    STAILQ_REMOVE(&all->list, a, arrival, link);
    all->count--;
    all->bytes -= weigh(a);
    return a;
}

static void keep_newest(arrivals *all, size_t count, size_t bytes) {
    while (all->count > count || all->bytes > bytes)
        arrival_destroy(take(all, STAILQ_FIRST(&all->list)));
}

static void move_all(arrivals *from, arrivals *to) {
    *to = (arrivals){STAILQ_HEAD_INITIALIZER(to->list), from->count, from->bytes};
    STAILQ_CONCAT(&to->list, &from->list);
    from->count = from->bytes = 0;
}

void inbox_init(inbox *in) {
    monitor_init(&in->monitor);
    STAILQ_INIT(&in->letters.list);
    STAILQ_INIT(&in->events.list);
    STAILQ_INIT(&in->lines.list);
    STAILQ_INIT(&in->unfinished.list);
}

void inbox_clear(inbox *in) {
    keep_newest(&in->letters, 0, 0);
    keep_newest(&in->events, 0, 0);
    keep_newest(&in->lines, 0, 0);
    keep_newest(&in->unfinished, 0, 0);
    monitor_clear(&in->monitor);
}

static void wake_and_leave(inbox *in) {
    if (in->wake)
        in->wake(in->wake_context);
    monitor_leave(&in->monitor);
}

void inbox_set_waker(inbox *in, void (*wake)(void *context), void *context) {
    monitor_enter(&in->monitor);
    in->wake = wake;
    in->wake_context = context;
    wake_and_leave(in);
}

void inbox_wake(inbox *in) {
    monitor_enter(&in->monitor);
    wake_and_leave(in);
}

static arrival *take_unfinished(inbox *in, uint64_t sender) {
    arrival *a;
    STAILQ_FOREACH(a, &in->unfinished.list, link) {
        if (a->header.sender == sender)
            return take(&in->unfinished, a);
    }
    return NULL;
}

arrival *inbox_assemble(inbox *in, const char *subject, const char *bytes, size_t size) {
    letter_header header;
    if (size < sizeof header)
        return NULL;
    memcpy(&header, bytes, sizeof header);
    in->received_bytes += size;

    arrival *letter = take_unfinished(in, header.sender);
    if (letter &&
        (letter->header.serial != header.serial || letter->bytes.length != header.offset)) {
        in->dropped_letters++;
        arrival_destroy(letter);
        letter = NULL;
    }
    if (!letter) {
        if (header.offset > 0)
            return NULL;
        letter = create(subject);
        letter->header = header;
    }
    byte_buffer_append(&letter->bytes, bytes + sizeof header, size - sizeof header);
    if (letter->bytes.length >= letter->header.size)
        return letter;
    push(&in->unfinished, letter);
    keep_newest(&in->unfinished, UNFINISHED_LETTERS, ESSENTIAL_BYTES);
    return NULL;
}

void inbox_add_letter(inbox *in, arrival *letter) {
    size_t most_bytes = letter->header.is_expendable
                            ? letter_patience_bytes(letter->header.size, EXPENDABLE_BYTES)
                            : ESSENTIAL_BYTES;
    monitor_enter(&in->monitor);
    if (in->letters.bytes > most_bytes) {
        in->dropped_letters++;
        arrival_destroy(letter);
    } else {
        push(&in->letters, letter);
    }
    wake_and_leave(in);
}

static void add_text(inbox *in, arrivals *all, size_t kept, uint64_t number, const void *text,
                     size_t size) {
    arrival *added = create("");
    added->number = number;
    byte_buffer_append(&added->bytes, text, size);
    monitor_enter(&in->monitor);
    push(all, added);
    keep_newest(all, kept, 2 * KEPT_EVENT_BYTES);
    wake_and_leave(in);
}

void inbox_add_event(inbox *in, uint64_t position, const void *text, size_t size) {
    add_text(in, &in->events, KEPT_EVENTS, position, text, size);
}

void inbox_log(inbox *in, log_level level, const char *line) {
    add_text(in, &in->lines, KEPT_LINES, level, line, strlen(line));
}

static void deliver_letter(inbox *in, const cluster_listener *listener) {
    monitor_enter(&in->monitor);
    arrival *a = take(&in->letters, STAILQ_FIRST(&in->letters.list));
    monitor_leave(&in->monitor);
    listener->take_letter(listener->context, layout_rest(LETTER_SUBJECTS, a->subject),
                          a->bytes.data, a->bytes.length);
    arrival_destroy(a);
}

// A backlog is spread over several turns of the loop, or it would hold up the ticks. It gets as
// much time as the rest of a turn took, so that it is not held up in turn.
static void deliver_letters(inbox *in, const cluster_listener *listener, size_t count) {
    double now = monitor_now();
    double away_seconds = in->has_backlog ? now - in->delivery_time : 0;
    double deadline = now + fmax(away_seconds, least_delivery_seconds);
    for (; count > 0 && now < deadline; count--) {
        deliver_letter(in, listener);
        now = monitor_now();
    }
    in->has_backlog = count > 0;
    in->delivery_time = now;
    if (in->has_backlog)
        inbox_wake(in);
}

void inbox_deliver(inbox *in, const cluster_listener *listener,
                   void (*first)(void *context, const cluster_listener *listener), void *context) {
    arrivals lines, events;
    monitor_enter(&in->monitor);
    move_all(&in->lines, &lines);
    move_all(&in->events, &events);
    size_t letter_count = in->letters.count;
    monitor_leave(&in->monitor);

    first(context, listener);
    const arrival *a;
    STAILQ_FOREACH(a, &lines.list, link) {
        listener->log(listener->context, (log_level)a->number, a->bytes.data);
    }
    STAILQ_FOREACH(a, &events.list, link) {
        json_t *event = json_loadb(a->bytes.data, a->bytes.length, 0, NULL);
        if (event)
            listener->take_event(listener->context, a->number, event);
        json_decref(event);
    }
    deliver_letters(in, listener, letter_count);
    keep_newest(&lines, 0, 0);
    keep_newest(&events, 0, 0);
}
