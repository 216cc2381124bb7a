// A case of `sluice bench`: it measures the product beside a baseline, and gives rows of figures.
#pragma once

#include "server/cli/bench/floor.h"

typedef struct bench_options {
    int64_t cells;     // A side, or zero for sizes that suit the device.
    int64_t particles; // Likewise.
    int64_t ticks;
    bool passes;
    device_floor floor; // Measured before the first case.

    // For the stream of dye.
    const char *scene;
    const char *commands;
    const char *out;
    double seconds;
    double megabits;
    int64_t seed;
    bool is_alone;
    bool is_stadium;

    // For a server. Zero is the case's own number.
    int64_t viewers;
    int64_t worlds;
    bool finds_most;
} bench_options;

// How a figure in a row is shown in a table.
typedef struct bench_column {
    const char *key;
    const char *heading;
    int decimals;
} bench_column;

typedef struct bench_case {
    const char *name;
    const char *summary;
    const bench_column *columns;
    size_t column_count;
    // Appends an object for each row. With `passes`, each has that map of milliseconds a tick too.
    bool (*run)(device *d, const bench_options *options, json_t *rows, fault *f);
} bench_case;

extern const bench_case grid_bench;
extern const bench_case obstacles_bench;
extern const bench_case moving_bench;
extern const bench_case threads_bench;
extern const bench_case probes_bench;
extern const bench_case codec_bench;
extern const bench_case liquid_bench;
extern const bench_case pipes_bench;
extern const bench_case swarm_bench;
extern const bench_case stream_bench;
extern const bench_case shell_bench;
extern const bench_case fanout_bench;
extern const bench_case latency_bench;
extern const bench_case storage_bench;
extern const bench_case neighbors_bench;
extern const bench_case rooms_bench;
extern const bench_case stadium_bench;
