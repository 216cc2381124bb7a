// What a sim is made of, for the files that implement sim.h.
#pragma once

#include "sim/codec/shell_finder.h"
#include "sim/kind.h"
#include "sim/probe/probes.h"
#include "sim/probe/quantiser.h"
#include "sim/solver.h"
#include "sim/strokes.h"

struct sim {
    device *device;
    arena *memory;
    batch *batch;
    scene *scene;  // The one that the last tick ran with.
    scene *edited; // The one for the next tick, if that is another.
    stage stage;
    const solver_type *type;
    void *solver;
    stroke_queue strokes;
    probes *probes;
    quantiser *quantiser;       // Made when a field is first streamed.
    shell_finder *shell_finder; // Likewise.
    struct filming *filmings;

    int substep;       // Of the tick that is running.
    double tick_items; // Its work so far, by `batch_items`.
    int ticks_until_timed;
    pass_time *passes;
    fault failure;
    sim_report report;
};

// Submits the sim's own batch, unless it could not be recorded.
bool sim_submit(sim *s, fault *f);
// Has the solver catch up with the stage, and reads the probes, without a tick.
bool sim_start(sim *s, fault *f);
// Once a batch that read the probes has run.
void sim_collect(sim *s);
// Has the solver and the probes take up the stage's scene.
void sim_record_scene(sim *s);
// Starts the sim's batch with what a field of cells needs.
field_image sim_develop(sim *s, const field *which, field_shape *layout);
quantiser *sim_quantiser(sim *s, fault *f);
void sim_drop_cameras(sim *s, bool only_idle);
