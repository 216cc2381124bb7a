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
    inbox_set_waker(&((member *)c)->inbox, wake, context);
}

static void deliver_directory(void *context, const cluster_listener *listener) {
    member *m = context;
    directory_deliver(&m->directory, &m->cluster, listener);
}

static void deliver(cluster *c, const cluster_listener *listener) {
    inbox_deliver(&((member *)c)->inbox, listener, deliver_directory, c);
}

static bool check(cluster *c, fault *f) {
    const member *m = (member *)c;
    if (feed_is_broken(m->directory_feed) || feed_is_broken(m->event_feed))
        return fail(f, STATUS_UNAVAILABLE, "NATS has lost what it had stored; restart this server");
    return outbox_is_connected(m->outbox) ||
           fail(f, STATUS_UNAVAILABLE, "the server has no connection to NATS");
}

static json_t *read_figures(cluster *c) {
    return outbox_measure(((member *)c)->outbox);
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
           outbox_send(((member *)c)->outbox, layout_name(LETTER_SUBJECTS, topic).text, bytes, size,
                       is_expendable);
}

static void listen_to(cluster *c, const char *topic, bool is_wanted) {
    if (is_topic(topic))
        outbox_listen(((member *)c)->outbox, layout_name(LETTER_SUBJECTS, topic).text, is_wanted);
}

static bool next_posting(cluster *c, size_t webhook, posting *next) {
    nats_tenure *t = (nats_tenure *)((member *)c)->tenure;
    return t && postings_next(t->postings, webhook, next);
}

static void note_posted(cluster *c, size_t webhook, uint64_t position) {
    nats_tenure *t = (nats_tenure *)((member *)c)->tenure;
    if (t)
        postings_note_posted(t->postings, webhook, position);
}

static void receive(natsConnection *c, natsSubscription *s, natsMsg *message, void *context) {
    (void)c;
    (void)s;
    member *m = context;
    arrival *letter =
        inbox_assemble(&m->inbox, natsMsg_GetSubject(message), natsMsg_GetData(message),
                       (size_t)natsMsg_GetDataLength(message));
    natsMsg_Destroy(message);
    if (letter && layout_rest(LETTER_SUBJECTS, letter->subject)) {
        inbox_add_letter(&m->inbox, letter);
    } else if (letter) {
        news_hear(m, &letter->bytes);
        arrival_destroy(letter);
    }
}

static void take_event(void *context, uint64_t position, const char *subject, const char *text,
                       size_t size) {
    (void)subject;
    inbox_add_event(context, position, text, size);
}

static bool join(member *m, const nats_options *options, fault *f) {
    if (!(m->for_letters = connection_open(options, SILENCE_MS, f)) ||
        !(m->for_records = connection_open(options, LEASE_SILENCE_MS, f)) ||
        !(m->for_blobs = connection_open(options, SILENCE_MS, f)))
        return false;
    jetstream js = {.connection = m->for_records};
    jetstream_allow(&js, election_seconds);
    feed_reader events = {&m->inbox, take_event, NULL};
    bool is_joined =
        layout_create(&js, options, f) &&
        (m->event_feed = feed_open(m->for_records, EVENT_STREAM, events, js.deadline, f)) &&
        (m->directory_feed = feed_open(m->for_records, DIRECTORY_STREAM,
                                       directory_reader(&m->directory), js.deadline, f));
    jetstream_clear(&js);
    if (is_joined)
        m->outbox = outbox_create(m->for_letters, &m->inbox, receive, m);
    return is_joined;
}

cluster *nats_cluster_open(const nats_options *options, fault *f) {
    member *m = allocate(1, sizeof *m);
    m->cluster = (cluster){
        .nodes = json_object(),
        .worlds = json_object(),
        .set_waker = set_waker,
        .poll = deliver,
        .check = check,
        .measure = read_figures,
        .send = send_letter,
        .listen = listen_to,
        .begin_tenure = tenure_begin,
        .end_tenure = tenure_end,
        .next_posting = next_posting,
        .note_posted = note_posted,
    };
    m->webhooks = options->webhooks;
    m->webhook_count = options->webhook_count;
    monitor_init(&m->monitor);
    inbox_init(&m->inbox);
    directory_init(&m->directory, &m->inbox);
    if (join(m, options, f))
        return &m->cluster;
    nats_cluster_close(&m->cluster);
    return NULL;
}

void nats_cluster_close(cluster *c) {
    if (!c)
        return;
    member *m = (member *)c;
    inbox_set_waker(&m->inbox, NULL, NULL);
    feed_stop(m->directory_feed);
    feed_stop(m->event_feed);
    if (m->tenure)
        tenure_end(c, m->tenure);
    monitor_enter(&m->monitor);
    while (m->tenure_count > 0)
        monitor_wait(&m->monitor, INFINITY);
    monitor_leave(&m->monitor);

    outbox_destroy(m->outbox);
    feed_destroy(m->directory_feed);
    feed_destroy(m->event_feed);
    natsConnection_Destroy(m->for_letters);
    natsConnection_Destroy(m->for_records);
    natsConnection_Destroy(m->for_blobs);
    directory_clear(&m->directory);
    inbox_clear(&m->inbox);
    monitor_clear(&m->monitor);
    json_decref(c->nodes);
    json_decref(c->worlds);
    free(m);
}
