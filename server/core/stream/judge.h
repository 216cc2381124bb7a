// Which tier a viewer keeps up with.
//
// One that falls behind is sent nothing until all that is on its way has arrived, and goes on in a
// lower tier. Trying a higher one would leave it far behind by the time that the failure was known.
// So the link is tested first: a little padding, then a ping, whose pong must hardly be delayed.
#pragma once

#include "server/core/stream/ledger.h"

typedef struct ping {
    uint32_t serial;      // For the pong to echo.
    size_t padding_bytes; // To send ahead of it.
} ping;

typedef enum judge_phase {
    JUDGE_WATCHING,
    JUDGE_DRAINING, // The viewer is to be sent no frames.
    JUDGE_TIMING,   // With a bare ping.
    JUDGE_TESTING,  // With a padded one.
    JUDGE_CLIMBING, // The link has passed, and the next tier may be joined.
} judge_phase;

// Zero is that of a viewer in the top tier.
typedef struct judge {
    int tier;
    judge_phase phase;
    double fell_at;
    bool is_on_trial; // Its last move was a climb.
    double climbed_at;
    int failed_trials;
    double next_test;

    ping last_ping;
    bool owes_ping;
    bool awaits_pong;
    double pinged_at;
    bool has_answered; // Any ping.
    double round_trip; // Of the last ping, or INFINITY if that went unanswered.
    double least_round_trip;
} judge;

// What the tiers allow a viewer.
typedef struct judge_terms {
    int best_tier;
    double higher_cap; // The bytes a second of the tier above its own.
} judge_terms;

void judge_fall(judge *j, double now);
// Only while JUDGE_CLIMBING.
void judge_climb(judge *j, double now);
// Moves on from phase to phase, and lowers `*next` to when it next will unprompted.
void judge_advance(judge *j, ledger *unacknowledged, judge_terms terms, double now, double *next);

// Only when it `owes_ping`.
ping judge_send_ping(judge *j, double now);
void judge_note_pong(judge *j, uint32_t serial, double now);
