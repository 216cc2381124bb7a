// What a swarm is made of, for the files that implement it.
#pragma once

#include "sim/particles/cloud.h"
#include "sim/swarm/poll.h"
#include "sim/swarm/props.h"
#include "sim/swarm/swarm.h"

typedef struct density_map {
    map_params params;
    buffer *tallies;
    buffer *values;
    buffer *cells;
    // One more than the step that it shows. The mark goes by way of the device, so that it comes
    // back only from a batch that has run.
    uint64_t asked_for;
    buffer *receipt;
    uint64_t drawn_for;
} density_map;

typedef struct swarm {
    stage *stage;
    flock_step rules; // Particles use only its `now`.
    props props;
    lure *lures;
    dab *dabs;
    store device_lures;
    store device_dabs;

    // Particles are never sorted, so of all this they have only the first positions and velocities.
    cloud all;
    int census[CENSUS_SIZE];
    scanner cells;
    buffer *neighbours;
    bool has_hatched;

    poll vitals;
    density_map map;
} swarm;

// tuning.c

// The kernels' unit of length, in metres. It is a power of two, and depends only on the world's
// size.
double swarm_grain(const scene *description);
// The most cells that its boids are sorted into.
int swarm_most_cells(const scene *description);
// All but the counts of objects and strokes, and the step's seed, time and refuge.
flock_step swarm_tune(const scene *description);

// limits.c
bool swarm_check_limits(const scene *description, fault *f);
bool swarm_check_player_s_shape(const scene *description, const object *before, const object *after,
                                fault *f);

// forces.c
void forces_plan(swarm *s, const stroke *strokes, size_t stroke_count, batch *b);

// refuge.c

// A step's `refuge`, among the obstacles as they are posed.
uint swarm_find_refuge(const props *p, swarm_step now);

// fields.c
density_map density_map_create(const scene *description, arena *memory);
field_image swarm_image(const void *solver, size_t field_index);
void swarm_develop(void *solver, size_t field_index, batch *b);
void swarm_pick_first(void *solver, size_t field_index, int most, batch *b);
particle_field swarm_particles(const void *solver, size_t field_index);
size_t swarm_list_state(void *solver, state_array *arrays);

// vitals.c
void swarm_record_vitals(swarm *s, batch *b);
bool swarm_is_finite(const swarm *s);
stat_list swarm_list_stats(const void *solver);

// gauges.c
extern const gauge_type swarm_gauges;
