// Short runs of made-up frames. They are made with integers only, so they are the same everywhere.
#pragma once

#include "protocol/codec/column.h"
#include "protocol/codec/decoder.h"
#include "protocol/codec/tracker.h"
#include "tests/test.h"

enum {
    SWARM_CAPACITY = 200
};

#define SWARM_SPACING 0.03125
#define DYE_STEP (1.0F / 128)

uint32_t next_random(uint64_t *seed);

// Particles that drift and swerve, of which some vanish and come back elsewhere with the same id.
typedef struct swarm {
    int dimensions;
    uint64_t seed;
    uint32_t tick;
    size_t slots;  // Ids in use or free.
    int32_t start; // Where they are, in 1024ths of a metre.
    bool is_alive[SWARM_CAPACITY];
    int32_t place[SWARM_CAPACITY][3];
    int32_t pace[SWARM_CAPACITY][3];

    size_t count; // These are as a sim would give them.
    float ids[SWARM_CAPACITY];
    float positions[3 * SWARM_CAPACITY];
    float dye[3 * SWARM_CAPACITY];
} swarm;

void swarm_step(swarm *s);

// A swarm's frames: of its positions, its ids and its dye.
enum {
    POSITIONS,
    IDS,
    DYE,
    PARTS
};

typedef struct recorder {
    tracker tracker;
    column columns[PARTS];
    packet predicted[PARTS];
    packet joins[PARTS];
} recorder;

// Steps the swarm first.
void recorder_take(recorder *r, swarm *s);
void recorder_clear(recorder *r);

// A rough slope with spray over it, and its dye.
typedef struct shell_clip {
    shell shell;
    float *dye;
    packet frames[PARTS]; // It has no ids.
} shell_clip;

shell_clip shell_clip_make(shell_lattice l, uint64_t seed);
void shell_clip_clear(shell_clip *c);

const decoded_frame *read_part(decoder *d, int part, const packet *p);
