// What tanks hold, and the colours that terminals have.

#include "sim/pipes/pipes_parts.h"

// A level that would change by a smaller share of the height in a step is at rest.
static const double least_change = 1e-10;

static double area_of(const pipes *p, const fitting *f) {
    return p->layout.pieces[f - p->fittings].area;
}

// A tank that is given a new level keeps its mixture.
void vessels_renew(pipes *p, double age) {
    for (int i = 0; i < p->layout.piece_count; i++) {
        const fitting *f = &p->fittings[i];
        const plumbing *own = &pipes_object(p, f)->plumbing;
        vessel_state *v = pipes_vessel(p, f);
        if (f->type != OBJECT_TANK)
            continue;
        bool is_stated = p->stage->placements[f->object].state.steps_since_input == age;
        double level = fmax(fmin(is_stated ? own->level : v->level, own->height), 0);
        for (int colour = 0; level != v->level && colour < 3; colour++)
            v->dye[colour] = level * (v->level > 0 ? v->dye[colour] / v->level : own->dye[colour]);
        v->level = level;
    }
}

void vessels_wipe(pipes *p) {
    for (int i = 0; i < p->layout.piece_count; i++) {
        vessel_state *v = pipes_vessel(p, &p->fittings[i]);
        if (p->fittings[i].type == OBJECT_TANK || p->fittings[i].type == OBJECT_OUTLET)
            memset(v->dye, 0, sizeof v->dye);
    }
}

// A tank that holds less than passes through it in a step sends on what it took in the last.
vec4 vessel_dye(const pipes *p, const fitting *f) {
    const vessel_state *v = pipes_vessel(p, f);
    const double *dye = f->type == OBJECT_INLET ? pipes_object(p, f)->plumbing.dye : v->dye;
    double share = f->type == OBJECT_OUTLET && f->outflow > f->inflow ? 0 : 1;
    if (f->type == OBJECT_TANK) {
        double level = fmax(v->level, f->outflow * stage_step_seconds(p->stage) / area_of(p, f));
        share = level > 1e-30 ? 1 / level : 0;
    }
    vec4 made = NOTHING;
    for (int colour = 0; colour < 3; colour++)
        made[colour] = (float)fmin(fmax(dye[colour] * share, 0), LIMIT_DYE);
    return made;
}

// The volume times the dye, in m³.
static double taken_in(const pipes *p, const fitting *f, int colour) {
    return fixed_to_float(p->tallies[3 * f->source + colour]) * pipes_cell_volume(p) / p->slowing;
}

static void advance_tank(const pipes *p, const fitting *f, double seconds, double keep) {
    vessel_state *v = pipes_vessel(p, f);
    double height = pipes_object(p, f)->plumbing.height;
    double rise = (f->inflow - f->outflow) * seconds / area_of(p, f);
    if (f->duty == DUTY_EMPTY || f->duty == DUTY_FULL)
        v->level = f->duty == DUTY_FULL ? height : 0;
    else if (fabs(rise) > least_change * height)
        v->level = fmax(fmin(v->level + rise, height), 0);
    for (int colour = 0; colour < 3; colour++)
        v->dye[colour] = (v->dye[colour] + taken_in(p, f, colour) / area_of(p, f)) * keep;
}

// An outlet shows what last came to it.
void vessels_advance(pipes *p) {
    double seconds = stage_step_seconds(p->stage);
    double keep = exp(-p->stage->scene->params.pipes.dye_decay * seconds);
    for (int i = 0; i < p->layout.piece_count; i++) {
        const fitting *f = &p->fittings[i];
        double volume = (f->inflow - f->outflow) * seconds;
        if (f->type == OBJECT_TANK)
            advance_tank(p, f, seconds, keep);
        for (int colour = 0; f->type == OBJECT_OUTLET && colour < 3; colour++) {
            double *shown = &pipes_vessel(p, f)->dye[colour];
            *shown = volume > 1e-4 * pipes_cell_volume(p)
                         ? fmin(fmax(taken_in(p, f, colour) / volume, 0), LIMIT_DYE)
                         : *shown * keep;
        }
    }
}
