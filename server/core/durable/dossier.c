#include "server/core/durable/dossier.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/core/audience.h"
#include "server/core/digest.h"
#include "server/core/gate.h"
#include "server/core/hub_private.h"
#include "server/core/remote/card.h"

enum {
    STORED_EVENTS_PER_KEPT = 4, // How much further back the store's events go than memory's.
    RECORDS_PER_TRIM = 16,
};

// A world that nobody stirs costs one small commit in this time, and a crash sets it back as far.
static const double quiet_seconds = 5;

void dossier_touch(world *w) {
    if (w->is_closed)
        return;
    w->dossier.has_changed = true;
    clerk_open_batch(w->hub);
}

void dossier_add_command(world *w) {
    const journal_record *added = &w->journal.records[w->journal.count - 1];
    clerk_append(w->hub, w->name, LOG_JOURNAL,
                 &(store_record){added->number, added->tick, added->line, strlen(added->line)});
    dossier_touch(w);
}

// Keys

void dossier_add_key(world *w, const char *key, const json_t *record) {
    if (!w->hub->options.store)
        return;
    json_t *pair = json_pack("[s, O]", key, record);
    byte_buffer text = {0};
    wire_write(WIRE_JSON, pair, &text);
    uint64_t number = ++w->dossier.last_key;
    clerk_append(w->hub, w->name, LOG_KEYS,
                 &(store_record){number, w->state.tick, text.data, text.length});
    if (number > GATE_KEPT_KEYS && number % RECORDS_PER_TRIM == 0)
        clerk_trim(w->hub, w->name, LOG_KEYS, number - GATE_KEPT_KEYS);
    byte_buffer_clear(&text);
    json_decref(pair);
}

void dossier_clear_keys(world *w) {
    json_object_clear(w->keys);
    clerk_trim(w->hub, w->name, LOG_KEYS, UINT64_MAX);
}

// Events

// It goes to whichever world has its world's name by the time that it is durable.
typedef struct held_event {
    waiter waiter;
    LIST_ENTRY(held_event) link;
    hub *hub;
    json_t *document;
} held_event;

static const char *world_name_of(const held_event *held) {
    return json_string_value(json_object_get(held->document, "world"));
}

static void release_event(waiter *self, const fault *f) {
    held_event *held = (held_event *)self;
    LIST_REMOVE(held, link);
    world *w = hub_find_world(held->hub, world_name_of(held));
    if (!f)
        bulletins_publish(held->hub, held->document);
    if (!f && w)
        audience_publish_event(w, held->document);
    else
        json_decref(held->document);
    free(held);
}

size_t dossier_count_held_events(const hub *h, const char *world_name) {
    size_t count = 0;
    const held_event *held;
    LIST_FOREACH(held, &h->held_events, link) {
        count += strcmp(world_name_of(held), world_name) == 0;
    }
    return count;
}

static void store_event(world *w, const json_t *event) {
    byte_buffer text = {0};
    wire_write(WIRE_JSON, event, &text);
    store_record record = {w->last_seq, tree_get_count(event, "tick"), text.data, text.length};
    clerk_append(w->hub, w->name, LOG_EVENTS, &record);

    // Memory's bounds are a count and a size, and this event stands for the size of all.
    const event_log *log = &w->events;
    uint64_t fitting = log->max_bytes / text.length;
    uint64_t kept = STORED_EVENTS_PER_KEPT * (fitting < log->max_count ? fitting : log->max_count);
    uint64_t in_memory = w->last_seq - log->last_seq + log->count;
    kept = kept > in_memory ? kept : in_memory;
    if (w->last_seq > kept && w->last_seq % RECORDS_PER_TRIM == 0)
        clerk_trim(w->hub, w->name, LOG_EVENTS, w->last_seq - kept);
    byte_buffer_clear(&text);
    dossier_touch(w);
}

void dossier_add_event(world *w, json_t *event) {
    w->last_seq++;
    if (w->hub->options.store)
        store_event(w, event);
    bulletins_store(w->hub, event);
    held_event *held = allocate(1, sizeof *held);
    *held = (held_event){.waiter.release = release_event, .hub = w->hub, .document = event};
    LIST_INSERT_HEAD(&w->hub->held_events, held, link);
    clerk_await(w->hub, &held->waiter);
}

// Readings: a line of JSON with the probes' names, then a row of doubles for each tick.

void dossier_add_readings(world *w, uint64_t from, uint64_t to) {
    if (!w->hub->options.store)
        return;
    probe_table table = history_read(&w->history, from, to);
    if (table.tick_count > 0 && table.probe_count > 0) {
        byte_buffer bytes = {0};
        for (size_t i = 0; i < table.probe_count; i++)
            byte_buffer_print(&bytes, "%s\"%s\"", i == 0 ? "[" : ",", table.names[i]);
        byte_buffer_print(&bytes, "]\n");
        byte_buffer_append(&bytes, table.readings,
                           table.tick_count * table.probe_count * sizeof(double));
        store_record record = {to, table.first_tick, bytes.data, bytes.length};
        clerk_append(w->hub, w->name, LOG_PROBES, &record);
        byte_buffer_clear(&bytes);
    }
    if (w->history.kept.first_tick > 1)
        clerk_trim(w->hub, w->name, LOG_PROBES, w->history.kept.first_tick - 1);
    probe_table_clear(&table);
}

static bool read_names(const char *line, size_t length, probe_table *table) {
    json_t *names = wire_read(WIRE_JSON, line, length, &(fault){0});
    size_t count = json_array_size(names);
    table->names = allocate(count, sizeof *table->names);
    for (size_t i = 0; i < count; i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (name && strlen(name) < SCENE_NAME_SIZE)
            memcpy(table->names[table->probe_count++], name, strlen(name));
    }
    json_decref(names);
    return count > 0 && count <= SCENE_MAX_OBJECTS && table->probe_count == count;
}

bool dossier_restore_readings(probe_history *history, const store_record *record) {
    const char *line = record->bytes;
    const char *end = record->size > 0 ? memchr(line, '\n', record->size) : NULL;
    probe_table table = {.first_tick = record->tick};
    bool is_sound = end && read_names(line, (size_t)(end - line), &table);
    if (is_sound) {
        size_t size = record->size - (size_t)(end + 1 - line);
        table.tick_count = size / sizeof(double) / table.probe_count;
        table.readings = memcpy(allocate(size, 1), end + 1, size);
        history_extend(history, &table);
    }
    probe_table_clear(&table);
    return is_sound;
}

// The world as a whole

void dossier_set_origin(world *w) {
    if (!w->hub->options.store)
        return;
    clerk_trim(w->hub, w->name, LOG_ORIGINS, UINT64_MAX);
    clerk_append_checkpoint(w->hub, w->name, LOG_ORIGINS, w->epoch,
                            checkpoint_create(edition_copy(w->base->origin)));
}

void dossier_erase(hub *h, const char *world_name) {
    for (store_log log = 0; log < STORE_LOG_COUNT; log++)
        if (log != LOG_EVENTS)
            clerk_trim(h, world_name, log, UINT64_MAX);
    clerk_note(h, world_name, WORLD_NOTE, NULL);
    if (h->node)
        clerk_note(h, world_name, CARD_NOTE, NULL);
}

static void set_count(json_t *note, const char *key, uint64_t count) {
    json_object_set_new(note, key, json_integer((json_int_t)count));
}

static void set_flag(json_t *note, const char *key, bool is_set) {
    if (is_set)
        json_object_set_new(note, key, json_true());
}

static void write_card(world *w) {
    json_t *card = card_describe(w);
    uint64_t digest = digest_tree(0, card);
    if (digest != w->dossier.card_digest)
        clerk_note(w->hub, w->name, CARD_NOTE, card);
    w->dossier.card_digest = digest;
    json_decref(card);
}

static void write_note(world *w, double now) {
    hub *h = w->hub;
    json_t *note = json_object();
    set_count(note, "epoch", w->epoch);
    set_count(note, "tick", w->state.tick);
    set_flag(note, "ticking", w->state.is_ticking);
    set_count(note, "seq", w->last_seq);
    set_count(note, "events_after", w->events.last_seq - w->events.count);
    set_count(note, "last_command", w->journal.last_number);
    set_flag(note, "paused", w->pace.is_paused);
    set_count(note, "steps", pace_steps_left(&w->pace));
    set_flag(note, "stopped", w->stopped.status != STATUS_OK);
    if (isfinite(w->expiry))
        json_object_set_new(note, "expires", json_real(hub_utc(h) + w->expiry - now));
    if (json_object_size(w->kicks) > 0)
        json_object_set(note, "kicks", w->kicks);
    set_count(note, "source", w->dossier.source);
    set_flag(note, "served", w->dossier.is_served);
    set_count(note, "origin", w->origin);
    if (!w->timeline.must_rebase)
        json_object_set(note, "simulator", h->simulator);
    json_object_set_new(note, "checkpoints", timeline_describe(&w->timeline));
    clerk_note(h, w->name, WORLD_NOTE, note);
    json_decref(note);
    if (h->node)
        write_card(w);
    w->dossier.has_changed = w->dossier.has_ticked = false;
}

static void catch_up_on_ticks(hub *h, double now, double *next) {
    bool is_due = now >= h->quiet_until || h->is_closing;
    world *w;
    TAILQ_FOREACH(w, &h->worlds, link) {
        if (w->dossier.has_ticked && is_due)
            dossier_touch(w);
        else if (w->dossier.has_ticked)
            *next = fmin(*next, h->quiet_until);
    }
    if (is_due)
        h->quiet_until = now + quiet_seconds;
}

// A note is written as its batch is sealed, so it agrees with everything else in that commit.
void dossier_advance(hub *h, double now, double *next) {
    if (!h->options.store)
        return;
    catch_up_on_ticks(h, now, next);
    if (clerk_is_ready(h, now)) {
        world *w;
        TAILQ_FOREACH(w, &h->worlds, link) {
            if (w->dossier.has_changed)
                write_note(w, now);
        }
    }
    clerk_advance(h, now, next);
}
