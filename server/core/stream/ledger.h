// The ticks that a viewer has been sent and has not acknowledged, and what they say of it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    LEDGER_ENTRIES = 64
};

typedef struct ledger_entry {
    uint64_t tick;
    double sent_at;
    double sending_seconds; // A clock that stands still while there is nothing to send.
} ledger_entry;

// Zero is that of a viewer who has acknowledged nothing, and is not expected to.
typedef struct ledger {
    ledger_entry entries[LEDGER_ENTRIES];
    uint64_t sent; // These two count entries from the first.
    uint64_t acknowledged;
    bool is_kept; // The viewer acknowledges.
    double heard_at;
    bool has_delay;
    double least_delay; // From sending a frame to its acknowledgement.
    bool is_late;
    double late_since;
} ledger;

void ledger_record(ledger *l, uint64_t tick, double now);
// Returns whether the viewer is falling behind: it has been late for longer than a hiccup.
bool ledger_acknowledge(ledger *l, uint64_t tick, double now);
// Whether so much is unacknowledged that no more should be sent. Lowers `*next` to when the
// viewer will be taken to have stopped acknowledging.
bool ledger_is_full(ledger *l, double now, double *next);
// Whether nothing is on its way, as far as acknowledgements tell. Lowers `*next` likewise.
bool ledger_is_settled(const ledger *l, double now, double *next);
// Forgets what is on its way, and the delay.
void ledger_start_over(ledger *l);
