// What a pipe world is made of, for the files that implement it.
#pragma once

#include "shaders/pipes/kernels.h"
#include "sim/grid/brushes.h"
#include "sim/pipes/circuit.h"
#include "sim/pipes/layout.h"
#include "sim/pipes/pipes.h"

#define LEAST_OPENING 1e-20 // Anything less passes nothing.

// How a terminal meets the network in one step.
typedef enum duty {
    DUTY_SHUT,
    DUTY_PRESSURE,
    DUTY_FLOW,
    DUTY_FREE, // These three are a tank's.
    DUTY_EMPTY,
    DUTY_FULL,
} duty;

// What the flow depends on, for one piece.
typedef struct setting {
    double opening;
    double pressure; // Of a tank: that of its level.
    double flow;
    double top_pressure; // Of a full tank.
    double direction[2];
    double has_flow;
} setting;

// A piece of the layout, as it now works.
typedef struct fitting {
    size_t object;
    object_type type;
    setting set;
    int node; // Of a terminal, or NONE if it has no cell.
    int source;
    duty duty;
    double supply;  // What it is made to feed in, in m³/s.
    double inflow;  // What comes to it from the network. For a pump, what it drives on.
    double outflow; // What leaves it.
    bool is_cut_off;
    bool is_blocked;
} fitting;

// A face through which liquid can pass between two nodes.
typedef struct passage {
    int cell; // It is this one's right face, or its top.
    int face;
    double conductance;
    double boost; // The pressure that pumps add across it.
} passage;

typedef struct hydraulics {
    circuit *circuit; // NULL in a painted world, and in one that is too wide.
    int *nodes;       // For each cell.
    int node_count;
    passage *passages;
    int passage_count;
    double *potentials; // For each node.
    int *parts;         // For each cell: which set of joined cells it is in.
    int part_count;
    bool *is_fed; // For each part, as last judged. NULL once the parts have changed.
    double scale; // A flow in m³/s, over a conductance times a pressure.
} hydraulics;

typedef struct pipes {
    stage *stage;
    layer layer;
    outlines shapes;
    brush_list paints;
    layout layout;
    fitting *fittings;
    hydraulics hydraulics;
    uint64_t flow_digest; // Of the maps and the parameters.

    // For each wet cell.
    wet_cell *wet;
    vec4 *fluxes;
    float *pressures;
    double fastest_emptying; // The shares of a cell that leave it in a second, at most.
    double most_openings;    // The open faces of a cell, over its room.
    double top_speed;

    // For each source: the terminals, and then the cells of the source map.
    vec4 *held;
    int source_count;
    int terminal_count;
    fixed_sum *tallies;

    int carry_count;
    double slowing; // Of the dye, where the flow is too fast for it.
    int solve_count;
    object_note *notes;

    buffer *dye;
    buffer *carried;
    buffer *shown;
    buffer *no_shares;
    store device_wet;
    store device_fluxes;
    store device_pressures;
    store device_held;
    store device_tallies;
} pipes;

// fittings.c

const pipes_settings *pipes_settings_of(const pipes *p);
const object *pipes_object(const pipes *p, const fitting *f);
vessel_state *pipes_vessel(const pipes *p, const fitting *f);
// In m³.
double pipes_cell_volume(const pipes *p);
bool pipes_is_shut(const fitting *f);
// From one fitting to another. Either may be NONE.
void pipes_count_flow(pipes *p, int from, int to, double flow);
// The share of its conductance that valves and shut inlets leave to a face.
double pipes_throttle(const pipes *p, int cell, int face);

// hydraulics.c

void hydraulics_create(pipes *p);
void hydraulics_clear(hydraulics *h);
// When an opening or a pump has changed.
void hydraulics_adjust(pipes *p);
// In its place, for a valve that was open and still is.
void hydraulics_turn(pipes *p, int index);
// Finds the fluxes and the pressures.
void hydraulics_solve(pipes *p);

// duties.c

// A first guess, from the settings alone.
void duties_assign(pipes *p);
// Gives the circuit its leaks, and the nodes their currents.
void duties_apply(pipes *p);
// Once it is solved: fixes the pressure of parts that float. Returns whether a tank's duty has
// changed.
bool duties_review(pipes *p);
// Which pieces no source reaches, and which inlets have no way out.
void duties_judge(pipes *p);

// painted.c

void painted_find_fluxes(pipes *p);
// Adds the cells of the source map to the sources.
void painted_find_sources(pipes *p);

// carrying.c

// When the layout, an opening or the source map has changed.
void carrying_link(pipes *p, batch *b);
// When the fluxes have.
void carrying_take_flow(pipes *p, batch *b);
void carrying_hold(pipes *p, batch *b);
void carrying_step(pipes *p, bool wipes, batch *b);

// vessels.c

// Takes up a level that the scene has just stated. `age` is the steps since then, for one that is
// new.
void vessels_renew(pipes *p, double age);
vec4 vessel_dye(const pipes *p, const fitting *f);
// Takes the dye from tanks and outlets.
void vessels_wipe(pipes *p);
// Once a step has run.
void vessels_advance(pipes *p);

// fields.c

field_image pipes_image(const void *solver, size_t field_index);
size_t pipes_list_state(void *solver, state_array *arrays);

// vitals.c

double pipes_read_object(const void *solver, size_t object_index, measure what);
const object_note *pipes_list_notes(void *solver, size_t *count);
stat_list pipes_list_stats(const void *solver);
