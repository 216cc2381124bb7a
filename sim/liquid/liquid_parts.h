// What a liquid is made of, for the files that implement it.
#pragma once

#include "sim/liquid/cast.h"
#include "sim/liquid/liquid.h"
#include "sim/liquid/offers.h"
#include "sim/liquid/survey.h"
#include "sim/liquid/tuning.h"
#include "sim/particles/cloud.h"

// The particles of the tank and of every solid.
typedef struct linings {
    cloud cloud;
    int census[CENSUS_SIZE];
    vec4 *anchors;
    int *owners;
    int count;
    int first_sensed; // From here on, loads are summed.
    int first_of_bodies;
    store device_anchors;
    store device_owners;
} linings;

// What it takes to add and remove particles.
typedef struct supply {
    offers offers;
    store device_offers;
    store device_sources;
    scanner marks;
    store ranks;
    store crowded;
    buffer *free_ids;
} supply;

// A tick's strokes: those that push, and then those that dye.
typedef struct stirring {
    struct dab *dabs;
    int force_count;
    int count;
    store device_dabs;
} stirring;

typedef struct liquid {
    stage *stage;
    tuning tuned;
    substep now;
    float compression; // A part of the state: see `liquid_stiffened`. Zero until it starts.
    cast cast;
    linings walls;
    scanner cells;

    cloud particles;
    buffer *densities;
    buffer *dye;
    int census[CENSUS_SIZE]; // As the last batch left it.
    float counts[2];         // A part of the state: of particles, and of the ids ever used.
    int bound;               // No more particles than this are listed, at this point of the batch.

    supply supply;
    stirring stirring;
    survey vitals;
} liquid;

const liquid_settings *liquid_settings_of(const liquid *l);
portion liquid_portion(const liquid *l, int first, int end);

// linings.c
void linings_create(linings *w, cell_grid grid, arena *memory);
void linings_destroy(linings *w);
void linings_apply(linings *w, const cast *c, batch *b);
// Places the particles where the parts are. The first weighs them anew too.
void linings_settle(liquid *l, batch *b);
void linings_follow(liquid *l, batch *b);
void linings_take_loads(liquid *l, batch *b);

// supply.c
void supply_create(supply *s, int capacity, arena *memory);
void supply_destroy(supply *s);
// Once the parts are posed, and before any run.
void supply_plan(liquid *l, const stroke *strokes, size_t stroke_count, int substeps, batch *b);
void supply_add(liquid *l, batch *b);
void supply_drain(liquid *l, batch *b);

// stirring.c
void stirring_create(stirring *s, arena *memory);
void stirring_destroy(stirring *s);
void stirring_plan(liquid *l, const stroke *strokes, size_t stroke_count, batch *b);
void stirring_push(liquid *l, batch *b);
void stirring_wipe(liquid *l, batch *b);
// Adds the strokes' dye, mixes it for that long, and counts neighbours.
void stirring_tint(liquid *l, double seconds, batch *b);

// fields.c
particle_field liquid_particles(const void *solver, size_t field_index);
size_t liquid_list_state(void *solver, state_array *arrays);
// In pascals, for each unit of density above rest.
double liquid_pressure_scale(const liquid *l);

// vitals.c
void liquid_record_vitals(liquid *l, batch *b);
bool liquid_is_finite(const liquid *l);
stat_list liquid_list_stats(const void *solver);

// gauges.c
extern const gauge_type liquid_gauges;
