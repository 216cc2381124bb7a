#include "server/cluster/exports.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"
#include "server/cluster/news.h"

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

static const store_record *next_event(const holding *h) {
    const kept_log *log = &h->chain.contents.logs[LOG_UNEXPORTED];
    size_t index = contents_find(log, h->exported);
    return index < log->count ? &log->records[index] : NULL;
}

// Only one that some node names has a stream.
static bool has_stream(member *m, const char *webhook) {
    for (size_t i = 0; i < m->webhook_count; i++)
        if (strcmp(m->webhooks[i], webhook) == 0)
            return true;
    return text_is_name(webhook) &&
           directory_has(&m->directory, layout_name(WEBHOOK_KEYS, webhook).text);
}

// The webhook's copy goes first, so that it is there when its sender hears of the event. One that
// may have been sent is looked for first: nats-server's replicas have been known to drift apart
// over a message that they refuse.
static request request_copy(member *m, const holding *h) {
    const store_record *event = next_event(h);
    json_t *parsed =
        h->queued < event->number ? json_loadb(event->bytes, event->size, 0, NULL) : NULL;
    const char *webhook = json_string_value(json_object_get(parsed, "webhook"));
    nats_name stream = {EVENT_STREAM};
    char subject[SUBJECT_SIZE];
    snprintf(subject, sizeof subject, EVENT_SUBJECTS "%s.%" PRIu64, h->name, event->number);
    if (webhook && has_stream(m, webhook)) {
        stream = layout_name(WEBHOOK_STREAMS, webhook);
        snprintf(subject, sizeof subject, WEBHOOK_SUBJECTS "%.64s.%s.%" PRIu64, webhook, h->name,
                 event->number);
    }
    json_decref(parsed);
    return h->is_unsent ? request_store_after(subject, 0, event->bytes, event->size)
                        : request_last(stream.text, subject);
}

static void take_answer(member *m, holding *h, const request *r) {
    const char *subject = r->is_conditional ? r->subject : request_found_subject(r);
    h->is_unsent =
        r->outcome == OUTCOME_ABSENT || (r->outcome == OUTCOME_DONE && r->is_conditional);
    if (r->outcome != OUTCOME_DONE || !subject)
        return;
    const store_record *event = next_event(h);
    h->queued = event->number;
    if (layout_rest(EVENT_SUBJECTS, subject)) {
        h->exported = event->number;
        news_tell(m, r->sequence, subject, event->bytes, event->size);
    }
}

// Returns whether none is in doubt.
static bool send_next_of_each(nats_tenure *t, jetstream *js, holding *const *holdings,
                              size_t count) {
    // A copy shuts out another only while its stream keeps it, so a node that was long away waits.
    if (lease_read_standing(&t->lease) != LEASE_HELD)
        return fail(&js->trouble, STATUS_UNAVAILABLE, "the node's lease is in doubt");
    request *requests = allocate(count, sizeof *requests);
    for (size_t i = 0; i < count; i++)
        requests[i] = request_copy(t->member, holdings[i]);
    jetstream_ask(js, requests, count);
    bool is_certain = true;
    for (size_t i = 0; i < count; i++) {
        is_certain &= requests[i].outcome == OUTCOME_DONE || requests[i].outcome == OUTCOME_ABSENT;
        take_answer(t->member, holdings[i], &requests[i]);
        request_clear(&requests[i]);
    }
    free(requests);
    return is_certain;
}

bool exports_send(nats_tenure *t, jetstream *js, holding *const *holdings, size_t count, fault *f) {
    holding **busy = allocate(count, sizeof(holding *));
    size_t busy_count;
    do {
        busy_count = 0;
        for (size_t i = 0; i < count; i++)
            if (next_event(holdings[i]))
                busy[busy_count++] = holdings[i];
    } while (busy_count > 0 &&
             (send_next_of_each(t, js, busy, busy_count) || jetstream_retry(js, f)));
    free((void *)busy);
    return busy_count == 0;
}
