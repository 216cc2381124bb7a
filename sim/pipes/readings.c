// What a pipe world declares and tells: its fields, its state, its stats and its fittings'
// readings.

#include "sim/pipes/pipes_parts.h"

field_image pipes_image(const void *solver, size_t field_index) {
    const pipes *p = solver;
    field_image image = {p->shown,
                         p->layer.cells,
                         {p->layer.lattice, 4, .channel_count = 1},
                         p->layer.cell_size,
                         .has_rooms = true};
    int first = field_index == PIPES_PRESSURE ? 2 : field_index == PIPES_SOLID ? 3 : 0;
    if (field_index == PIPES_DYE) {
        image.values = p->dye;
        image.decay = p->stage->scene->params.pipes.dye_decay;
    }
    if (first == 0)
        image.view.channel_count = field_index == PIPES_DYE ? 3 : 2;
    for (int i = 0; i < image.view.channel_count; i++)
        image.view.channels[i] = (channel_view){first + i, first + i, 1};
    return image;
}

// Every field is always up to date.
void pipes_develop(void *solver, size_t field_index, batch *b) {
    (void)solver;
    (void)field_index;
    (void)b;
}

// The flow follows from the scene and the tanks, which the stage holds.
size_t pipes_list_state(void *solver, state_array *arrays) {
    const pipes *p = solver;
    lattice l = p->layer.lattice;
    arrays[0] = (state_array){
        .name = "dye",
        .buffer = p->dye,
        .first = 4 * (size_t)l.origin,
        .item_stride = 4,
        .row_stride = 4 * (size_t)l.stride,
        .columns = (size_t)l.columns,
        .rows = (size_t)l.rows,
        .channels = 3,
    };
    return 1;
}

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
