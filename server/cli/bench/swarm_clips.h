// The swarms whose density maps `bench codec` records.
#pragma once

#include "server/cli/bench/bench.h"

typedef struct swarm_clip {
    const char *name;
    json_t *document; // The caller's.
} swarm_clip;

enum {
    SWARM_CLIP_COUNT = 3
};

swarm_clip swarm_clip_create(size_t index, const bench_options *options, bool is_gpu);
