// A pipe world's stats, and its fittings' readings.

#include "sim/pipes/pipes_parts.h"

static double flow_of(const fitting *f) {
    if (f->type == OBJECT_INLET)
        return f->outflow - f->inflow;
    return f->type == OBJECT_VALVE ? f->inflow : f->inflow - f->outflow;
}

double pipes_read_object(const void *solver, size_t object_index, measure what) {
    const pipes *p = solver;
    for (int i = 0; i < p->layout.piece_count; i++) {
        const fitting *f = &p->fittings[i];
        if (f->object == object_index)
            return what == MEASURE_LEVEL ? pipes_vessel(p, f)->level : flow_of(f);
    }
    return NAN;
}

const object_note *pipes_list_notes(void *solver, size_t *count) {
    pipes *p = solver;
    *count = 0;
    for (int i = 0; i < p->layout.piece_count; i++) {
        const fitting *f = &p->fittings[i];
        if (f->type == OBJECT_PIPE && !f->is_cut_off)
            continue;
        p->notes[(*count)++] = (object_note){
            .object = f->object,
            .flow = f->type == OBJECT_PIPE ? NAN : flow_of(f),
            .level = f->type == OBJECT_TANK ? pipes_vessel(p, f)->level : NAN,
            .is_cut_off = f->is_cut_off,
            .is_blocked = f->is_blocked,
        };
    }
    return p->notes;
}

stat_list pipes_list_stats(const void *solver) {
    const pipes *p = solver;
    double inflow = 0;
    double outflow = 0;
    for (int i = 0; i < p->layout.piece_count; i++) {
        inflow += p->fittings[i].type == OBJECT_INLET ? flow_of(&p->fittings[i]) : 0;
        outflow += p->fittings[i].type == OBJECT_OUTLET ? flow_of(&p->fittings[i]) : 0;
    }
    return (stat_list){{
        {"inflow", inflow, STAT_NUMBER},
        {"outflow", outflow, STAT_NUMBER},
        {"top_speed", p->top_speed, STAT_NUMBER},
        {"wet_cells", p->layout.count, STAT_COUNT},
        {"solves", p->solve_count, STAT_COUNT},
        {"substeps", p->carry_count, STAT_COUNT},
        {"dye_lags", p->carry_count > 0 && p->slowing < 1, STAT_FLAG},
        {"too_wide", !p->hydraulics.circuit && !pipes_settings_of(p)->flow_map, STAT_FLAG},
    }};
}
