// The letters between one front and one node. They are numbered, so that either end knows when
// some were lost. The front then starts over with a new tether, and so nothing is ever sent again.
#pragma once

#include "server/core/cadence.h"
#include "server/core/remote/letter.h"

enum {
    BEATS_PER_SECOND = 4
};

// Set the first four members, and leave the rest zero.
typedef struct tether {
    cluster *cluster;
    const char *own_id;
    char other_id[MEMBER_ID_SIZE];
    uint64_t number; // The front's newer tethers have higher ones.

    uint64_t sent;
    uint64_t received;
    bool has_sent; // Since the last beat.
    // Silence is counted in its own beats, so a member that was itself held up blames no other.
    int silent_beats;
} tether;

// These take the head. If the letter is dropped, the first breaks the tether, and the second
// returns false and leaves it whole.
void tether_send(tether *t, letter l);
bool tether_try(tether *t, letter l);
// Tells the sender of a letter that its tether is no more.
void tether_disown(cluster *c, const char *own_id, const letter *l);

// Takes a letter of this tether. Returns false if that is broken.
bool tether_accept(tether *t, const letter *l);
// Returns whether a beat of the cadence is due, and lowers `*next` to the one after.
bool tether_take_beat(cadence *beats, double now, double *next);
// Call it at each of those.
void tether_beat(tether *t);
