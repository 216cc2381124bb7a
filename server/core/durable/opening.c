// A hub's start: it reads the store's notes, and restores the worlds that clients made.

#include <stdlib.h>

#include "server/core/durable/dormant.h"
#include "server/core/durable/files.h"
#include "server/core/durable/notes.h"
#include "server/core/durable/revival.h"
#include "server/core/hub_private.h"

typedef struct opening {
    task task;
    hub *hub;
    responder responder;
    stored_notes notes;
    json_t *files; // The set of those that notes refer to.
    uint64_t last_file;
    json_t *names; // Of the worlds to restore.
    size_t next_name;
    fault fault;
} opening;

static void conclude(opening *o) {
    o->hub->holds--;
    if (o->fault.status == STATUS_OK)
        hub_acknowledge(o->hub, o->responder);
    else
        reply_refuse(o->responder, NULL, &o->fault);
    notes_clear(&o->notes);
    json_decref(o->files);
    json_decref(o->names);
    free(o);
}

// Worlds

static const char *name_at(const opening *o, size_t index) {
    return json_string_value(json_array_get(o->names, index));
}

static void revive_next(void *context, const fault *f) {
    opening *o = context;
    if (f) {
        fault reason;
        fail(&reason, f->status, "it stays in the store, and cannot be restored: %s", f->message);
        health_note_damage(o->hub, name_at(o, o->next_name - 1), &reason);
    }
    if (name_at(o, o->next_name) && !o->hub->is_closing)
        revival_start(o->hub, name_at(o, o->next_name++), revive_next, o);
    else
        conclude(o);
}

static void choose_worlds(opening *o) {
    hub *h = o->hub;
    json_t *stored = json_copy(h->dormant);
    const char *name;
    const json_t *notes;
    TREE_FOR_EACH(stored, name, notes) {
        const json_t *note = json_object_get(notes, WORLD_NOTE);
        const json_t *expires = json_object_get(note, "expires");
        if (expires && json_number_value(expires) <= hub_utc(h))
            dormant_discard(h, name);
        else if (note && !json_object_get(note, "served"))
            json_array_append_new(o->names, json_string(name));
    }
    json_decref(stored);
}

// Files. One that no note refers to was being written or erased when the server last ended.

static void count_file(opening *o, const char *name) {
    uint64_t file = files_number(name);
    o->last_file = file > o->last_file ? file : o->last_file;
}

static void sweep_file(void *context, const char *name) {
    opening *o = context;
    data_store *store = o->hub->options.store;
    count_file(o, name);
    if (files_number(name) && !json_object_get(o->files, name))
        store->erase_blob(store, name);
}

static void sweep_files(task *t) {
    opening *o = (opening *)t;
    const char *name;
    const json_t *value;
    TREE_FOR_EACH(o->files, name, value) {
        count_file(o, name);
    }
    data_store *store = o->hub->options.store;
    store->list_blobs(store, sweep_file, o, &o->fault);
}

static void finish_bulletins(void *context, const fault *f) {
    opening *o = context;
    if (f)
        o->fault = *f;
    if (o->fault.status == STATUS_OK)
        choose_worlds(o);
    revive_next(o, NULL);
}

static void finish_sweep(task *t) {
    opening *o = (opening *)t;
    o->hub->last_file = o->last_file;
    bulletins_restore(o->hub, finish_bulletins, o);
}

// Notes

static void read_notes(task *t) {
    opening *o = (opening *)t;
    data_store *store = o->hub->options.store;
    if (store->read_notes(store, notes_take, &o->notes, &o->fault))
        o->fault = o->notes.fault;
}

static void finish_notes(task *t) {
    opening *o = (opening *)t;
    if (o->fault.status != STATUS_OK) {
        conclude(o);
        return;
    }
    notes_file(o->hub, &o->notes);
    dormant_list_files(o->hub, o->files);
    *t = (task){.run = sweep_files, .finish = finish_sweep};
    hub_submit(o->hub, LANE_BLOBS, t);
}

void hub_open(hub *h, responder r) {
    h->is_opening = true;
    if (!h->options.store) {
        hub_acknowledge(h, r);
        return;
    }
    opening *o = allocate(1, sizeof *o);
    *o = (opening){
        .task = {.run = read_notes, .finish = finish_notes},
        .hub = h,
        .responder = r,
        .files = json_object(),
        .names = json_array(),
    };
    h->holds++;
    hub_submit(h, LANE_STORE, &o->task);
}

void hub_begin(hub *h) {
    if (!h->is_opening)
        return;
    h->is_opening = false;
    const char *name;
    const json_t *notes;
    TREE_FOR_EACH(h->dormant, name, notes) {
        if (dormant_has_past(h, name) && json_object_get(dormant_note(h, name), "served"))
            hub_log(h, LOG_INFO, "world %s stays in the store until its scene is served again",
                    name);
    }
}
