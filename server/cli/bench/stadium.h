// One large world that many watch.
#pragma once

#include "server/cli/bench/bench.h"

enum {
    STADIUM_PLAYERS = 8
};

// Its dye is 1920 by 1080, or 16 to 9 with `cells` rows.
scene *stadium_scene(const bench_options *options, fault *f);
