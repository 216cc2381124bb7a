// Worlds for tests of the simulation. Every function fails the test if it cannot do its work.
#pragma once

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "sim/sim.h"
#include "tests/test.h"

#define assert_near(actual, expected, allowed) check_near(actual, expected, allowed, #actual)
#define assert_below(actual, limit) check_below(actual, limit, #actual)
void check_near(double actual, double expected, double allowed, const char *what);
void check_below(double actual, double limit, const char *what);

// Four pixels by four, black but for a white one at the top left.
#define CORNER_PNG                                                                                 \
    "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAQAAAAECAAAAACMmsGiAAAA"                       \
    "DElEQVR42mP4z4ABABMBAQAoTbAAAAAAAElFTkSuQmCC"

// Fixtures for a group of tests, whose state is then a device: the native one, or that of
// SLUICE_BACKEND=vulkan.
int open_device(void **state);
int close_device(void **state);

typedef struct world {
    scene *scene;
    sim *sim;
} world;

// Takes a scene in YAML.
world world_make(device *d, const char *format, ...) __attribute__((format(printf, 2, 3)));
void world_end(world w);

void world_step(world w, int ticks);
// Adds or replaces an object, given in YAML. NULL removes it.
void world_put(world w, const char *name, const char *description);
void world_move(world w, const char *name, double x, double y, double seconds);
void world_turn(world w, const char *name, double opening);
void world_set_params(world w, const char *values);

double world_stat(world w, const char *name);
double world_probe(world w, const char *name);
double world_sample(world w, measure what, double x, double y);
uint64_t world_hash(world w);

typedef struct raster {
    float *values; // The caller frees them.
    int columns;
    int rows;
    int channels;
    size_t count;
} raster;

raster world_field(world w, const char *name);
float raster_at(raster p, int x, int y, int channel);
// The largest difference between two fields. It frees them.
double rasters_differ_by(raster a, raster b);

sim_state world_save(world w);
// Loads a state, and clears it.
void world_load(world w, sim_state state);
float *saved_array(sim_state state, const char *name);

// The same numbers on every machine.
double random_between(uint64_t *seed, double low, double high);
// A line of force and dye somewhere in the world, up to that fast.
stroke random_stroke(uint64_t *seed, world w, double speed);
