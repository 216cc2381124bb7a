// Finds a liquid's shell on the device. It reads back a bit for each cell, and then 20 bytes for
// each of the cells that can be seen.
#pragma once

#include "shaders/common/language.h"
#include "sim/compute/compute.h"

struct shell;

typedef struct shell_finder shell_finder;

typedef struct shell_source {
    buffer *positions; // In spacings.
    buffer *ids;
    buffer *dye; // By id.
    int count;
    int dimensions;
    const double *size; // Of the tank.
    double spacing;
} shell_source;

shell_finder *shell_finder_create(device *d, fault *f);
void shell_finder_destroy(shell_finder *finder);

// As `sim_read_shell`.
bool shell_finder_run(shell_finder *finder, const shell_source *source, int *pitch,
                      size_t max_points, struct shell *found, fault *f);
// For each point of the last shell, the dye and then the id of the particle that it stands for.
const vec4 *shell_finder_claimants(const shell_finder *finder, size_t *count);
