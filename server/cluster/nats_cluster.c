#include "server/cluster/nats_cluster.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/cluster/news.h"
#include "server/cluster/postings.h"
#include "server/cluster/tenure.h"

enum {
    SILENCE_MS = 2000,
    LEASE_SILENCE_MS = 1000, // So that a node is at another server before its lease runs out.
};

static const double election_seconds = 30;

static void set_waker(cluster *c, void (*wake)(void *context), void *context) {
    inbox_set_waker(&((nats_cluster *)c)->inbox, wake, context);
}

static void deliver_directory(void *context, const cluster_listener *listener) {
    nats_cluster *nc = context;
    directory_deliver(&nc->directory, &nc->cluster, listener);
}

static void deliver(cluster *c, const cluster_listener *listener) {
    inbox_deliver(&((nats_cluster *)c)->inbox, listener, deliver_directory, c);
}

static bool check(cluster *c, fault *f) {
    const nats_cluster *nc = (nats_cluster *)c;
    if (tail_is_broken(nc->directory_tail) || tail_is_broken(nc->event_tail))
        return fail(f, STATUS_UNAVAILABLE, "NATS has lost what it had stored; restart this server");
    return publisher_is_connected(nc->publisher) ||
           fail(f, STATUS_UNAVAILABLE, "the server has no connection to NATS");
}

static json_t *read_figures(cluster *c) {
    return publisher_measure(((nats_cluster *)c)->publisher);
}

// Anything else would be a wildcard to NATS, or break its protocol.
static bool is_topic(const char *text) {
    static const char allowed[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-.";
    size_t length = strspn(text, allowed);
    return length > 0 && !text[length] && length + sizeof LETTER_SUBJECTS <= SUBJECT_SIZE &&
           text[0] != '.' && text[length - 1] != '.' && !strstr(text, "..");
}

static bool send_letter(cluster *c, const char *topic, const void *bytes, size_t size,
                        bool is_expendable) {
    return is_topic(topic) &&
           publisher_send(((nats_cluster *)c)->publisher, layout_name(LETTER_SUBJECTS, topic).text,
                          bytes, size, is_expendable);
}

static void listen_to(cluster *c, const char *topic, bool is_wanted) {
    if (is_topic(topic))
        publisher_listen(((nats_cluster *)c)->publisher, layout_name(LETTER_SUBJECTS, topic).text,
                         is_wanted);
}

static bool next_posting(cluster *c, size_t webhook, posting *next) {
    nats_tenure *t = (nats_tenure *)((nats_cluster *)c)->tenure;
    return t && postings_next(t->postings, webhook, next);
}

static void note_posted(cluster *c, size_t webhook, uint64_t position) {
    nats_tenure *t = (nats_tenure *)((nats_cluster *)c)->tenure;
    if (t)
        postings_note_posted(t->postings, webhook, position);
}

static void receive(natsConnection *c, natsSubscription *s, natsMsg *message, void *context) {
    (void)c;
    (void)s;
    nats_cluster *nc = context;
    arrival *letter =
        inbox_assemble(&nc->inbox, natsMsg_GetSubject(message), natsMsg_GetData(message),
                       (size_t)natsMsg_GetDataLength(message));
    natsMsg_Destroy(message);
    if (letter && layout_rest(LETTER_SUBJECTS, letter->subject)) {
        inbox_add_letter(&nc->inbox, letter);
    } else if (letter) {
        news_hear(nc, &letter->bytes);
        arrival_destroy(letter);
    }
}

static void take_event(void *context, uint64_t position, const char *subject, const char *text,
                       size_t size) {
    (void)subject;
    inbox_add_event(context, position, text, size);
}

static bool join(nats_cluster *nc, const nats_options *options, fault *f) {
    if (!(nc->for_letters = connection_open(options, SILENCE_MS, f)) ||
        !(nc->for_records = connection_open(options, LEASE_SILENCE_MS, f)) ||
        !(nc->for_blobs = connection_open(options, SILENCE_MS, f)))
        return false;
    jetstream js = {.connection = nc->for_records};
    jetstream_allow(&js, election_seconds);
    tail_reader events = {&nc->inbox, take_event, NULL};
    bool is_joined =
        layout_create(&js, options, f) &&
        (nc->event_tail = tail_open(nc->for_records, EVENT_STREAM, events, js.deadline, f)) &&
        (nc->directory_tail = tail_open(nc->for_records, DIRECTORY_STREAM,
                                        directory_reader(&nc->directory), js.deadline, f));
    jetstream_clear(&js);
    if (is_joined)
        nc->publisher = publisher_create(nc->for_letters, &nc->inbox, receive, nc);
    return is_joined;
}

cluster *nats_cluster_open(const nats_options *options, fault *f) {
    nats_cluster *nc = allocate(1, sizeof *nc);
    nc->cluster = (cluster){
        .nodes = json_object(),
        .worlds = json_object(),
        .set_waker = set_waker,
        .poll = deliver,
        .check = check,
        .measure = read_figures,
        .most_letter_bytes = LETTER_MAX_SIZE,
        .send = send_letter,
        .listen = listen_to,
        .begin_tenure = tenure_begin,
        .end_tenure = tenure_end,
        .next_posting = next_posting,
        .note_posted = note_posted,
    };
    nc->webhooks = options->webhooks;
    nc->webhook_count = options->webhook_count;
    monitor_init(&nc->monitor);
    inbox_init(&nc->inbox);
    directory_init(&nc->directory, &nc->inbox);
    if (join(nc, options, f))
        return &nc->cluster;
    nats_cluster_close(&nc->cluster);
    return NULL;
}

void nats_cluster_close(cluster *c) {
    if (!c)
        return;
    nats_cluster *nc = (nats_cluster *)c;
    inbox_set_waker(&nc->inbox, NULL, NULL);
    tail_stop(nc->directory_tail);
    tail_stop(nc->event_tail);
    if (nc->tenure)
        tenure_end(c, nc->tenure);
    monitor_enter(&nc->monitor);
    while (nc->tenure_count > 0)
        monitor_wait(&nc->monitor, INFINITY);
    monitor_leave(&nc->monitor);

    publisher_destroy(nc->publisher);
    tail_destroy(nc->directory_tail);
    tail_destroy(nc->event_tail);
    natsConnection_Destroy(nc->for_letters);
    natsConnection_Destroy(nc->for_records);
    natsConnection_Destroy(nc->for_blobs);
    directory_clear(&nc->directory);
    inbox_clear(&nc->inbox);
    monitor_clear(&nc->monitor);
    json_decref(c->nodes);
    json_decref(c->worlds);
    free(nc);
}
