#include "server/cluster/commits.h"

#include <stdlib.h>
#include <string.h>

#include "server/cluster/exports.h"

static bool flush(jetstream *js, holding *const *holdings, size_t count, fault *f) {
    chain **chains = allocate(count, sizeof(chain *));
    for (size_t i = 0; i < count; i++)
        chains[i] = &holdings[i]->chain;
    bool is_flushed = chain_flush(chains, count, js, f);
    free((void *)chains);
    return is_flushed;
}

bool commits_show(nats_tenure *t, jetstream *js, holding *h, const char *holder, fault *f) {
    json_t *text = json_object_get(h->chain.contents.notes, CARD_NOTE);
    json_t *card = text ? json_loads(json_string_value(text), JSON_DECODE_ANY, NULL) : NULL;
    json_t *value =
        card || holder[0] ? json_pack("{s:s, s:o*}", "node", holder, "card", card) : NULL;
    bool is_written = entry_write(t->cluster, js, &h->entry, t->tenure.id, value, f);
    json_decref(value);
    // A write that is in doubt leaves a card that equals none.
    json_decref(h->card);
    h->card = is_written ? json_incref(text) : json_null();
    return is_written;
}

static bool show_cards(nats_tenure *t, jetstream *js, holding *const *holdings, size_t count,
                       fault *f) {
    for (size_t i = 0; i < count; i++) {
        holding *h = holdings[i];
        const json_t *card = json_object_get(h->chain.contents.notes, CARD_NOTE);
        if (card != h->card && !json_equal(card, h->card) &&
            !commits_show(t, js, h, t->tenure.id, f))
            return false;
    }
    return true;
}

// A snapshot may take a tenth of a second, and worlds that began together need theirs together. So
// a commit makes one, for the world with the longest chain.
static void draft_compactions(holding *const *holdings, size_t count) {
    chain *neediest = NULL;
    for (size_t i = 0; i < count; i++) {
        chain *c = &holdings[i]->chain;
        if (chain_needs_snapshot(c) && (!neediest || c->length > neediest->length))
            neediest = c;
    }
    for (size_t i = 0; i < count; i++) {
        chain *c = &holdings[i]->chain;
        (c == neediest ? chain_draft_snapshot : chain_draft_digest)(c);
    }
}

// Nothing is lost if this fails, as the drafts go ahead of the next commit. So it gets one try.
static void tidy(jetstream *js, holding *const *holdings, size_t count) {
    double deadline = js->deadline;
    jetstream_allow(js, 0);
    for (size_t i = 0; i < count; i++)
        exports_draft_receipt(holdings[i]);
    if (flush(js, holdings, count, &(fault){0})) {
        draft_compactions(holdings, count);
        flush(js, holdings, count, &(fault){0});
    }
    js->deadline = deadline;
}

bool commits_settle(nats_tenure *t, jetstream *js, holding *const *holdings, size_t count,
                    fault *f) {
    if (!flush(js, holdings, count, f) || !show_cards(t, js, holdings, count, f) ||
        !exports_send(t, js, holdings, count, f))
        return false;
    tidy(js, holdings, count);
    return true;
}

// Gives each world its share of the writes, and lists those worlds.
static size_t stage(nats_tenure *t, const store_write *first, holding ***touched) {
    size_t count = 0;
    holding *h = NULL;
    monitor_enter(&t->monitor);
    for (const store_write *w = first; w; w = w->next) {
        if (!h || strcmp(h->name, w->world) != 0)
            h = tenure_find(t, w->world);
        CHECK(h);
        if (h->staged.length == 0) {
            *touched = reallocate((void *)*touched, count + 1, sizeof(holding *));
            (*touched)[count++] = h;
        }
        contents_encode(w, &h->staged);
        exports_stage(w, &h->staged);
    }
    monitor_leave(&t->monitor);
    return count;
}

// A list that is given again is stored again, once its first record is out of doubt. That does no
// harm, and saves telling it from a new one.
bool commits_write(data_store *s, const store_write *first, fault *f) {
    nats_tenure *t = tenure_of_store(s);
    if (!lease_check(&t->lease, f))
        return false;
    jetstream *js = &t->for_commits;
    jetstream_allow(js, PATIENCE_SECONDS);
    holding **touched = NULL;
    size_t count = stage(t, first, &touched);
    bool is_stored = flush(js, touched, count, f);
    for (size_t i = 0; i < count; i++) {
        if (is_stored)
            chain_draft_commit(&touched[i]->chain, &touched[i]->staged);
        byte_buffer_clear(&touched[i]->staged);
    }
    is_stored = is_stored && commits_settle(t, js, touched, count, f);
    free((void *)touched);
    if (!is_stored && f->status == STATUS_CONFLICT) {
        lease_end(&t->lease, f->message);
        f->status = STATUS_UNAVAILABLE;
    }
    return is_stored;
}

bool commits_read_log(data_store *s, const char *world, store_log log, uint64_t after,
                      record_reader *take, void *context, fault *f) {
    nats_tenure *t = tenure_of_store(s);
    if (!lease_check(&t->lease, f))
        return false;
    monitor_enter(&t->monitor);
    const holding *h = tenure_find(t, world);
    const kept_log *kept = h ? &h->chain.contents.logs[log] : &(kept_log){0};
    for (size_t i = contents_find(kept, after); i < kept->count; i++)
        if (!take(context, &kept->records[i]))
            break;
    monitor_leave(&t->monitor);
    return true;
}
