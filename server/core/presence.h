// How many are in a world, and the cursors that moved last.
#pragma once

#include "server/core/access.h"
#include "server/core/cadence.h"

enum {
    PRESENCE_MAX_CURSORS = 32
};

typedef struct cursor {
    uint64_t connection; // Zero for one that was placed over HTTP.
    char player[CALLER_PLAYER_SIZE];
    char name[CURSOR_NAME_SIZE];
    double at[3];
    double expiry;
} cursor;

typedef struct cursor_owner {
    uint64_t connection;
    const char *player;
    const char *name; // Empty for none.
} cursor_owner;

typedef struct presence {
    size_t count;
    uint64_t turnover;                    // Rises when anyone joins or leaves.
    cursor cursors[PRESENCE_MAX_CURSORS]; // The one that moved last is last.
    size_t cursor_count;
    uint64_t version;
    cadence cadence;
} presence;

void presence_init(presence *p);
void presence_join(presence *p);
void presence_leave(presence *p, uint64_t connection, const char *player);
// A NULL `at` hides the cursor.
void presence_move(presence *p, cursor_owner owner, const double *at, double now);

// Returns a `presence` message if one is due, else NULL. Lowers `*next` to when to ask again.
json_t *presence_take_news(presence *p, const char *world_name, int dimensions, double now,
                           double *next);
