#include "server/core/stream/tiers.h"

#include <math.h>

enum {
    LEAST_SHRUNK_SIDE = 64
};

typedef struct tier_row {
    double megabits;
    int shrink;
    double rate;
} tier_row;

static const tier_row tiers[TIER_COUNT] = {
    {12, 0, 60}, {4, 0, 30}, {1.6, 1, 30}, {0.6, 1, 20}, {0.2, 2, 15},
};
static const double rates[RATE_COUNT] = {60, 30, 20, 15, 10, 5, 2, 1};
// In place of the top tier's, unless the operator has set a limit for each viewer.
static const double particles_megabits = 20;
static const double bytes_in_megabit = 1e6 / 8;

int rate_index_of(double rate) {
    int index = 0;
    while (index + 1 < RATE_COUNT && rates[index] > rate)
        index++;
    return index;
}

double rate_at(int rate_index) {
    return rates[rate_index];
}

int tier_rate_index(int tier, int rate_index) {
    return rates[rate_index] <= tiers[tier].rate ? rate_index : rate_index_of(tiers[tier].rate);
}

int tier_shrink(int tier, const subject *about) {
    int shrink = tiers[tier].shrink;
    while (shrink > 0 && about->longest_side >> shrink < LEAST_SHRUNK_SIDE)
        shrink--;
    return shrink;
}

double tier_cap(int tier, const subject *about, egress *limits, double now) {
    double cap = tiers[tier].megabits * bytes_in_megabit;
    if (tier == 0 && about->has_particles)
        cap = isinf(limits->each_limit) ? particles_megabits * bytes_in_megabit : INFINITY;
    return fmin(cap, egress_share(limits, now));
}

int tier_for_share(double bytes_per_second) {
    int tier = 0;
    while (tier + 1 < TIER_COUNT && tiers[tier + 1].megabits * bytes_in_megabit >= bytes_per_second)
        tier++;
    return tier;
}
