// A numbered queue of events from any worlds, bounded in count and in bytes, and mirrored in the
// store. An event gets its position as it is stored, and joins the queue once that is durable.
#pragma once

#include "server/core/hub.h"
#include "server/core/message.h"

typedef struct bulletin_entry {
    char world[SCENE_NAME_SIZE];
    message *text; // JSON.
} bulletin_entry;

typedef struct bulletin {
    char name[STORE_NAME_SIZE]; // In the store, where it stands beside the worlds'.
    bulletin_entry **ring;
    size_t max_count;
    size_t max_bytes;
    size_t bytes;
    // Positions count from 1. It holds those above `dropped`, up to `last`.
    uint64_t dropped;
    uint64_t last;
    uint64_t last_stored;
} bulletin;

void bulletin_clear(bulletin *queue);

// Each event goes through both, in the same order.
void bulletin_store(hub *h, bulletin *queue, const json_t *event);
void bulletin_publish(bulletin *queue, const json_t *event);
// Takes up one that was stored at that position.
void bulletin_place(bulletin *queue, uint64_t position, const json_t *event);
// Takes up a document that `bulletin_store` wrote.
void bulletin_restore(bulletin *queue, const json_t *stored);

const bulletin_entry *bulletin_at(const bulletin *queue, uint64_t position);
// The position may be past the last, and then the bulletin goes on from there.
void bulletin_drop_through(bulletin *queue, uint64_t position);
