#include "server/core/durable/cursors.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/core/hub_private.h"

enum {
    PAGE_BYTES = 1 << 20
};

typedef struct page_task {
    task task;
    hub *hub;
    char world_name[SCENE_NAME_SIZE];
    uint64_t after;
    size_t limit;
    responder responder;
    json_t *events;
    size_t bytes;
    bool is_read;
    fault fault;
} page_task;

static bool take_event(void *context, const store_record *record) {
    page_task *page = context;
    json_t *event = wire_read(WIRE_JSON, record->bytes, record->size, &(fault){0});
    if (event)
        json_array_append_new(page->events, event);
    page->bytes += record->size;
    return json_array_size(page->events) < page->limit && page->bytes < PAGE_BYTES;
}

static void read_page(task *t) {
    page_task *page = (page_task *)t;
    data_store *store = page->hub->options.store;
    page->is_read = store->read_log(store, page->world_name, LOG_EVENTS, page->after, take_event,
                                    page, &page->fault);
}

static void respond_with(const json_t *events, uint64_t after, responder r) {
    json_t *body = json_pack("{s:O}", "events", events);
    json_int_t next = json_integer_value(json_object_get(json_array_get(events, 0), "seq"));
    if ((uint64_t)next > after + 1)
        json_object_set_new(body, "gap",
                            json_pack("{s:I, s:I}", "after", (json_int_t)after, "next", next));
    r.respond(r.context, body, NULL);
    json_decref(body);
}

static void finish_page(task *t) {
    page_task *page = (page_task *)t;
    page->hub->holds--;
    if (page->is_read)
        respond_with(page->events, page->after, page->responder);
    else
        reply_refuse(page->responder, NULL, &page->fault);
    json_decref(page->events);
    free(page);
}

static void read_from_memory(hub *h, const char *world_name, uint64_t after, size_t limit,
                             responder r) {
    json_t *events = json_array();
    const world *w = hub_find_world(h, world_name);
    for (const logged_event *e = w ? STAILQ_FIRST(&w->events.events) : NULL;
         e && json_array_size(events) < limit; e = STAILQ_NEXT(e, link))
        if (e->seq > after)
            json_array_append_new(events, parcel_document(&e->parcel));
    respond_with(events, after, r);
    json_decref(events);
}

void hub_read_stored_events(hub *h, const char *world_name, uint64_t after, size_t limit,
                            responder r) {
    if (!h->options.store) {
        read_from_memory(h, world_name, after, limit, r);
        return;
    }
    page_task *page = allocate(1, sizeof *page);
    *page = (page_task){
        .task = {.run = read_page, .finish = finish_page},
        .hub = h,
        .after = after,
        .limit = limit,
        .responder = r,
        .events = json_array(),
    };
    snprintf(page->world_name, sizeof page->world_name, "%s", world_name);
    h->holds++;
    hub_submit(h, LANE_STORE, &page->task);
}

static void note_cursor(hub *h, const char *world_name, const char *name, const json_t *seq) {
    char note[STORE_NAME_SIZE];
    snprintf(note, sizeof note, CURSOR_NOTE_PREFIX "%s", name);
    clerk_note(h, world_name, note, seq);
}

void cursors_restore(hub *h, const char *world_name, const char *name, uint64_t seq) {
    if (!json_object_get(h->cursors, world_name))
        json_object_set_new(h->cursors, world_name, json_object());
    json_object_set_new(json_object_get(h->cursors, world_name), name,
                        json_integer((json_int_t)seq));
}

void hub_set_cursor(hub *h, const char *world_name, const char *name, uint64_t seq) {
    cursors_restore(h, world_name, name, seq);
    note_cursor(h, world_name, name,
                json_object_get(json_object_get(h->cursors, world_name), name));
}

const json_t *hub_cursors(const hub *h) {
    return h->cursors;
}

void cursors_erase(hub *h, const char *world_name) {
    const char *name;
    const json_t *seq;
    TREE_FOR_EACH(json_object_get(h->cursors, world_name), name, seq) {
        note_cursor(h, world_name, name, NULL);
    }
    json_object_del(h->cursors, world_name);
}
