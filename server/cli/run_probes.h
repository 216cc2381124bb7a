// A run's probes.csv.
#pragma once

#include "server/cli/command_file.h"
#include "server/cli/run_folder.h"
#include "server/core/playback.h"

#define RUN_PROBES_NAME "probes.csv"

typedef struct run_probes {
    draft file;
    probe_table row; // Of one tick.
    bool has_rows;
} run_probes;

// Starts the table, with a column for each probe that the scene has or that a command may put.
// Clear it whether or not that fails.
bool run_probes_open(run_probes *table, run_folder *folder, const scene *s,
                     const command_file *commands, fault *f);
// Adds the row of the tick that has just run.
bool run_probes_add_row(run_probes *table, const playback *p, fault *f);
bool run_probes_finish(run_probes *table, fault *f);
// Keeps the rows of a table that was not finished, if it can.
void run_probes_clear(run_probes *table);
