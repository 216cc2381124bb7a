// A hub's bulletins: one of all its events, and one for each webhook. They outlive their worlds,
// and the process. Their readers pull, so none of them can slow a world.
#pragma once

#include "server/core/bulletin.h"

// All events

// The position of the last.
uint64_t bulletins_position(const hub *h);
// Returns {"after", "next"} if the next that a reader can have is not `*position` + 1, and moves
// the position to just before that one. Else NULL.
json_t *bulletins_take_gap(const hub *h, uint64_t *position);
// After that: returns the next, which is only lent, and moves the position to it. Else NULL.
const bulletin_entry *bulletins_take_event(const hub *h, uint64_t *position);

// Webhooks, by their place in the hub's options

typedef struct delivery {
    message *body; // JSON: an event, or a gap. The caller releases it.
    uint64_t position;
} delivery;

// Gives the oldest that has not been delivered, if there is one.
bool bulletins_next_delivery(const hub *h, size_t webhook, delivery *next);
void bulletins_note_delivered(hub *h, size_t webhook, uint64_t position);

// For the rest of core

typedef struct bulletins {
    bulletin *list; // Those of the webhooks, and then that of all.
    size_t count;
    json_t *missed_webhooks; // The set of unknown names that have been logged.
} bulletins;

void bulletins_init(hub *h);
void bulletins_clear(bulletins *all);
// Reads them from the store, once the hub has its cursors and before it has any event.
void bulletins_restore(hub *h, void (*done)(void *context, const fault *f), void *context);

// Each event goes through both: in the commit that stores it, and after that. A node leaves
// them to its cluster, which gives them to every front.
void bulletins_store(hub *h, const json_t *event);
void bulletins_publish(hub *h, const json_t *event);
void bulletins_take_from_cluster(hub *h, uint64_t position, const json_t *event);

// Fails if a scene or a command names, at any depth, a webhook that the hub lacks.
bool bulletins_check_webhooks(const hub *h, const json_t *document, fault *f);
