#include "server/core/tally.h"

// Two of them are the ticks of 60 Hz and 30 Hz.
static const double bucket_seconds[TALLY_BUCKETS] = {0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008,
                                                     0.0167,  0.0333, 0.067, 0.125, 0.25,  1};

void tally_count_tick(world_tally *t, double seconds) {
    t->ticks++;
    t->tick_seconds += seconds;
    int bucket = 0;
    while (bucket < TALLY_BUCKETS && seconds > bucket_seconds[bucket])
        bucket++;
    if (bucket < TALLY_BUCKETS)
        t->ticks_within[bucket]++;
}

json_t *tally_describe_ticks(const world_tally *t) {
    json_t *buckets = json_array();
    uint64_t within = 0;
    for (int i = 0; i < TALLY_BUCKETS; i++) {
        within += t->ticks_within[i];
        json_array_append_new(buckets, json_pack("[f, I]", bucket_seconds[i], (json_int_t)within));
    }
    return json_pack("{s:I, s:o, s:f}", "ticks", (json_int_t)t->ticks, "tick_buckets", buckets,
                     "tick_seconds", t->tick_seconds);
}

json_t *tally_describe_sending(const world_tally *t) {
    return json_pack("{s:I, s:I, s:I}", "sent_bytes", (json_int_t)t->sent_bytes, "sent_frames",
                     (json_int_t)t->sent_frames, "dropped_frames", (json_int_t)t->dropped_frames);
}
