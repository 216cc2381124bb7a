// What tanks hold, and the colours that terminals have.

#include "sim/pipes/pipes_parts.h"

// A level that would change by a smaller share of the height in a step is at rest.
static const double least_change = 1e-10;
// A tank's dye is its mixture times its level, or times this many metres when it is empty.
static const double least_level = 1e-20;
// Less than this share of a cell, or of what leaves a terminal in a step, is lost in rounding.
static const double least_share = 1e-5;

static double mixture_of(const vessel_state *v, int colour) {
    return v->dye[colour] / fmax(v->level, least_level);
}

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
            v->dye[colour] = level * (v->level > 0 ? mixture_of(v, colour) : own->dye[colour]);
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
    if (f->type == OBJECT_TANK)
        share = 1 / fmax(v->level, least_level);
    vec4 made = NOTHING;
    for (int colour = 0; colour < 3; colour++)
        made[colour] = (float)fmin(fmax(dye[colour] * share, 0), LIMIT_DYE);
    return made;
}

// What comes to a terminal in a step, stirred into the m³ that it has `kept`. Its tally is net of
// what has left.
static double stir(const pipes *p, const fitting *f, double kept, int colour) {
    const vessel_state *v = pipes_vessel(p, f);
    double seconds = stage_step_seconds(p->stage);
    double before = f->type == OBJECT_TANK ? mixture_of(v, colour) : v->dye[colour];
    double left = f->outflow * seconds;
    double volume = kept + f->inflow * seconds;
    if (f->inflow == 0 || volume < least_share * fmax(left, pipes_cell_volume(p)))
        return before;
    double tally =
        fixed_to_float(p->tallies[3 * f->source + colour]) * pipes_cell_volume(p) / p->slowing;
    double came = tally + p->held[f->source][colour] * left;
    return fmin(fmax((came + before * kept) / volume, 0), LIMIT_DYE);
}

static void advance_tank(const pipes *p, const fitting *f, double seconds, double keep) {
    vessel_state *v = pipes_vessel(p, f);
    double height = pipes_object(p, f)->plumbing.height;
    double rise = (f->inflow - f->outflow) * seconds / area_of(p, f);
    double kept = fmax(v->level * area_of(p, f) - f->outflow * seconds, 0);
    double mixture[3];
    for (int colour = 0; colour < 3; colour++)
        mixture[colour] = stir(p, f, kept, colour);
    if (f->duty == DUTY_EMPTY || f->duty == DUTY_FULL)
        v->level = f->duty == DUTY_FULL ? height : 0;
    else if (fabs(rise) > least_change * height)
        v->level = fmax(fmin(v->level + rise, height), 0);
    bool has_drained = v->level == 0 && f->inflow == 0 && f->outflow > 0;
    double level = has_drained ? 0 : fmax(v->level, least_level);
    for (int colour = 0; colour < 3; colour++)
        v->dye[colour] = mixture[colour] * level * keep;
}

// An outlet shows what last came to it.
void vessels_advance(pipes *p) {
    double seconds = stage_step_seconds(p->stage);
    double keep = exp(-p->stage->scene->params.pipes.dye_decay * seconds);
    for (int i = 0; i < p->layout.piece_count; i++) {
        const fitting *f = &p->fittings[i];
        if (f->type == OBJECT_TANK)
            advance_tank(p, f, seconds, keep);
        for (int colour = 0; f->type == OBJECT_OUTLET && colour < 3; colour++) {
            double *shown = &pipes_vessel(p, f)->dye[colour];
            *shown = f->inflow > 0 ? stir(p, f, 0, colour) : *shown * keep;
        }
    }
}
