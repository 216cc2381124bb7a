// The simulation layer's one public header: scenes, devices, and worlds being simulated.
//
// A device and its sims belong to one thread at a time, and calls block until the device is done.
// A sim's state is a function of its scenes and strokes, bit for bit, on one build and device.
#pragma once

#include "sim/compute/device.h"
#include "sim/scene/scene.h"
#include "sim/space.h"
#include "sim/stats.h"
#include "sim/textbook/copier.h"
#include "sim/textbook/textbook.h"

// Worlds

typedef struct sim sim;

// Copies the scene. Refuses, before allocating, a world that the device has no memory left for.
sim *sim_create(device *d, const scene *description, fault *f);
void sim_destroy(sim *s);

// Takes an edited copy of the scene that the sim was created from; it counts from the next tick.
// The sim owns it from here on.
void sim_set_scene(sim *s, scene *edited);

// A Gaussian dab at `at`, or a line of them to `to`, one for each radius of the way.
typedef struct stroke {
    double at[3];
    bool has_to;
    double to[3];
    double radius;
    double velocity[3];
    double pull;
    double dye[3];
    double seconds; // Spreads it over this time. Zero is one tick.
    bool pours;     // In place of a dab: fills the ball with liquid of that velocity and dye.
    bool wipes;     // In place of a dab: takes away all dye, with that of the strokes before it.
} stroke;

// The most strokes that a sim holds, counting those that are still being spread over time.
enum {
    SIM_MAX_STROKES = 4096
};

// Queues a stroke for the next tick. The caller keeps within SIM_MAX_STROKES: a stroke holds its
// place for `stroke_ticks` ticks.
void sim_add_stroke(sim *s, const stroke *added);
uint32_t stroke_ticks(const stroke *s, double tick_rate);

// Runs one tick of each sim, together. They share a device, and it fails only if that does.
bool sim_step(sim *const *sims, size_t count, fault *f);

typedef struct object_pose {
    size_t object; // Its place in the scene.
    vector position;
    vector rotation; // A turn: see space.h.
} object_pose;

// How a part of a pipe world is doing. NaN is a figure that it does not have.
typedef struct object_note {
    size_t object;
    double flow;
    double level;
    bool is_cut_off; // No inlet, tank or pump reaches it, or some part of it.
    bool is_blocked; // An inlet whose liquid has nowhere to go.
} object_note;

// What the last tick found. Valid until the next call that changes the sim.
typedef struct sim_report {
    // One for each probe, in the order of the scene's objects. NaN is nothing to measure.
    const double *probes;
    size_t probe_count;
    // One for each gate and body, and for each object that has a `motion` or is gliding after a
    // `move`.
    const object_pose *poses;
    size_t pose_count;
    // One for each inlet, outlet, valve, pump and tank, and for each pipe that is cut off.
    const object_note *notes;
    size_t note_count;
    // Each kernel that ran in the last tick that was timed, which is one in 64. Names are constant.
    const pass_time *passes;
    size_t pass_count;
    // Why the sim cannot go on, or NULL. Its state is then of no use.
    const fault *failure;
    bool is_finite; // Once false, the state is of no use.
    stat_list stats;
    double step_ms; // The time of the step that it shared.
    double own_ms;  // Its share of that, by the work that each recorded.
} sim_report;

const sim_report *sim_last_report(const sim *s);

// Reading the state

enum {
    SIM_MAX_SAMPLES = 4096
};

// Interpolates a measure at each point. NaN stands for a point outside the world or in a solid.
bool sim_sample(sim *s, measure what, const double (*points)[3], size_t count, double *values,
                fault *f);

// A field as [rows, columns] or [rows, columns, channels], where row 0 is y = 0; or on particles,
// as [n] or [n, channels].
typedef struct field_shape {
    int rank;
    size_t lengths[3];
    size_t count; // Their product.
} field_shape;

// Returns the values at full precision. The caller frees them.
float *sim_read_field(sim *s, const field *which, field_shape *layout, fault *f);
// The same for a field of particles, cut to the `most` of the lowest ids. In a swarm the rest cost
// next to nothing.
float *sim_read_first(sim *s, const field *which, size_t most, field_shape *layout, fault *f);

// Returns elements within ±1023, rounded on the device; a value is `*scale * element`, and the
// scale is a power of two. The caller frees them.
int16_t *sim_quantise_field(sim *s, const field *which, field_shape *layout, double *scale,
                            fault *f);

struct shot;
struct shot_order;

// The next frame of a film of a field of cells: see protocol/codec/film/shot.h.
typedef struct shooting {
    sim *sim;
    const field *which;
    const struct shot_order *order;
    struct shot *taken;
    fault *failure; // Filled if the frame could not be taken.
    bool is_taken;
} shooting;

// Takes frames together. Each is of another sim, and they share a device.
void sim_shoot(shooting *all, size_t count);

struct shell;

// Finds what can be seen of a liquid, on the device: see protocol/codec/shell.h. Its cells are up
// to `*pitch` spacings wide, which is raised until the lattice is not too large and there are at
// most `max_points`. At a pitch of one, each point is within a spacing of a particle.
bool sim_read_shell(sim *s, int *pitch, size_t max_points, struct shell *found, fault *f);
// A field of the particles that are nearest to the points of that shell, before the next tick. The
// caller frees the values.
float *sim_read_shell_field(sim *s, const field *which, fault *f);

// Saving the state

typedef enum element_type {
    ELEMENT_FLOAT32,
    ELEMENT_FLOAT64,
    ELEMENT_UINT32,
} element_type;

typedef struct named_array {
    char name[32];
    element_type type;
    size_t count;
    void *elements;
} named_array;

size_t named_array_bytes(const named_array *array);

// All that a sim holds beside its scene, in a layout that is the same on every back end.
typedef struct sim_state {
    named_array *arrays;
    size_t array_count;
} sim_state;

bool sim_save(sim *s, sim_state *state, fault *f);
// Loads a state into a sim that was just created from the scene that it was saved with.
bool sim_load(sim *s, const sim_state *state, fault *f);
void sim_state_clear(sim_state *state);

// `sim_save` in steps, of which only `sim_copy_out` takes the device's time. Any thread may create,
// pack and destroy a copy.
typedef struct sim_copy sim_copy;

size_t sim_copy_bytes(const sim *s);
// Readies memory for about that many bytes, so that the copying meets no page faults.
sim_copy *sim_copy_create(size_t bytes);
bool sim_copy_out(sim *s, sim_copy *copy, fault *f);
bool sim_copy_pack(sim_copy *copy, sim_state *state, fault *f);
void sim_copy_destroy(sim_copy *copy);

uint64_t sim_state_hash(const sim_state *state);
