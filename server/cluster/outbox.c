#include "server/cluster/outbox.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/cluster/layout.h"

enum {
    EXPENDABLE_BYTES = 2 << 20,
    ESSENTIAL_BYTES = LETTER_MAX_SIZE + (16 << 20),
    LAST_FLUSH_MS = 500,
};

static const double watch_seconds = 0.05;
static const double closing_seconds = 1;

typedef enum errand_kind {
    ERRAND_SEND,
    ERRAND_LISTEN,
    ERRAND_IGNORE,
} errand_kind;

typedef struct errand {
    STAILQ_ENTRY(errand) link;
    errand_kind kind;
    nats_name subject;
    bool is_expendable;
    size_t size;
    char bytes[]; // Room for a header, and then the letter.
} errand;

struct outbox {
    natsConnection *connection;
    inbox *inbox;
    natsMsgHandler receive;
    void *context;
    pthread_t thread;
    letter_header last;
    json_t *subscriptions; // Their addresses, by subject.

    atomic_bool is_connected;
    atomic_uint_least64_t sent_bytes;
    atomic_uint_least64_t dropped_letters;
    atomic_uint_least64_t reconnects;

    monitor monitor;
    STAILQ_HEAD(, errand) errands;
    size_t queued_bytes;
    size_t listeners; // Subscriptions for which `receive` may still be called.
    double closing_time;
};

static void send_pieces(outbox *out, errand *e) {
    size_t piece_size = connection_piece_size(out->connection);
    letter_header *header = &out->last;
    *header =
        (letter_header){header->sender, header->serial + 1, (uint32_t)e->size, 0, e->is_expendable};
    do {
        size_t left = e->size - header->offset;
        size_t size = left < piece_size ? left : piece_size;
        // Each header takes the place of bytes that have been sent.
        char *message = memcpy(e->bytes + header->offset, header, sizeof *header);
        if (!connection_is_up(out->connection) ||
            natsConnection_Publish(out->connection, e->subject.text, message,
                                   (int)(sizeof *header + size)) != NATS_OK) {
            out->dropped_letters++;
            return;
        }
        out->sent_bytes += sizeof *header + size;
        header->offset += size;
    } while (header->offset < e->size);
}

static void note_listener_gone(void *context) {
    outbox *out = context;
    monitor_enter(&out->monitor);
    out->listeners--;
    monitor_leave_changed(&out->monitor);
}

static void subscribe(outbox *out, const char *subject) {
    natsSubscription *added;
    if (json_object_get(out->subscriptions, subject) ||
        natsConnection_Subscribe(&added, out->connection, subject, out->receive, out->context))
        return;
    json_object_set_new(out->subscriptions, subject, json_integer((intptr_t)added));
    monitor_enter(&out->monitor);
    out->listeners += natsSubscription_SetOnCompleteCB(added, note_listener_gone, out) == NATS_OK;
    monitor_leave(&out->monitor);
}

static void unsubscribe(outbox *out, const char *subject) {
    intptr_t address = json_integer_value(json_object_get(out->subscriptions, subject));
    natsSubscription_Destroy((natsSubscription *)address);
    json_object_del(out->subscriptions, subject);
}

static void watch_connection(outbox *out) {
    natsStatistics *figures;
    uint64_t reconnects = 0;
    CHECK(natsStatistics_Create(&figures) == NATS_OK);
    natsConnection_GetStats(out->connection, figures);
    natsStatistics_GetCounts(figures, NULL, NULL, NULL, NULL, &reconnects);
    natsStatistics_Destroy(figures);

    bool is_up = connection_is_up(out->connection);
    bool was_up = atomic_exchange(&out->is_connected, is_up);
    if (was_up && !is_up)
        inbox_log(out->inbox, LOG_WARNING, "lost the connection to NATS, and is trying again");
    if (is_up && (!was_up || reconnects != out->reconnects)) {
        out->reconnects = reconnects;
        inbox_log(out->inbox, LOG_INFO, "connected to NATS again");
    }
}

// Returns false when there will be no more. Until then `*next` may be NULL.
static bool await_errand(outbox *out, double deadline, errand **next) {
    monitor_enter(&out->monitor);
    while (STAILQ_EMPTY(&out->errands) && isinf(out->closing_time) &&
           monitor_wait(&out->monitor, deadline)) {
    }
    *next = STAILQ_FIRST(&out->errands);
    if (*next) {
        STAILQ_REMOVE_HEAD(&out->errands, link);
        out->queued_bytes -= sizeof **next + (*next)->size;
    }
    bool is_over = !*next && isfinite(out->closing_time);
    if (monitor_now() > out->closing_time + closing_seconds) {
        free(*next);
        *next = NULL;
    }
    monitor_leave(&out->monitor);
    return !is_over;
}

static void *run(void *context) {
    outbox *out = context;
    double watch_time = 0;
    for (errand *e; await_errand(out, watch_time, &e); free(e)) {
        if (e && e->kind == ERRAND_SEND)
            send_pieces(out, e);
        else if (e)
            (e->kind == ERRAND_LISTEN ? subscribe : unsubscribe)(out, e->subject.text);
        if (monitor_now() >= watch_time) {
            watch_connection(out);
            watch_time = monitor_now() + watch_seconds;
        }
    }
    return NULL;
}

outbox *outbox_create(natsConnection *c, inbox *in, natsMsgHandler receive, void *context) {
    outbox *out = allocate(1, sizeof *out);
    *out = (outbox){
        .connection = c,
        .inbox = in,
        .receive = receive,
        .context = context,
        .subscriptions = json_object(),
        .is_connected = true,
        .errands = STAILQ_HEAD_INITIALIZER(out->errands),
        .closing_time = INFINITY,
    };
    monitor_init(&out->monitor);
    CHECK(getentropy(&out->last.sender, sizeof out->last.sender) == 0);
    subscribe(out, NEWS_SUBJECT);
    CHECK(pthread_create(&out->thread, NULL, run, out) == 0);
    return out;
}

void outbox_destroy(outbox *out) {
    if (!out)
        return;
    monitor_enter(&out->monitor);
    out->closing_time = monitor_now();
    monitor_leave_changed(&out->monitor);
    pthread_join(out->thread, NULL);
    if (connection_is_up(out->connection))
        natsConnection_FlushTimeout(out->connection, LAST_FLUSH_MS);

    natsConnection_Close(out->connection);
    for (void *first; (first = json_object_iter(out->subscriptions));)
        unsubscribe(out, json_object_iter_key(first));
    monitor_enter(&out->monitor);
    while (out->listeners > 0)
        monitor_wait(&out->monitor, INFINITY);
    monitor_leave(&out->monitor);
    monitor_clear(&out->monitor);
    json_decref(out->subscriptions);
    free(out);
}

static void add_errand(outbox *out, errand_kind kind, const char *subject, const void *bytes,
                       size_t size, bool is_expendable) {
    errand *e = reallocate(NULL, 1, sizeof *e + sizeof(letter_header) + size);
    *e = (errand){.kind = kind,
                  .subject = layout_name(subject, ""),
                  .is_expendable = is_expendable,
                  .size = size};
    if (size > 0)
        memcpy(e->bytes + sizeof(letter_header), bytes, size);
    monitor_enter(&out->monitor);
    STAILQ_INSERT_TAIL(&out->errands, e, link);
    out->queued_bytes += sizeof *e + size;
    monitor_leave_changed(&out->monitor);
}

static size_t count_queued_bytes(outbox *out) {
    monitor_enter(&out->monitor);
    size_t bytes = out->queued_bytes;
    monitor_leave(&out->monitor);
    return bytes;
}

bool outbox_send(outbox *out, const char *subject, const void *bytes, size_t size,
                 bool is_expendable) {
    size_t most_bytes =
        is_expendable ? letter_patience_bytes(size, EXPENDABLE_BYTES) : ESSENTIAL_BYTES - size;
    if (!out->is_connected || size > LETTER_MAX_SIZE || count_queued_bytes(out) > most_bytes) {
        out->dropped_letters++;
        return false;
    }
    add_errand(out, ERRAND_SEND, subject, bytes, size, is_expendable);
    return true;
}

void outbox_listen(outbox *out, const char *subject, bool is_wanted) {
    add_errand(out, is_wanted ? ERRAND_LISTEN : ERRAND_IGNORE, subject, NULL, 0, false);
}

bool outbox_is_connected(const outbox *out) {
    return out->is_connected;
}

json_t *outbox_measure(outbox *out) {
    uint64_t dropped = out->dropped_letters + out->inbox->dropped_letters;
    return json_pack("{s:i, s:I, s:I, s:I, s:I, s:I}", "connected", (int)out->is_connected,
                     "queued_bytes", (json_int_t)count_queued_bytes(out), "sent_bytes_total",
                     (json_int_t)out->sent_bytes, "received_bytes_total",
                     (json_int_t)out->inbox->received_bytes, "dropped_letters_total",
                     (json_int_t)dropped, "reconnects_total", (json_int_t)out->reconnects);
}
