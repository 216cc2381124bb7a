// A client of the world "w" on a poor link. It sends each command until it has a definite answer,
// resumes its events, and fails the test on any message that is out of place.
#pragma once

#include "tests/core/simulation/chronicle.h"
#include "tests/core/simulation/weather.h"

enum {
    ACTOR_MAX_ERRANDS = 4
};

typedef struct errand {
    const json_t *request; // NULL if there is none.
    bool is_sent;          // On this connection, and not yet answered.
} errand;

// Fill in the first four.
typedef struct actor {
    weather *weather;
    chronicle *chronicle;
    const caller *who;
    const char *codec; // NULL for one that watches no field.

    client link;
    bool is_woken;
    double stalled_until;
    errand errands[ACTOR_MAX_ERRANDS];
    uint64_t seq;
    json_t *frame;          // The last on this connection.
    json_t *ticks_of_field; // Of each one's last frame in that epoch.
    size_t acknowledged_count;
    size_t frame_count;
    size_t gap_count;
} actor;

// Does one thing. Unless it is restless, that is only to connect, read, or send again.
void actor_act(actor *a, bool is_restless);
void actor_disconnect(actor *a);
// Fails the test unless it has every answer and event, and a picture of this epoch.
void actor_check_caught_up(const actor *a);
