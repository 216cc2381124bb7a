// What inlets, outlets and tanks ask of the network.
//
// A tank that is free to fill is a leak to the pressure of its level, which is the implicit Euler
// step and so is stable for any size. One that would run dry or over gives or takes only what it
// can.

#include <stdlib.h>

#include "sim/pipes/pipes_parts.h"

// Beside that of a face, which is about 1.
static const double holding_leak = 1e12;

// The sums over a set of cells that are joined.
typedef struct part_sums {
    double forced[2]; // By inlets: what they feed in, and what they draw out.
    double spare[2];  // What empty tanks still give, and what full ones still take.
    bool has_tank[2]; // An empty one, and a full one.
    bool is_grounded;
    int source_count;
    int terminal_count;
    double offset;
} part_sums;

static int part_of(const pipes *p, int index) {
    const piece *own = &p->layout.pieces[index];
    for (int i = 0; i < own->count; i++) {
        if (p->layout.cells[own->cells[i]].fitting == index ||
            p->fittings[index].type == OBJECT_PUMP)
            return p->hydraulics.parts[own->cells[i]];
    }
    return NONE;
}

// In m³/s for each pascal.
static double storage_of(const pipes *p, int index) {
    return p->layout.pieces[index].area / (LIQUID_WEIGHT * stage_step_seconds(p->stage));
}

static duty first_duty(const fitting *f) {
    if (f->node == NONE || pipes_is_shut(f))
        return DUTY_SHUT;
    if (f->type != OBJECT_TANK)
        return f->set.has_flow != 0 ? DUTY_FLOW : DUTY_PRESSURE;
    if (f->set.pressure <= 0)
        return DUTY_EMPTY;
    return f->set.pressure >= f->set.top_pressure ? DUTY_FULL : DUTY_FREE;
}

void duties_assign(pipes *p) {
    for (int i = 0; i < p->layout.piece_count; i++) {
        fitting *f = &p->fittings[i];
        f->duty = first_duty(f);
        f->supply = f->inflow = f->outflow = 0;
    }
}

static double wished_supply(const pipes *p, int index) {
    const fitting *f = &p->fittings[index];
    if (f->duty == DUTY_EMPTY)
        return storage_of(p, index) * f->set.pressure;
    if (f->duty == DUTY_FULL)
        return storage_of(p, index) * (f->set.pressure - f->set.top_pressure);
    return f->duty == DUTY_FLOW ? f->set.flow : 0;
}

static part_sums *sum_parts(const pipes *p) {
    part_sums *sums = allocate((size_t)p->hydraulics.part_count, sizeof *sums);
    for (int i = 0; i < p->layout.piece_count; i++) {
        const fitting *f = &p->fittings[i];
        bool is_pumping = f->type == OBJECT_PUMP && f->set.pressure != 0;
        if ((f->duty == DUTY_SHUT && !is_pumping) || part_of(p, i) == NONE)
            continue;
        part_sums *own = &sums[part_of(p, i)];
        double supply = wished_supply(p, i);
        own->is_grounded |= f->duty == DUTY_PRESSURE || f->duty == DUTY_FREE;
        own->source_count += f->type != OBJECT_OUTLET || f->set.pressure != 0;
        own->terminal_count += !is_pumping;
        if (f->duty == DUTY_FLOW)
            own->forced[supply < 0] += fabs(supply);
        if (f->duty == DUTY_EMPTY || f->duty == DUTY_FULL) {
            own->spare[f->duty == DUTY_FULL] += fabs(supply);
            own->has_tank[f->duty == DUTY_FULL] = true;
        }
    }
    return sums;
}

// What one side of a part that floats has beyond the other. Side 0 is the supply.
static double surplus_of(const part_sums *s, int side_index) {
    return s->is_grounded ? 0
                          : s->forced[side_index] + s->spare[side_index] - s->forced[!side_index] -
                                s->spare[!side_index];
}

// Where nothing sets the pressure, a surplus fills the empty tanks and a shortfall draws on the
// full.
static void free_tanks(pipes *p) {
    part_sums *sums = sum_parts(p);
    for (int i = 0; i < p->layout.piece_count; i++) {
        fitting *f = &p->fittings[i];
        if ((f->duty == DUTY_EMPTY || f->duty == DUTY_FULL) &&
            surplus_of(&sums[part_of(p, i)], f->duty == DUTY_FULL) > 0)
            f->duty = DUTY_FREE;
    }
    free(sums);
}

// An inlet whose flow has nowhere to go gives only what the rest can take.
static double granted_supply(const pipes *p, int index, const part_sums *s) {
    double wished = wished_supply(p, index);
    double surplus = surplus_of(s, wished < 0);
    if (p->fittings[index].duty != DUTY_FLOW || wished == 0 || surplus <= 0)
        return wished;
    return wished * fmax(1 - surplus / s->forced[wished < 0], 0);
}

void duties_apply(pipes *p) {
    hydraulics *h = &p->hydraulics;
    free_tanks(p);
    part_sums *sums = sum_parts(p);
    for (int i = 0; i < p->layout.piece_count; i++) {
        fitting *f = &p->fittings[i];
        if (f->node == NONE)
            continue;
        double leak = f->duty == DUTY_PRESSURE ? holding_leak
                      : f->duty == DUTY_FREE   ? storage_of(p, i) / h->scale
                                               : 0;
        f->supply = granted_supply(p, i, &sums[part_of(p, i)]);
        circuit_set_leak(h->circuit, f->node, leak);
        h->potentials[f->node] += leak * f->set.pressure + f->supply / h->scale;
    }
    free(sums);
}

// A part that floats is raised until its full tanks are full, or else lowered until its empty ones
// are empty.
static void settle_floating_parts(pipes *p) {
    hydraulics *h = &p->hydraulics;
    part_sums *sums = sum_parts(p);
    bool *is_set = allocate((size_t)h->part_count, sizeof *is_set);
    bool is_any_set = false;
    for (int i = 0; i < p->layout.piece_count; i++) {
        const fitting *f = &p->fittings[i];
        int part = f->duty == DUTY_EMPTY || f->duty == DUTY_FULL ? part_of(p, i) : NONE;
        if (part == NONE || sums[part].is_grounded ||
            (f->duty == DUTY_EMPTY && sums[part].has_tank[1]))
            continue;
        double offset = (f->duty == DUTY_FULL ? f->set.top_pressure : 0) - h->potentials[f->node];
        if (!is_set[part] || (offset > sums[part].offset) == (f->duty == DUTY_FULL))
            sums[part].offset = offset;
        is_set[part] = is_any_set = true;
    }
    for (int cell = 0, next_node = 0; is_any_set && cell < p->layout.count; cell++) {
        if (h->nodes[cell] == next_node)
            h->potentials[next_node++] += sums[h->parts[cell]].offset;
    }
    free(is_set);
    free(sums);
}

static duty next_duty(const fitting *f, double pressure) {
    double slack = 1e-9 * f->set.top_pressure;
    if (f->duty == DUTY_FREE)
        return pressure < -slack                        ? DUTY_EMPTY
               : pressure > f->set.top_pressure + slack ? DUTY_FULL
                                                        : DUTY_FREE;
    bool is_freed = (f->duty == DUTY_EMPTY && pressure > slack) ||
                    (f->duty == DUTY_FULL && pressure < f->set.top_pressure - slack);
    return is_freed ? DUTY_FREE : f->duty;
}

bool duties_review(pipes *p) {
    settle_floating_parts(p);
    bool has_changed = false;
    for (int i = 0; i < p->layout.piece_count; i++) {
        fitting *f = &p->fittings[i];
        duty next = f->node != NONE ? next_duty(f, p->hydraulics.potentials[f->node]) : f->duty;
        has_changed |= next != f->duty;
        f->duty = next;
    }
    return has_changed;
}

// The cells of shut fittings are no branch.
static bool is_cut_off(const pipes *p, int index, const part_sums *sums) {
    const piece *own = &p->layout.pieces[index];
    for (int i = 0; i < own->count; i++) {
        const pipe_cell *cell = &p->layout.cells[own->cells[i]];
        bool is_shut = cell->fitting != NONE && pipes_is_shut(&p->fittings[cell->fitting]);
        if (!is_shut && cell->room > 0.5f &&
            sums[p->hydraulics.parts[own->cells[i]]].source_count == 0)
            return true;
    }
    return own->count == 0;
}

// Returns whether any part has gained its first source or lost its last.
static bool note_fed_parts(hydraulics *h, const part_sums *sums) {
    bool has_changed = !h->is_fed;
    if (!h->is_fed)
        h->is_fed = allocate((size_t)h->part_count, sizeof *h->is_fed);
    for (int i = 0; i < h->part_count; i++) {
        has_changed |= h->is_fed[i] != (sums[i].source_count > 0);
        h->is_fed[i] = sums[i].source_count > 0;
    }
    return has_changed;
}

void duties_judge(pipes *p) {
    part_sums *sums = sum_parts(p);
    bool has_changed = note_fed_parts(&p->hydraulics, sums);
    for (int i = 0; i < p->layout.piece_count; i++) {
        fitting *f = &p->fittings[i];
        if (has_changed)
            f->is_cut_off = is_cut_off(p, i, sums);
        f->is_blocked = f->type == OBJECT_INLET && f->duty != DUTY_SHUT &&
                        (f->duty == DUTY_FLOW ? f->supply != f->set.flow
                                              : sums[part_of(p, i)].terminal_count == 1);
    }
    free(sums);
}
