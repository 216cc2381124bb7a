#include "server/cluster/publisher.h"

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

typedef enum instruction_kind {
    INSTRUCTION_SEND,
    INSTRUCTION_LISTEN,
    INSTRUCTION_IGNORE,
} instruction_kind;

typedef struct instruction {
    STAILQ_ENTRY(instruction) link;
    instruction_kind kind;
    nats_name subject;
    bool is_expendable;
    size_t size;
    char bytes[]; // Room for a header, and then the letter.
} instruction;

struct publisher {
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
    STAILQ_HEAD(, instruction) instructions;
    size_t queued_bytes;
    size_t listeners; // Subscriptions for which `receive` may still be called.
    double closing_time;
};

static void send_pieces(publisher *p, instruction *order) {
    size_t piece_size = connection_piece_size(p->connection);
    letter_header *header = &p->last;
    *header = (letter_header){header->sender, header->serial + 1, (uint32_t)order->size, 0,
                              order->is_expendable};
    do {
        size_t left = order->size - header->offset;
        size_t size = left < piece_size ? left : piece_size;
        // Each header takes the place of bytes that have been sent.
        char *message = memcpy(order->bytes + header->offset, header, sizeof *header);
        if (!connection_is_up(p->connection) ||
            natsConnection_Publish(p->connection, order->subject.text, message,
                                   (int)(sizeof *header + size)) != NATS_OK) {
            p->dropped_letters++;
            return;
        }
        p->sent_bytes += sizeof *header + size;
        header->offset += size;
    } while (header->offset < order->size);
}

static void note_listener_gone(void *context) {
    publisher *p = context;
    monitor_enter(&p->monitor);
    p->listeners--;
    monitor_leave_changed(&p->monitor);
}

static void subscribe(publisher *p, const char *subject) {
    natsSubscription *added;
    if (json_object_get(p->subscriptions, subject) ||
        natsConnection_Subscribe(&added, p->connection, subject, p->receive, p->context))
        return;
    json_object_set_new(p->subscriptions, subject, json_integer((intptr_t)added));
    monitor_enter(&p->monitor);
    p->listeners += natsSubscription_SetOnCompleteCB(added, note_listener_gone, p) == NATS_OK;
    monitor_leave(&p->monitor);
}

static void unsubscribe(publisher *p, const char *subject) {
    intptr_t address = json_integer_value(json_object_get(p->subscriptions, subject));
    natsSubscription_Destroy((natsSubscription *)address);
    json_object_del(p->subscriptions, subject);
}

static void watch_connection(publisher *p) {
    natsStatistics *figures;
    uint64_t reconnects = 0;
    CHECK(natsStatistics_Create(&figures) == NATS_OK);
    natsConnection_GetStats(p->connection, figures);
    natsStatistics_GetCounts(figures, NULL, NULL, NULL, NULL, &reconnects);
    natsStatistics_Destroy(figures);

    bool is_up = connection_is_up(p->connection);
    bool was_up = atomic_exchange(&p->is_connected, is_up);
    if (was_up && !is_up)
        inbox_log(p->inbox, LOG_WARNING, "lost the connection to NATS, and is trying again");
    if (is_up && (!was_up || reconnects != p->reconnects)) {
        p->reconnects = reconnects;
        inbox_log(p->inbox, LOG_INFO, "connected to NATS again");
    }
}

// Returns false when there will be no more. Until then `*next` may be NULL.
static bool await_instruction(publisher *p, double deadline, instruction **next) {
    monitor_enter(&p->monitor);
    while (STAILQ_EMPTY(&p->instructions) && isinf(p->closing_time) &&
           monitor_wait(&p->monitor, deadline)) {
    }
    *next = STAILQ_FIRST(&p->instructions);
    if (*next) {
        STAILQ_REMOVE_HEAD(&p->instructions, link);
        p->queued_bytes -= sizeof **next + (*next)->size;
    }
    bool is_over = !*next && isfinite(p->closing_time);
    if (monitor_now() > p->closing_time + closing_seconds) {
        free(*next);
        *next = NULL;
    }
    monitor_leave(&p->monitor);
    return !is_over;
}

static void *run(void *context) {
    publisher *p = context;
    double watch_time = 0;
    for (instruction *order; await_instruction(p, watch_time, &order); free(order)) {
        if (order && order->kind == INSTRUCTION_SEND)
            send_pieces(p, order);
        else if (order)
            (order->kind == INSTRUCTION_LISTEN ? subscribe : unsubscribe)(p, order->subject.text);
        if (monitor_now() >= watch_time) {
            watch_connection(p);
            watch_time = monitor_now() + watch_seconds;
        }
    }
    return NULL;
}

publisher *publisher_create(natsConnection *c, inbox *in, natsMsgHandler receive, void *context) {
    publisher *p = allocate(1, sizeof *p);
    *p = (publisher){
        .connection = c,
        .inbox = in,
        .receive = receive,
        .context = context,
        .subscriptions = json_object(),
        .is_connected = true,
        .instructions = STAILQ_HEAD_INITIALIZER(p->instructions),
        .closing_time = INFINITY,
    };
    monitor_init(&p->monitor);
    CHECK(getentropy(&p->last.sender, sizeof p->last.sender) == 0);
    subscribe(p, NEWS_SUBJECT);
    CHECK(pthread_create(&p->thread, NULL, run, p) == 0);
    return p;
}

void publisher_destroy(publisher *p) {
    if (!p)
        return;
    monitor_enter(&p->monitor);
    p->closing_time = monitor_now();
    monitor_leave_changed(&p->monitor);
    pthread_join(p->thread, NULL);
    if (connection_is_up(p->connection))
        natsConnection_FlushTimeout(p->connection, LAST_FLUSH_MS);

    natsConnection_Close(p->connection);
    for (void *first; (first = json_object_iter(p->subscriptions));)
        unsubscribe(p, json_object_iter_key(first));
    monitor_enter(&p->monitor);
    while (p->listeners > 0)
        monitor_wait(&p->monitor, INFINITY);
    monitor_leave(&p->monitor);
    monitor_clear(&p->monitor);
    json_decref(p->subscriptions);
    free(p);
}

static void add_instruction(publisher *p, instruction_kind kind, const char *subject,
                            const void *bytes, size_t size, bool is_expendable) {
    instruction *order = reallocate(NULL, 1, sizeof *order + sizeof(letter_header) + size);
    *order = (instruction){.kind = kind,
                           .subject = layout_name(subject, ""),
                           .is_expendable = is_expendable,
                           .size = size};
    if (size > 0)
        memcpy(order->bytes + sizeof(letter_header), bytes, size);
    monitor_enter(&p->monitor);
    STAILQ_INSERT_TAIL(&p->instructions, order, link);
    p->queued_bytes += sizeof *order + size;
    monitor_leave_changed(&p->monitor);
}

static size_t count_queued_bytes(publisher *p) {
    monitor_enter(&p->monitor);
    size_t bytes = p->queued_bytes;
    monitor_leave(&p->monitor);
    return bytes;
}

bool publisher_send(publisher *p, const char *subject, const void *bytes, size_t size,
                    bool is_expendable) {
    size_t most_bytes =
        is_expendable ? letter_patience_bytes(size, EXPENDABLE_BYTES) : ESSENTIAL_BYTES - size;
    if (!p->is_connected || size > LETTER_MAX_SIZE || count_queued_bytes(p) > most_bytes) {
        p->dropped_letters++;
        return false;
    }
    add_instruction(p, INSTRUCTION_SEND, subject, bytes, size, is_expendable);
    return true;
}

void publisher_listen(publisher *p, const char *subject, bool is_wanted) {
    add_instruction(p, is_wanted ? INSTRUCTION_LISTEN : INSTRUCTION_IGNORE, subject, NULL, 0,
                    false);
}

bool publisher_is_connected(const publisher *p) {
    return p->is_connected;
}

json_t *publisher_measure(publisher *p) {
    uint64_t dropped = p->dropped_letters + p->inbox->dropped_letters;
    return json_pack("{s:i, s:I, s:I, s:I, s:I, s:I}", "connected", (int)p->is_connected,
                     "queued_bytes", (json_int_t)count_queued_bytes(p), "sent_bytes_total",
                     (json_int_t)p->sent_bytes, "received_bytes_total",
                     (json_int_t)p->inbox->received_bytes, "dropped_letters_total",
                     (json_int_t)dropped, "reconnects_total", (json_int_t)p->reconnects);
}
