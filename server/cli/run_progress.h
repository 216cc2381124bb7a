// A progress bar on stderr, if that is a terminal.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct run_progress {
    bool is_shown;
    uint64_t tick_count;
    double tick_rate;
    double start_time;
    double next_draw_time;
} run_progress;

run_progress run_progress_start(uint64_t tick_count, double tick_rate);
void run_progress_update(run_progress *bar, uint64_t tick);
// Leaves the line empty. Accepts a zeroed one.
void run_progress_erase(run_progress *bar);
