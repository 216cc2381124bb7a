// What every part of a pipe world asks about its fittings.

#include "sim/pipes/pipes_parts.h"

const pipes_settings *pipes_settings_of(const pipes *p) {
    return &p->stage->scene->settings.pipes;
}

const object *pipes_object(const pipes *p, const fitting *f) {
    return &p->stage->scene->objects[f->object];
}

vessel_state *pipes_vessel(const pipes *p, const fitting *f) {
    return &p->stage->placements[f->object].state.vessel;
}

double pipes_cell_volume(const pipes *p) {
    return (double)p->layer.cell_size.x * p->layer.cell_size.y * pipes_settings_of(p)->depth;
}

bool pipes_is_shut(const fitting *f) {
    return f->set.opening == 0;
}

// A slit passes the cube of its width. A face has half of the resistance of each of its cells.
double pipes_throttle(const pipes *p, int cell, int face) {
    int ends[2] = {p->layout.cells[cell].fitting,
                   p->layout.cells[p->layout.cells[cell].neighbours[face]].fitting};
    double resistance = 0;
    for (int i = 0; i < 2; i++) {
        double opening = ends[i] == NONE ? 1 : p->fittings[ends[i]].set.opening;
        if (opening < LEAST_OPENING)
            return 0;
        resistance += 0.5 / (opening * opening * opening);
    }
    return 1 / resistance;
}

void pipes_count_flow(pipes *p, int from, int to, double flow) {
    if (from == to)
        return;
    if (from != NONE)
        p->fittings[from].outflow += flow;
    if (to != NONE)
        p->fittings[to].inflow += flow;
}
