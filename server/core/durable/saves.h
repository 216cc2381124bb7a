// A world's saves: named states that stay until they are replaced or the world is deleted.
#pragma once

#include <sys/queue.h>

#include "server/core/checkpoint.h"
#include "server/core/hub.h"
#include "server/core/journal.h"

#define SAVE_NOTE_PREFIX "save/"
// With the epoch, it names what a world was before its scene's file changed.
#define AUTOMATIC_SAVE_PREFIX "before-change-"

enum {
    MAX_SAVES = 32,
    MAX_AUTOMATIC_SAVES = 4, // Beside those. The oldest gives way.
};

struct world;

typedef struct save {
    TAILQ_ENTRY(save) link;
    char name[SCENE_NAME_SIZE];
    uint64_t epoch;
    uint64_t tick;
    uint64_t file;
    checkpoint *state; // In place of a file, without a store.
    journal waiting;   // The commands that had been accepted for the next tick.
} save;

typedef TAILQ_HEAD(save_list, save) save_list;

// Fails with `not_found` and the likely name.
save *saves_require(const struct world *w, const char *name, fault *f);
bool saves_check_room(const struct world *w, const char *name, fault *f);
// Takes what the save points to, in place of any of that name.
void saves_put(struct world *w, const save *made);
void saves_remove(struct world *w, save *old);
// Takes up a stored note.
void saves_restore(struct world *w, const char *name, const json_t *note);
// Has the store erase a save.
void saves_erase(hub *h, const char *world_name, const char *name, uint64_t file);
// Frees them, and leaves the store as it is.
void saves_clear(save_list *saves);

// Returns {NAME: {"epoch", "tick"}}.
json_t *saves_describe(const struct world *w);
