#include "server/core/durable/departures.h"

#include "server/core/durable/cursors.h"
#include "server/core/hub_private.h"
#include "server/core/memo.h"

enum {
    KEPT_NAMES = 16384,
    KEPT_HISTORIES = 64,
};

void departures_init(departures *d) {
    *d = (departures){.by_name = json_object(), .recent = json_object()};
}

void departures_clear(departures *d) {
    json_decref(d->by_name);
    json_decref(d->recent);
}

static json_t *describe(const char *name, last_numbers last) {
    return json_pack("{s:s, s:I, s:I, s:I}", "name", name, "epoch", (json_int_t)last.epoch, "seq",
                     (json_int_t)last.seq, "source", (json_int_t)last.source);
}

last_numbers departures_read(const json_t *note) {
    return (last_numbers){tree_get_count(note, "epoch"), tree_get_count(note, "seq"),
                          tree_get_count(note, "source")};
}

static const char *name_of(const json_t *note) {
    return json_string_value(json_object_get(note, "name"));
}

static void forget(hub *h, const json_t *note) {
    last_numbers *highest = &h->departures.forgotten;
    last_numbers last = departures_read(note);
    highest->epoch = last.epoch > highest->epoch ? last.epoch : highest->epoch;
    highest->seq = last.seq > highest->seq ? last.seq : highest->seq;
    json_t *summary = describe("", *highest);
    clerk_note(h, "", DEPARTURE_NOTE, summary);
    clerk_note(h, name_of(note), DEPARTURE_NOTE, NULL);
    json_decref(summary);
}

void departures_add(hub *h, const char *name, last_numbers last) {
    departures *d = &h->departures;
    json_t *note = describe(name, last);
    clerk_note(h, name, DEPARTURE_NOTE, note);
    // A cluster has its events elsewhere, and a node can only write under the names that it has.
    if (h->node) {
        clerk_trim(h, name, LOG_EVENTS, UINT64_MAX);
        json_object_set_new(d->by_name, name, note);
        return;
    }
    json_t *stale = memo_put(d->recent, KEPT_HISTORIES, name, json_incref(note));
    if (stale) {
        clerk_trim(h, name_of(stale), LOG_EVENTS, UINT64_MAX);
        cursors_erase(h, name_of(stale));
    }
    json_t *oldest = memo_put(d->by_name, KEPT_NAMES, name, note);
    if (oldest)
        forget(h, oldest);
    json_decref(stale);
    json_decref(oldest);
}

last_numbers departures_take(hub *h, const char *name) {
    departures *d = &h->departures;
    const json_t *note = json_object_get(d->by_name, name);
    if (!note)
        return d->forgotten;
    last_numbers last = departures_read(note);
    json_object_del(d->by_name, name);
    json_object_del(d->recent, name);
    clerk_note(h, name, DEPARTURE_NOTE, NULL);
    return last;
}

void departures_restore(hub *h, const char *name, json_t *note) {
    departures *d = &h->departures;
    if (!name[0]) {
        d->forgotten = departures_read(note);
        return;
    }
    json_t *kept = describe(name, departures_read(note));
    json_decref(memo_put(d->recent, KEPT_HISTORIES, name, json_incref(kept)));
    json_object_set_new(d->by_name, name, kept);
}

void departures_forget(hub *h, const char *name) {
    json_object_del(h->departures.by_name, name);
    json_object_del(h->departures.recent, name);
}
