#include "sim/pipes/dissection.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/fault.h"

enum {
    LEAF_NODES = 16,
    UNRANKED = INT_MAX,
};

typedef struct dissector {
    const graph *graph;
    dissection made;
    int front_capacity;
    int next_rank;
    int *starts; // For each node, where its neighbours are.
    int *neighbours;
    int *marks;
    int last_mark;
    int *tally; // For each coordinate.
} dissector;

static void list_neighbours(dissector *d) {
    const graph *g = d->graph;
    d->starts = allocate((size_t)g->node_count + 2, sizeof *d->starts);
    d->neighbours = allocate(2 * (size_t)g->link_count, sizeof *d->neighbours);
    for (int i = 0; i < 2 * g->link_count; i++)
        d->starts[g->links[i / 2].ends[i % 2] + 2]++;
    for (int node = 0; node < g->node_count; node++)
        d->starts[node + 2] += d->starts[node + 1];
    for (int i = 0; i < 2 * g->link_count; i++)
        d->neighbours[d->starts[g->links[i / 2].ends[i % 2] + 1]++] =
            g->links[i / 2].ends[1 - i % 2];
}

static int degree_of(const dissector *d, int node) {
    return d->starts[node + 1] - d->starts[node];
}

// Nodes up to `last` along the axis lie on one side.
typedef struct parting {
    int axis;
    int last;
    double cost;
} parting;

// It prefers a line with few nodes on it, and halves of about one size.
static parting best_along(dissector *d, const int *nodes, int count, int axis) {
    int low = INT_MAX;
    int high = 0;
    for (int i = 0; i < count; i++) {
        int at = d->graph->places[nodes[i]][axis];
        low = at < low ? at : low;
        high = at > high ? at : high;
        d->tally[at]++;
    }
    parting best = {axis, -1, INT_MAX};
    int before = 0;
    for (int at = low; at < high; at++) {
        before += d->tally[at];
        double balance = 4.0 * before * (count - before) / count / count;
        double cost = (d->tally[at] + 2) / (balance * balance);
        if (cost < best.cost)
            best = (parting){axis, at, cost};
    }
    memset(&d->tally[low], 0, (size_t)(high - low + 1) * sizeof *d->tally);
    return best;
}

typedef enum portion {
    PORTION_BEFORE,
    PORTION_AFTER,
    PORTION_BETWEEN,
    PORTION_COUNT,
} portion;

// Of a link across the line, the end with more neighbours goes between: it may part several at
// once.
static void mark_portions(dissector *d, const int *nodes, int count, parting line, int base) {
    for (int i = 0; i < count; i++)
        d->marks[nodes[i]] = base + (d->graph->places[nodes[i]][line.axis] > line.last);
    for (int i = 0; i < count; i++) {
        int node = nodes[i];
        for (int j = d->starts[node]; j < d->starts[node + 1] && d->marks[node] == base; j++) {
            int other = d->neighbours[j];
            if (d->marks[other] == base + PORTION_AFTER)
                d->marks[degree_of(d, other) > 4 ? other : node] = base + PORTION_BETWEEN;
        }
    }
}

static void sort_portions(dissector *d, int *nodes, int count, parting line,
                          int counts[PORTION_COUNT]) {
    int base = d->last_mark + 1;
    d->last_mark += PORTION_COUNT;
    mark_portions(d, nodes, count, line, base);
    int done = 0;
    for (int which = 0; which < PORTION_COUNT; done += counts[which++]) {
        counts[which] = 0;
        for (int i = done; i < count; i++) {
            int node = nodes[i];
            if (d->marks[node] != base + which)
                continue;
            nodes[i] = nodes[done + counts[which]];
            nodes[done + counts[which]++] = node;
        }
    }
}

static void offer_to_rim(dissector *d, front *f, int node) {
    if (d->made.ranks[node] == UNRANKED && d->marks[node] != d->last_mark) {
        d->marks[node] = d->last_mark;
        f->rim[f->rim_count++] = node;
    }
}

// Until all are ranked, a rim holds the nodes themselves.
static void find_rim(dissector *d, front *f, const int *pivots) {
    int most = 0;
    for (int i = 0; i < f->pivot_count; i++)
        most += degree_of(d, pivots[i]);
    for (int i = 0; i < 2; i++)
        most += f->children[i] >= 0 ? d->made.fronts[f->children[i]].rim_count : 0;
    f->rim = allocate((size_t)most, sizeof *f->rim);

    d->last_mark++;
    for (int i = 0; i < f->pivot_count; i++) {
        for (int j = d->starts[pivots[i]]; j < d->starts[pivots[i] + 1]; j++)
            offer_to_rim(d, f, d->neighbours[j]);
    }
    for (int i = 0; i < 2; i++) {
        for (int j = 0; f->children[i] >= 0 && j < d->made.fronts[f->children[i]].rim_count; j++)
            offer_to_rim(d, f, d->made.fronts[f->children[i]].rim[j]);
    }
}

static int add_front(dissector *d, front added) {
    dissection *made = &d->made;
    if (made->front_count == d->front_capacity) {
        d->front_capacity = 2 * d->front_capacity + 64;
        made->fronts = reallocate(made->fronts, (size_t)d->front_capacity, sizeof *made->fronts);
    }
    for (int i = 0; i < 2; i++) {
        if (added.children[i] >= 0)
            made->fronts[added.children[i]].parent = made->front_count;
    }
    double whole = added.pivot_count + added.rim_count;
    made->work +=
        (whole * whole * whole - (double)added.rim_count * added.rim_count * added.rim_count) / 6;
    made->fronts[made->front_count] = added;
    return made->front_count++;
}

static int dissect_nodes(dissector *d, int *nodes, int count) {
    front f = {.pivot_count = count, .children = {-1, -1}, .parent = -1, .size = count};
    parting line = {.last = -1};
    if (count > LEAF_NODES) {
        parting across = best_along(d, nodes, count, 0);
        parting up = best_along(d, nodes, count, 1);
        line = across.cost <= up.cost ? across : up;
    }
    if (line.last >= 0) {
        int counts[PORTION_COUNT];
        sort_portions(d, nodes, count, line, counts);
        for (int i = 0; i < 2; nodes += counts[i++])
            f.children[i] = counts[i] > 0 ? dissect_nodes(d, nodes, counts[i]) : -1;
        f.pivot_count = counts[PORTION_BETWEEN];
    }
    f.first = d->next_rank;
    for (int i = 0; i < f.pivot_count; i++)
        d->made.ranks[nodes[i]] = d->next_rank++;
    find_rim(d, &f, nodes);
    return add_front(d, f);
}

static int compare_ranks(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static void rank_rims(dissection *made) {
    for (int i = 0; i < made->front_count; i++) {
        front *f = &made->fronts[i];
        for (int j = 0; j < f->rim_count; j++)
            f->rim[j] = made->ranks[f->rim[j]];
        qsort(f->rim, (size_t)f->rim_count, sizeof *f->rim, compare_ranks);
    }
}

dissection dissect(const graph *g) {
    size_t count = (size_t)g->node_count;
    dissector d = {g, .made.ranks = allocate(count, sizeof(int)),
                   .marks = allocate(count, sizeof(int))};
    int *nodes = allocate(count, sizeof *nodes);
    int widest = 0;
    for (int node = 0; node < g->node_count; node++) {
        nodes[node] = node;
        d.made.ranks[node] = UNRANKED;
        for (int axis = 0; axis < 2; axis++)
            widest = g->places[node][axis] > widest ? g->places[node][axis] : widest;
    }
    d.tally = allocate((size_t)widest + 1, sizeof *d.tally);
    list_neighbours(&d);
    dissect_nodes(&d, nodes, g->node_count);
    rank_rims(&d.made);
    free(nodes);
    free(d.tally);
    free(d.marks);
    free(d.neighbours);
    free(d.starts);
    return d.made;
}

void dissection_clear(dissection *d) {
    for (int i = 0; i < d->front_count; i++)
        free(d->fronts[i].rim);
    free(d->fronts);
    free(d->ranks);
    *d = (dissection){0};
}
