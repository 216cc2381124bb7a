#include "server/cluster/names.h"

#include <string.h>

#include "protocol/text.h"
#include "protocol/wire.h"
#include "server/cluster/blobs.h"
#include "server/cluster/commits.h"
#include "server/cluster/exports.h"

// The one note that a deleted world leaves.
#define DEPARTURE_NOTE "deleted"

static void add(nats_tenure *t, holding *h) {
    monitor_enter(&t->monitor);
    LIST_INSERT_HEAD(&t->holdings, h, link);
    monitor_leave(&t->monitor);
}

static holding *withdraw(nats_tenure *t, const char *world) {
    monitor_enter(&t->monitor);
    holding *h = tenure_find(t, world);
    if (h)
        LIST_REMOVE(h, link);
    monitor_leave(&t->monitor);
    return h;
}

// The card stays as it is until the log has been read.
static bool take_entry(nats_tenure *t, holding *h, fault *f) {
    const char *id = t->tenure.id;
    json_t *found;
    if (!entry_read_vacant(&t->for_claims, &h->entry, id, &found, f))
        return false;
    json_t *card = json_object_get(found, "card");
    if (card) {
        byte_buffer text = {0};
        wire_write(WIRE_JSON, card, &text);
        h->card = json_stringn_nocheck(text.data, text.length);
        byte_buffer_clear(&text);
    }
    json_t *value = json_pack("{s:s, s:O*}", "node", id, "card", card);
    bool is_taken = entry_write(t->cluster, &t->for_claims, &h->entry, id, value, f);
    json_decref(value);
    json_decref(found);
    return is_taken;
}

static holding *acquire(nats_tenure *t, const char *world, fault *f) {
    jetstream *js = &t->for_claims;
    holding *h = allocate(1, sizeof *h);
    snprintf(h->name, sizeof h->name, "%s", world);
    h->entry.key = layout_name(WORLD_KEYS, world);
    bool is_read =
        take_entry(t, h, f) && chain_take_over(&h->chain, js, world, h->entry.revision, f);
    exports_doubt_all(h);
    if (is_read && blobs_list(js, h, f) && commits_settle(t, js, &h, 1, f))
        return h;
    holding_destroy(h);
    return NULL;
}

static bool shrink(jetstream *js, holding *h, fault *f) {
    chain *c = &h->chain;
    if (!chain_flush(&c, 1, js, f))
        return false;
    chain_draft_snapshot(c);
    if (!chain_flush(&c, 1, js, f))
        return false;
    if (json_object_size(c->contents.notes) ==
        (contents_note(&c->contents, DEPARTURE_NOTE) != NULL))
        blobs_erase_all(js, h);
    return true;
}

static bool let_go(nats_tenure *t, holding *h, fault *f) {
    jetstream *js = &t->for_claims;
    bool is_free = commits_settle(t, js, &h, 1, f) &&
                   (contents_note(&h->chain.contents, CARD_NOTE) || shrink(js, h, f)) &&
                   commits_show(t, js, h, "", f);
    // An earlier try may have freed it.
    return is_free || f->status == STATUS_CONFLICT;
}

static void begin(nats_tenure *t) {
    monitor_enter(&t->claiming);
    jetstream_allow(&t->for_claims, PATIENCE_SECONDS);
}

// An entry that names a node without a lease would be anyone's to take.
static bool await_lease(nats_tenure *t, fault *f) {
    fail(&t->for_claims.trouble, STATUS_UNAVAILABLE, "the node's lease is in doubt");
    while (lease_read_standing(&t->lease) != LEASE_HELD)
        if (!lease_check(&t->lease, f) || !jetstream_retry(&t->for_claims, f))
            return false;
    return true;
}

bool names_take(tenure *self, const char *world, note_reader *take_note, blob_lister *take_blob,
                void *context, fault *f) {
    nats_tenure *t = (nats_tenure *)self;
    if (!text_is_name(world))
        return fail(f, STATUS_INVALID_ARGUMENT, "%s is not a name", text_quote(world).text);
    begin(t);
    holding *h = await_lease(t, f) ? acquire(t, world, f) : NULL;
    if (h) {
        const char *name;
        json_t *value;
        json_object_foreach(h->chain.contents.notes, name, value) {
            take_note(context, world, name, json_string_value(value));
        }
        json_object_foreach(h->blobs, name, value) {
            take_blob(context, name);
        }
        holding_destroy(withdraw(t, world));
        add(t, h);
    }
    monitor_leave(&t->claiming);
    return h != NULL;
}

bool names_release(tenure *self, const char *world, fault *f) {
    nats_tenure *t = (nats_tenure *)self;
    if (!lease_check(&t->lease, f))
        return false;
    begin(t);
    holding *h = withdraw(t, world);
    bool is_free = !h || let_go(t, h, f);
    if (is_free)
        holding_destroy(h);
    else
        add(t, h);
    monitor_leave(&t->claiming);
    return is_free;
}

static void free_entry(nats_tenure *t, const char *world, uint64_t revision) {
    entry stray = {layout_name(WORLD_KEYS, world), 0};
    json_t *value;
    fault f;
    if (entry_read(&t->for_claims, &stray, &value, &f) && stray.revision == revision) {
        if (json_object_get(value, "card")) {
            json_object_set_new(value, "node", json_string(""));
            entry_write(t->cluster, &t->for_claims, &stray, t->tenure.id, value, &f);
        } else {
            holding *h = acquire(t, world, &f);
            if (h)
                let_go(t, h, &f);
            holding_destroy(h);
        }
    }
    json_decref(value);
}

void names_free_stray(nats_tenure *t, const char *world, uint64_t revision) {
    monitor_enter(&t->claiming);
    jetstream_allow(&t->for_claims, 0);
    monitor_enter(&t->monitor);
    bool is_in_use = tenure_find(t, world) != NULL;
    monitor_leave(&t->monitor);
    if (!is_in_use && lease_read_standing(&t->lease) == LEASE_HELD)
        free_entry(t, world, revision);
    monitor_leave(&t->claiming);
}
