// The qualities that compact frames come in. Tier 0 is the best.
#pragma once

#include "server/core/egress.h"
#include "server/core/stream/encoder.h"

enum {
    TIER_COUNT = 5,
    RATE_COUNT = 8, // Compact frames come at a few fixed rates, so that viewers can share them.
};

// The place of the highest rate that is not above the one given, or else of the lowest.
int rate_index_of(double rate);
double rate_at(int rate_index);

// The rate at which the tier serves one who asks for `rate_index`.
int tier_rate_index(int tier, int rate_index);
// How many times it halves the sides of a field of cells.
int tier_shrink(int tier, const subject *about);
// The most bytes a second that one of its viewers is sent.
double tier_cap(int tier, const subject *about, egress *limits, double now);
// The best tier for films within so many bytes a second. A smaller picture beats a starved one.
int tier_for_share(double bytes_per_second);
