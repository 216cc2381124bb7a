// Makes the frames of one tick at a time, in one form. It knows nothing of viewers or threads, but
// its two halves are meant for the device's thread and for the pool, one after the other.
#pragma once

#include "protocol/codec/coder.h"
#include "server/core/outbox.h"
#include "sim/sim.h"

// A bit for each field, by its place in the kind's list.
typedef unsigned field_set;

static inline bool field_set_has(field_set set, size_t field_index) {
    return set >> field_index & 1;
}

// What an encoder knows of its world, which holds for a whole epoch.
typedef struct subject {
    const field *fields;
    size_t field_count;
    int dimensions;
    double tick_rate;
    double resolution; // Positions are sent finer than this.
    field_set of_cells;
    int longest_side; // In cells, of the finest of those.
    // Of a world of particles: where `id` and `position` are in the list.
    bool has_particles;
    size_t id_index;
    size_t position_index;
    // Of a swarm. Any other world has no individuals.
    size_t individuals;
    bool has_cyclic_phase;
    size_t age_index;
} subject;

enum {
    MAX_SENT_INDIVIDUALS = 1 << 16 // More would take too long to read and to encode.
};

subject subject_of(const scene *s);
// The fields in the order that a tick's frames are sent: a liquid's `position` ends them.
size_t subject_nth_sent(const subject *about, size_t n);
// The most particles that a frame holds, which are those of the lowest ids.
size_t subject_most_sent(const subject *about);

typedef struct reading {
    field_shape layout;
    float *values;
    int16_t *elements; // In place of values, with the scale.
    double scale;
} reading;

typedef struct drafted_frame {
    json_t *details; // What its form adds to the header. NULL if there is no such frame.
    packet data;
    bool is_still; // It changes nothing, and later frames do not build on it.
} drafted_frame;

// One tick's frames. Start with the members of the first group.
typedef struct draft {
    subject about;
    uint64_t epoch;
    uint64_t tick;
    field_set fields;
    bool wants_joins;    // Else a field that can be predicted may have only that frame.
    bool wants_stills;   // No frame may be left out for being still.
    double budget_bytes; // For one viewer's frames of a tick.
    int tier;            // Which a compact frame's header gives.
    int reel;            // These two are for films: see protocol/codec/film/shot.h.
    int shrink;

    reading readings[MAX_FIELDS];
    drafted_frame alone[MAX_FIELDS];     // Those that need no frame before them.
    drafted_frame predicted[MAX_FIELDS]; // From the encoder's last draft.
} draft;

// Of a field of particles, these read `subject_most_sent` and `most`.
bool draft_read_field(draft *d, sim *s, size_t field_index, fault *f);
bool draft_read_first(draft *d, sim *s, size_t field_index, size_t most, fault *f);
// Returns NULL if the frame is empty. `bodies` is only read.
message *draft_message(const draft *d, size_t field_index, const drafted_frame *frame,
                       const json_t *bodies);
void draft_clear(draft *d);

// An encoder's state starts as `state_bytes` of zeros. After a failure it must be cleared.
typedef struct encoder_type {
    size_t state_bytes;
    void (*clear)(void *state);
    bool (*read)(void *state, sim *s, draft *d, fault *f);
    bool (*encode)(void *state, draft *d, fault *f);
} encoder_type;

extern const encoder_type plain_encoder;
// It takes the fields of cells, and leaves any others.
extern const encoder_type film_encoder;
// These three need `position` among the fields.
extern const encoder_type particles_encoder;
extern const encoder_type shell_encoder;
extern const encoder_type individuals_encoder;

// The arguments and the result of one `read`.
typedef struct film_reading {
    void *state;
    sim *sim; // NULL is none, which fails.
    draft *draft;
    fault *fault;
    bool is_read;
} film_reading;

// Does the `film_encoder`'s reading for different sims together, which costs the device far less.
void film_read_together(film_reading *all, size_t count);

// For encoders

json_t *describe_shape(const field_shape *layout);
// The least power of two, times `finest`, of which `count` span the extent.
double step_to_span(double extent, double count, double finest);
bool fail_for_memory(fault *f);
