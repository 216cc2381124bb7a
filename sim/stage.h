// Where each object of a scene is as time passes: its motion, its glide after a `move`, the slide
// of a gate. Time is counted in steps, of which a tick has `substeps`.
#pragma once

#include "sim/sim.h"

typedef struct pose {
    vector position;
    vector rotation; // A turn: see space.h.
} pose;

// Where the liquid has taken a body. Its shape's own pose is then only where a spring draws it.
typedef struct body_state {
    pose at;
    vector velocity;
    vector spin;
    double held_steps; // How much longer the spring holds.
    double is_drawn;   // 1 if it holds its position.
    double is_turned;  // 1 if it holds its rotation.
} body_state;

// What a tank holds, or what an outlet shows.
typedef struct vessel_state {
    double level;
    double dye[3]; // Of a tank: times its level.
} vessel_state;

// What a checkpoint holds of an object. Add members only at the end, so that old ones still load.
typedef struct placement_state {
    double phase; // The share of its course that it has run.
    vector spun;
    pose glide_offset; // From where it is going to where the glide began.
    double glide_steps;
    double glide_steps_left;
    double opening; // That a gate has reached.
    double steps_since_input;
    pose before; // A step ago. A jump moves this too, so it gives no velocity.
    body_state body;
    double poured; // The share of its next layer of liquid that an emitter has let out.
    vessel_state vessel;
} placement_state;

typedef struct placement {
    placement_state state;
    pose now;
    bool is_new; // It has been put since the last step.
    double jump; // How far any part of it has jumped since then. Infinite for a new shape.
} placement;

typedef struct stage {
    const scene *scene;
    placement *placements; // One for each object.
    uint64_t steps;
    bool
        has_changed; // Whether the scene, a pose or a velocity is not as it was in the step before.
    object_pose *poses;
} stage;

// Takes up the first scene, or an edited one while the last still exists.
void stage_apply(stage *s, const scene *description);
void stage_clear(stage *s);

void stage_advance(stage *s);
// Once all that is new has been dealt with.
void stage_settle(stage *s);

// For the solver, once a step has moved a body.
void stage_carry_body(stage *s, size_t index, pose at, vector velocity, vector spin);

bool stage_contains(const stage *s, vector point);
double stage_step_seconds(const stage *s);
bool placement_is_moving(const placement *p);
// For a report. They last until the stage next changes.
const object_pose *stage_list_poses(stage *s, size_t *count);

void stage_save(const stage *s, named_array *array);
bool stage_load(stage *s, const named_array *array, fault *f);
