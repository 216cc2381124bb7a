// The solved flow. Across each face it is the drop in pressure times a conductance, which is
// Darcy's law, so a pipe's resistance is its length over its width.

#include <stdlib.h>

#include "sim/pipes/pipes_parts.h"

enum {
    MAX_REVIEWS = 12
};

// About that of open water 700 cells each way, which takes seconds.
static const double most_work = 4e9;
// A smaller share of the greatest pressure is rounding, and moves nothing.
static const double least_drop = 1e-13;

static bool is_in_terminal(const pipes *p, int cell) {
    int own = p->layout.cells[cell].fitting;
    return own != NONE && p->fittings[own].type != OBJECT_VALVE;
}

static int across(const pipes *p, const passage *way) {
    return p->layout.cells[way->cell].neighbours[way->face];
}

static void locate(const pipes *p, int cell, int place[2]) {
    int offset = p->layout.cells[cell].index - p->layer.lattice.origin;
    place[0] = offset % p->layer.lattice.stride;
    place[1] = offset / p->layer.lattice.stride;
}

// A terminal is one node.
static void number_nodes(pipes *p, int (*places)[2]) {
    hydraulics *h = &p->hydraulics;
    for (int i = 0; i < p->layout.piece_count; i++)
        p->fittings[i].node = NONE;
    for (int cell = 0; cell < p->layout.count; cell++) {
        fitting *own = is_in_terminal(p, cell) ? &p->fittings[p->layout.cells[cell].fitting] : NULL;
        if (own && own->node != NONE) {
            h->nodes[cell] = own->node;
            continue;
        }
        locate(p, cell, places[h->node_count]);
        h->nodes[cell] = h->node_count++;
        if (own)
            own->node = h->nodes[cell];
    }
}

static void list_passages(pipes *p, graph_link *links) {
    hydraulics *h = &p->hydraulics;
    for (int cell = 0; cell < p->layout.count; cell++) {
        for (int face = 1; face < 4; face += 2) {
            int next = p->layout.cells[cell].neighbours[face];
            if (next == NONE || h->nodes[next] == h->nodes[cell])
                continue;
            links[h->passage_count] = (graph_link){{h->nodes[cell], h->nodes[next]}};
            h->passages[h->passage_count++] = (passage){.cell = cell, .face = face};
        }
    }
}

void hydraulics_create(pipes *p) {
    size_t count = (size_t)p->layout.count;
    hydraulics *h = &p->hydraulics;
    *h = (hydraulics){
        .nodes = allocate(count, sizeof(int)),
        .passages = allocate(2 * count, sizeof(passage)),
        .potentials = allocate(count, sizeof(double)),
        .parts = allocate(count, sizeof(int)),
    };
    int(*places)[2] = allocate(count, sizeof *places);
    graph_link *links = allocate(2 * count, sizeof *links);
    number_nodes(p, places);
    list_passages(p, links);
    if (!pipes_settings_of(p)->flow_map)
        h->circuit = circuit_create(
            &(graph){h->node_count, (const int(*)[2])places, h->passage_count, links}, most_work);
    free(links);
    free(places);
}

void hydraulics_clear(hydraulics *h) {
    circuit_destroy(h->circuit);
    free(h->nodes);
    free(h->passages);
    free(h->potentials);
    free(h->parts);
    free(h->is_fed);
    *h = (hydraulics){0};
}

// Pumps

// How far a cell's centre lies ahead of a pump's.
static double way_ahead(const pipes *p, const fitting *pump, int cell) {
    int place[2];
    locate(p, cell, place);
    vector center = p->stage->placements[pump->object].now.position;
    return ((place[0] + 0.5) * p->layer.cell_size.x - center.x) * pump->set.direction[0] +
           ((place[1] + 0.5) * p->layer.cell_size.y - center.y) * pump->set.direction[1];
}

// A pump adds all its pressure across the line through its centre. This is 1 for a face of one of
// its cells that leads forwards over that line.
static bool crosses_pump(const pipes *p, const fitting *pump, int cell, int face) {
    int next = p->layout.cells[cell].neighbours[face];
    return next != NONE && way_ahead(p, pump, cell) < 0 && way_ahead(p, pump, next) >= 0;
}

static int compare_passages(const void *a, const void *b) {
    const passage *first = a;
    const passage *second = b;
    return first->cell != second->cell ? first->cell - second->cell : first->face - second->face;
}

// NULL for a wall, and for a face within a terminal.
static passage *find_passage(const pipes *p, int cell, int face) {
    passage wanted = {face % 2 ? cell : p->layout.cells[cell].neighbours[face], .face = face | 1};
    return bsearch(&wanted, p->hydraulics.passages, (size_t)p->hydraulics.passage_count,
                   sizeof wanted, compare_passages);
}

static void boost_passages(pipes *p, int index) {
    const fitting *pump = &p->fittings[index];
    const piece *own = &p->layout.pieces[index];
    for (int i = 0; i < 4 * own->count; i++) {
        int cell = own->cells[i / 4];
        int face = i % 4;
        if (!crosses_pump(p, pump, cell, face))
            continue;
        passage *found = find_passage(p, cell, face);
        if (found)
            found->boost += face % 2 ? pump->set.pressure : -pump->set.pressure;
    }
}

static bool is_face_open(const void *context, int cell, int face) {
    return pipes_throttle(context, cell, face) > 0;
}

// A terminal in pieces joins them.
static void join_parts(pipes *p) {
    hydraulics *h = &p->hydraulics;
    int *first = allocate((size_t)p->layout.piece_count, sizeof *first);
    for (int cell = 0; cell < p->layout.count; cell++) {
        int own = p->layout.cells[cell].fitting;
        if (!is_in_terminal(p, cell) || pipes_is_shut(&p->fittings[own]))
            continue;
        first[own] = first[own] ? first[own] : cell + 1;
        int kept = h->parts[first[own] - 1];
        int merged = h->parts[cell];
        for (int i = 0; merged != kept && i < p->layout.count; i++)
            h->parts[i] = h->parts[i] == merged ? kept : h->parts[i];
    }
    free(first);
}

static void find_conductance(pipes *p, passage *way) {
    vec2 metric = layer_metric(&p->layer);
    // A terminal's pressure holds up to its face, which is half a cell from the next centre.
    bool is_half = is_in_terminal(p, way->cell) || is_in_terminal(p, across(p, way));
    way->conductance = p->layout.cells[way->cell].openings[way->face] *
                       (way->face < 2 ? metric.x : metric.y) *
                       pipes_throttle(p, way->cell, way->face) * (is_half ? 2 : 1);
    circuit_set_link(p->hydraulics.circuit, (int)(way - p->hydraulics.passages), way->conductance);
}

void hydraulics_turn(pipes *p, int index) {
    const piece *own = &p->layout.pieces[index];
    for (int i = 0; p->hydraulics.circuit && i < 4 * own->count; i++) {
        passage *way = find_passage(p, own->cells[i / 4], i % 4);
        if (way)
            find_conductance(p, way);
    }
}

void hydraulics_adjust(pipes *p) {
    hydraulics *h = &p->hydraulics;
    for (int i = 0; h->circuit && i < h->passage_count; i++) {
        find_conductance(p, &h->passages[i]);
        h->passages[i].boost = 0;
    }
    for (int i = 0; i < p->layout.piece_count; i++) {
        if (p->fittings[i].type == OBJECT_PUMP)
            boost_passages(p, i);
    }
    h->part_count = layout_find_parts(&p->layout, is_face_open, p, h->parts);
    join_parts(p);
    free(h->is_fed);
    h->is_fed = NULL;
}

// Solving

static void find_potentials(pipes *p) {
    hydraulics *h = &p->hydraulics;
    memset(h->potentials, 0, (size_t)h->node_count * sizeof *h->potentials);
    duties_apply(p);
    for (int i = 0; i < h->passage_count; i++) {
        const passage *way = &h->passages[i];
        if (way->boost == 0)
            continue;
        h->potentials[h->nodes[way->cell]] -= way->conductance * way->boost;
        h->potentials[h->nodes[across(p, way)]] += way->conductance * way->boost;
    }
    circuit_solve(h->circuit, h->potentials);
    p->solve_count++;
}

static void find_fluxes(pipes *p) {
    const hydraulics *h = &p->hydraulics;
    double per_cell = 1 / pipes_cell_volume(p);
    for (int i = 0; i < h->passage_count; i++) {
        const passage *way = &h->passages[i];
        int next = across(p, way);
        double before = h->potentials[h->nodes[way->cell]];
        double drop = before - h->potentials[h->nodes[next]] + way->boost;
        double flow =
            fabs(drop) > least_drop * fabs(before) ? h->scale * way->conductance * drop : 0;
        float flux = (float)fmax(fmin(flow * per_cell, 1e30), -1e30);
        p->fluxes[way->cell][way->face] = flux;
        p->fluxes[next][way->face - 1] = -flux;
        int ends[2] = {p->layout.cells[way->cell].fitting, p->layout.cells[next].fitting};
        pipes_count_flow(p, ends[flow < 0], ends[flow >= 0], fabs(flow));
    }
    for (int cell = 0; cell < p->layout.count; cell++)
        p->pressures[cell] = (float)fmax(fmin(h->potentials[h->nodes[cell]], 1e30), -1e30);
}

static void meter_pump(pipes *p, int index) {
    const piece *own = &p->layout.pieces[index];
    for (int i = 0; i < 4 * own->count; i++) {
        if (crosses_pump(p, &p->fittings[index], own->cells[i / 4], i % 4))
            p->fittings[index].inflow += p->fluxes[own->cells[i / 4]][i % 4] * pipes_cell_volume(p);
    }
}

void hydraulics_solve(pipes *p) {
    hydraulics *h = &p->hydraulics;
    h->scale = pipes_settings_of(p)->depth / p->stage->scene->params.pipes.resistance;
    duties_assign(p);
    if (!h->circuit)
        return;
    int reviews = 0;
    do
        find_potentials(p);
    while (duties_review(p) && ++reviews < MAX_REVIEWS);
    find_fluxes(p);
    for (int i = 0; i < p->layout.piece_count; i++) {
        if (p->fittings[i].type == OBJECT_PUMP)
            meter_pump(p, i);
    }
}
