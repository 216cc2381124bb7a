// The objects of a liquid's scene as parts on the device, in the order that `substep` gives.
#pragma once

#include "shaders/liquid/solids/kernels.h"
#include "sim/liquid/mould.h"
#include "sim/particles/vectors.h"
#include "sim/solver.h"

// A run of parts that kernels treat alike.
typedef enum troupe {
    TROUPE_TANK,
    TROUPE_WALLS,
    TROUPE_SENSED, // Walls whose loads a probe reads.
    TROUPE_BODIES,
    TROUPE_EMITTERS,
    TROUPE_DRAINS,
    TROUPE_ZONES, // Probes and fills.
    TROUPE_COUNT,
} troupe;

typedef struct member {
    size_t object;
    mould *mould;
    int first_node; // Of its relief, in the pool.
} member;

typedef struct cast {
    stage *stage;
    mould *tank;
    member *members;
    int count;
    int firsts[TROUPE_COUNT + 1];
    int *part_of;   // For each object. Zero is none.
    mould **moulds; // Each once, however many members have it.
    size_t mould_count;
    bool are_solids_new; // Whether `cast_apply` has changed them.

    part *parts; // As the tick began, or once it has run, as it ended.
    ballast *ballasts;
    float *pool;
    store device_parts;
    store device_ballasts;
    store device_pool;
    store loads;
    store contacts;
} cast;

void cast_create(cast *c, stage *where, arena *memory);
void cast_destroy(cast *c);
// Takes up the stage's scene.
void cast_apply(cast *c, batch *b);

int cast_count(const cast *c, troupe which);
const object *cast_object(const cast *c, int index);

// Posing, in cast_poses.c

// Puts the parts where the stage's step began, moving as they will through it; or else still,
// where they are now. It fills in where each troupe begins.
void cast_pose(cast *c, bool is_stepping, substep *now, batch *b);
bool cast_has_moving_solids(const cast *c);
// Once the tick's batch has run: tells the stage where the bodies are. False if that is nowhere.
bool cast_return_bodies(cast *c);
load cast_load_on(const cast *c, size_t object_index, substep now);

// The velocity that an emitter pours at, in spacings a second.
vector cast_jet(const cast *c, const object *o);
