#include "server/cluster/exports.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"
#include "server/cluster/news.h"

enum {
    EVENTS_AT_ONCE = 256
};

void exports_stage(const store_write *w, byte_buffer *writes) {
    if (w->action == STORE_APPEND && w->log == LOG_EVENTS)
        contents_encode(
            &(store_write){.action = STORE_APPEND, .log = LOG_UNEXPORTED, .record = w->record},
            writes);
}

void exports_draft_receipt(holding *h) {
    if (contents_find(&h->chain.contents.logs[LOG_UNEXPORTED], h->exported) == 0)
        return;
    byte_buffer writes = {0};
    contents_encode(
        &(store_write){.action = STORE_TRIM, .log = LOG_UNEXPORTED, .record.number = h->exported},
        &writes);
    chain_draft_commit(&h->chain, &writes);
}

void exports_doubt_all(holding *h) {
    const kept_log *log = &h->chain.contents.logs[LOG_UNEXPORTED];
    h->doubted = log->count > 0 ? log->records[log->count - 1].number : 0;
}

// Planning

// One event for one stream.
typedef struct copy {
    holding *holding;
    const store_record *event;
    bool is_for_webhook;
    nats_name stream;
    nats_name subject;
} copy;

// The copies that are sent together. Those of a world stand in a row.
typedef struct burst {
    copy *copies;
    size_t count;
} burst;

// Only one that some node names has a stream.
static bool has_stream(nats_cluster *nc, const char *webhook) {
    for (size_t i = 0; i < nc->webhook_count; i++)
        if (strcmp(nc->webhooks[i], webhook) == 0)
            return true;
    return text_is_name(webhook) &&
           directory_has(&nc->directory, layout_name(WEBHOOK_KEYS, webhook).text);
}

// The webhook's copy goes first, so that it is there when its sender hears of the event.
static copy describe_next_copy(nats_cluster *nc, holding *h, const store_record *event) {
    json_t *parsed =
        h->queued < event->number ? json_loadb(event->bytes, event->size, 0, NULL) : NULL;
    const char *webhook = json_string_value(json_object_get(parsed, "webhook"));
    copy c = {h, event, webhook && has_stream(nc, webhook), .stream = {EVENT_STREAM}};
    if (c.is_for_webhook) {
        c.stream = layout_name(WEBHOOK_STREAMS, webhook);
        snprintf(c.subject.text, sizeof c.subject.text, WEBHOOK_SUBJECTS "%.64s.%s.%" PRIu64,
                 webhook, h->name, event->number);
    } else {
        snprintf(c.subject.text, sizeof c.subject.text, EVENT_SUBJECTS "%s.%" PRIu64, h->name,
                 event->number);
    }
    json_decref(parsed);
    return c;
}

// Of its next events, it takes the copies for webhooks, and if there are none the others. Those
// that are in doubt go one at a time.
static void plan_copies(nats_cluster *nc, holding *h, burst *b) {
    const kept_log *log = &h->chain.contents.logs[LOG_UNEXPORTED];
    size_t first = contents_find(log, h->exported);
    size_t start = b->count;
    for (size_t i = first; i < log->count && i < first + EVENTS_AT_ONCE; i++) {
        copy next = describe_next_copy(nc, h, &log->records[i]);
        bool has_webhooks = b->count > start && b->copies[start].is_for_webhook;
        if (has_webhooks && !next.is_for_webhook)
            continue;
        if (next.is_for_webhook && !has_webhooks)
            b->count = start;
        b->copies = reallocate(b->copies, b->count + 1, sizeof(copy));
        b->copies[b->count++] = next;
        if (next.event->number <= h->doubted)
            break;
    }
}

// Sending

// One that may have been sent is looked for first: nats-server's replicas have been known to drift
// apart over a message that they refuse.
static jetstream_call call_for_copy(const copy *c) {
    if (c->event->number <= c->holding->doubted && !c->holding->is_unsent)
        return jetstream_call_last(c->stream.text, c->subject.text);
    return jetstream_call_store_after(c->subject.text, 0, c->event->bytes, c->event->size);
}

// Returns whether it leaves no doubt.
static bool take_answer(nats_cluster *nc, const copy *c, const jetstream_call *r) {
    holding *h = c->holding;
    h->is_unsent = r->outcome == OUTCOME_ABSENT;
    if (r->outcome != OUTCOME_DONE)
        return h->is_unsent;
    if (c->event->number > h->queued)
        h->queued = c->event->number;
    if (!c->is_for_webhook) {
        h->exported = c->event->number;
        news_tell(nc, r->sequence, c->subject.text, c->event->bytes, c->event->size);
    }
    return true;
}

// Returns whether none is in doubt.
static bool send_burst(nats_tenure *t, jetstream *js, const burst *b) {
    // A copy shuts out another only while its stream keeps it, so a node that was long away waits.
    if (lease_read_standing(&t->lease) != LEASE_HELD)
        return fail(&js->trouble, STATUS_UNAVAILABLE, "the node's lease is in doubt");
    jetstream_call *calls = allocate(b->count, sizeof *calls);
    for (size_t i = 0; i < b->count; i++)
        calls[i] = call_for_copy(&b->copies[i]);
    jetstream_ask(js, calls, b->count);
    holding *in_doubt = NULL;
    for (size_t i = 0; i < b->count; i++) {
        const copy *c = &b->copies[i];
        if (c->holding == in_doubt || !take_answer(t->cluster, c, &calls[i])) {
            in_doubt = c->holding;
            if (c->event->number > in_doubt->doubted)
                in_doubt->doubted = c->event->number;
        }
        jetstream_call_clear(&calls[i]);
    }
    free(calls);
    return !in_doubt;
}

bool exports_send(nats_tenure *t, jetstream *js, holding *const *holdings, size_t count, fault *f) {
    burst b = {0};
    do {
        b.count = 0;
        for (size_t i = 0; i < count; i++)
            plan_copies(t->cluster, holdings[i], &b);
    } while (b.count > 0 && (send_burst(t, js, &b) || jetstream_retry(js, f)));
    free(b.copies);
    return b.count == 0;
}
