#include "server/core/bulletins.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"
#include "server/core/durable/cursors.h"
#include "server/core/front/front_private.h"
#include "server/core/memo.h"

// No world can have these names.
#define ALL_NAME "*"
#define WEBHOOK_NAME "webhook:%s"

#define DELIVERED_CURSOR "delivered"

enum {
    // How many times as many events each keeps as a world does, and the most that that may be.
    ALL_MULTIPLE = 4,
    WEBHOOK_MULTIPLE = 16,
    MAX_WORLD_EVENTS = 4096,
    BYTES_PER_MULTIPLE = 2 << 20,
    PAGE_EVENTS = 4096,
    LOGGED_NAMES = 256,
};

static bulletin empty_bulletin(const hub *h, size_t multiple) {
    size_t events = h->options.limits.events;
    return (bulletin){
        .max_count = multiple * (events < MAX_WORLD_EVENTS ? events : MAX_WORLD_EVENTS),
        .max_bytes = multiple * BYTES_PER_MULTIPLE,
    };
}

static bulletin *bulletin_of_all(const hub *h) {
    return &h->bulletins.list[h->options.webhook_count];
}

void bulletins_init(hub *h) {
    size_t count = h->options.webhook_count + 1;
    h->bulletins = (bulletins){allocate(count, sizeof(bulletin)), count, json_object()};
    for (size_t i = 0; i < h->options.webhook_count; i++) {
        h->bulletins.list[i] = empty_bulletin(h, WEBHOOK_MULTIPLE);
        snprintf(h->bulletins.list[i].name, STORE_NAME_SIZE, WEBHOOK_NAME, h->options.webhooks[i]);
    }
    *bulletin_of_all(h) = empty_bulletin(h, ALL_MULTIPLE);
    snprintf(bulletin_of_all(h)->name, STORE_NAME_SIZE, ALL_NAME);
}

void bulletins_clear(bulletins *all) {
    for (size_t i = 0; i < all->count; i++)
        bulletin_clear(&all->list[i]);
    free(all->list);
    json_decref(all->missed_webhooks);
}

// Writing

static bulletin *find_webhook(const hub *h, const char *name) {
    for (size_t i = 0; name && i < h->options.webhook_count; i++)
        if (strcmp(h->options.webhooks[i], name) == 0)
            return &h->bulletins.list[i];
    return NULL;
}

static const char *webhook_in(const json_t *map) {
    return json_string_value(json_object_get(map, "webhook"));
}

void bulletins_store(hub *h, const json_t *event) {
    if (h->node)
        return;
    bulletin_store(h, bulletin_of_all(h), event);
    const char *name = webhook_in(event);
    bulletin *queue = find_webhook(h, name);
    if (queue) {
        bulletin_store(h, queue, event);
    } else if (name && !json_object_get(h->bulletins.missed_webhooks, name)) {
        hub_log(h, LOG_WARNING, "the server has no --webhook %s, so its events are not delivered",
                name);
        json_decref(memo_put(h->bulletins.missed_webhooks, LOGGED_NAMES, name, json_true()));
    }
}

void bulletins_publish(hub *h, const json_t *event) {
    if (h->node)
        return;
    bulletin_publish(bulletin_of_all(h), event);
    bulletin *queue = find_webhook(h, webhook_in(event));
    if (queue)
        bulletin_publish(queue, event);
}

void bulletins_take_from_cluster(hub *h, uint64_t position, const json_t *event) {
    bulletin_place(bulletin_of_all(h), position, event);
}

bool bulletins_check_webhooks(const hub *h, const json_t *document, fault *f) {
    const char *name = webhook_in(document);
    if (name && !find_webhook(h, name))
        return fail(f, STATUS_INVALID_ARGUMENT,
                    "there is no webhook %s; the operator names them with --webhook NAME=URL",
                    text_quote(name).text);
    for (size_t i = 0; i < json_array_size(document); i++)
        if (!bulletins_check_webhooks(h, json_array_get(document, i), f))
            return false;
    const char *key;
    const json_t *member;
    TREE_FOR_EACH(document, key, member) {
        if (!bulletins_check_webhooks(h, member, f))
            return false;
    }
    return true;
}

// Reading

uint64_t bulletins_position(const hub *h) {
    return bulletin_of_all(h)->last;
}

json_t *bulletins_take_gap(const hub *h, uint64_t *position) {
    const bulletin *all = bulletin_of_all(h);
    uint64_t after = *position;
    if (after >= all->dropped && after <= all->last)
        return NULL;
    *position = after > all->last ? all->last : all->dropped;
    return json_pack("{s:I, s:I}", "after", (json_int_t)after, "next", (json_int_t)*position + 1);
}

const bulletin_entry *bulletins_take_event(const hub *h, uint64_t *position) {
    return *position < bulletins_position(h) ? bulletin_at(bulletin_of_all(h), ++*position) : NULL;
}

static uint64_t last_delivered(const hub *h, const bulletin *queue) {
    return tree_get_count(json_object_get(hub_cursors(h), queue->name), DELIVERED_CURSOR);
}

static delivery describe_gap(const hub *h, size_t webhook, uint64_t after, uint64_t last_lost) {
    json_t *gap =
        json_pack("{s:s, s:s, s:I, s:I}", "type", "gap", "webhook", h->options.webhooks[webhook],
                  "after", (json_int_t)after, "next", (json_int_t)last_lost + 1);
    delivery made = {message_encode(gap, ENCODING_JSON), last_lost};
    json_decref(gap);
    return made;
}

static bool next_from_cluster(const hub *h, size_t webhook, delivery *next) {
    posting oldest;
    if (!h->front->cluster->next_posting(h->front->cluster, webhook, &oldest))
        return false;
    *next = oldest.position == oldest.after + 1
                ? (delivery){message_copy(oldest.text, oldest.size, true), oldest.position}
                : describe_gap(h, webhook, oldest.after, oldest.position - 1);
    return true;
}

bool bulletins_next_delivery(const hub *h, size_t webhook, delivery *next) {
    if (h->front)
        return next_from_cluster(h, webhook, next);
    const bulletin *queue = &h->bulletins.list[webhook];
    uint64_t after = last_delivered(h, queue);
    if (h->is_opening || after == queue->last)
        return false;
    *next = after >= queue->dropped
                ? (delivery){message_retain(bulletin_at(queue, after + 1)->text), after + 1}
                : describe_gap(h, webhook, after, queue->dropped);
    return true;
}

void bulletins_note_delivered(hub *h, size_t webhook, uint64_t position) {
    if (h->front) {
        h->front->cluster->note_posted(h->front->cluster, webhook, position);
        return;
    }
    bulletin *queue = &h->bulletins.list[webhook];
    hub_set_cursor(h, queue->name, DELIVERED_CURSOR, position);
    bulletin_drop_through(queue, position);
}

// Restoring

typedef struct restoring {
    hub *hub;
    size_t index;
    void (*done)(void *context, const fault *f);
    void *context;
} restoring;

static void read_page(restoring *r);

static void take_page(void *context, const json_t *body, const fault *f) {
    restoring *r = context;
    bulletin *queue = &r->hub->bulletins.list[r->index];
    uint64_t last_before = queue->last;
    const json_t *page = json_object_get(body, "events");
    for (size_t i = 0; i < json_array_size(page); i++)
        bulletin_restore(queue, json_array_get(page, i));
    r->index += queue->last == last_before;
    if (!f && r->index < r->hub->bulletins.count) {
        read_page(r);
        return;
    }
    r->done(r->context, f);
    free(r);
}

static void read_page(restoring *r) {
    const bulletin *queue = &r->hub->bulletins.list[r->index];
    hub_read_stored_events(r->hub, queue->name, queue->last, PAGE_EVENTS,
                           (responder){take_page, r});
}

void bulletins_restore(hub *h, void (*done)(void *context, const fault *f), void *context) {
    for (size_t i = 0; i < h->options.webhook_count; i++)
        bulletin_drop_through(&h->bulletins.list[i], last_delivered(h, &h->bulletins.list[i]));
    restoring *r = allocate(1, sizeof *r);
    *r = (restoring){h, .done = done, .context = context};
    read_page(r);
}
