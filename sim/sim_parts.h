// What a sim is made of, for the files that implement sim.h.
#pragma once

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
    const solver_type *type;
    void *solver;
    stroke_queue strokes;
    probes *probes;
    quantiser *quantiser; // Made when a field is first streamed.
    sim_report report;
};

// Reads the probes again, without a tick.
bool sim_refresh_report(sim *s, fault *f);
