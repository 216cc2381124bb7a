// What `sluice run --out` writes, and when: probes.csv, the fields at the end, and a series of
// them.
#pragma once

#include "server/cli/run_probes.h"

typedef struct output_settings {
    const char *folder;
    double every_seconds; // Zero is no series.
    const char *fields;   // Names between commas. NULL is the default of each.
    const char *formats;
} output_settings;

typedef struct run_output {
    playback *playback;
    const field *fields;
    size_t field_count;
    uint32_t chosen_fields; // A bit for each.
    uint32_t chosen_formats;
    double tick_rate;
    double frame_ticks;   // From one member of the series to the next, or zero.
    uint64_t frame_count; // Written so far.
    bool has_listed_series;
    run_folder folder;
    run_probes probes;
} run_output;

// Fails if it can tell that the results of that many ticks could not be written. Close it whether
// or not that fails.
bool run_output_open(run_output *out, const output_settings *settings, playback *p, const scene *s,
                     const command_file *commands, uint64_t tick_count, fault *f);
// Writes what is due after this many of the run's ticks.
bool run_output_add_tick(run_output *out, uint64_t tick, fault *f);
// Writes the fields as they are now, and completes the other files.
bool run_output_finish(run_output *out, fault *f);
// Puts the finished results in place of an earlier run's.
bool run_output_publish(run_output *out, fault *f);
// Keeps what it can of results that were not finished. Accepts a zeroed one.
void run_output_close(run_output *out);
