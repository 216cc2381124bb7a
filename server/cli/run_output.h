// What `sluice run --out` leaves in its folder: probes.csv, and FIELD.npy for each field.
#pragma once

#include <stdio.h>

#include "server/cli/command_file.h"
#include "server/core/playback.h"

typedef struct run_output {
    const char *folder;
    const field *fields;
    size_t field_count;
    json_t *columns; // Its keys are the probes' names.
    FILE *table;
} run_output;

// Makes the folder and starts the table, with a column for each probe that the scene has or that a
// command may put. Clear it whether or not that fails.
bool run_output_open(run_output *out, const char *folder, const scene *s,
                     const command_file *commands, fault *f);
// Adds the row of the tick that has just run.
bool run_output_add_row(run_output *out, const playback *p, fault *f);
// Completes the table and writes the fields.
bool run_output_finish(run_output *out, playback *p, fault *f);
void run_output_clear(run_output *out);
