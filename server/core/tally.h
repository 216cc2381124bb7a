// What a world has done since the server took it up, through every epoch. Zero is a fresh one.
#pragma once

#include <jansson.h>
#include <stdint.h>

enum {
    TALLY_BUCKETS = 12
};

typedef struct world_tally {
    uint64_t ticks;
    uint64_t ticks_within[TALLY_BUCKETS]; // Of those that no earlier bucket holds.
    double tick_seconds;
    uint64_t sent_bytes;
    uint64_t sent_frames;
    uint64_t dropped_frames;
} world_tally;

void tally_count_tick(world_tally *t, double seconds);
// `tick_buckets` is [[seconds, ticks that took no longer], ...].
json_t *tally_describe_ticks(const world_tally *t);
json_t *tally_describe_sending(const world_tally *t);
