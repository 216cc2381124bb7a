#include "sim/pipes/circuit.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/fault.h"
#include "sim/compute/native.h"

// A smaller branch of the tree is cheaper to factor again than its remainder is to keep.
enum {
    LEAST_KEPT_NODES = 512
};

// A front's nodes are its pivots and then its rim. Each has a row: its conductance to every later
// one, and then to the ground.
typedef struct factor {
    double *shares;    // The pivots' rows, each over its total.
    double *remainder; // The rim's rows, which the parent takes up.
    int first_link;
    int end_link;
    bool is_stale;
} factor;

typedef struct ranked_link {
    int ranks[2]; // In order.
    double conductance;
} ranked_link;

struct circuit {
    dissection order;
    int node_count;
    factor *factors;
    ranked_link *links; // By front.
    int *link_places;
    // By rank.
    int *front_of;
    double *leaks;
    double *totals;
    double *values;
    int *columns;
    double *nearby; // One front's values.
};

static int width_of(const front *f) {
    return f->pivot_count + f->rim_count;
}

// Among the rows of that many nodes.
static size_t row_start(int nodes, int row) {
    return (size_t)row * (size_t)(2 * nodes - row + 1) / 2;
}

// Its first number is for the node after its own.
static double *row_of(const front *f, const factor *own, int row) {
    return row < f->pivot_count ? &own->shares[row_start(width_of(f), row)]
                                : &own->remainder[row_start(f->rim_count, row - f->pivot_count)];
}

static ranked_link rank_link(const circuit *c, graph_link given) {
    int a = c->order.ranks[given.ends[0]];
    int b = c->order.ranks[given.ends[1]];
    return (ranked_link){.ranks = {a < b ? a : b, a < b ? b : a}};
}

static void sort_links(circuit *c, const graph *g) {
    for (int i = 0; i < g->link_count; i++)
        c->factors[c->front_of[rank_link(c, g->links[i]).ranks[0]]].end_link++;
    for (int i = 0, sum = 0; i < c->order.front_count; i++) {
        int count = c->factors[i].end_link;
        c->factors[i] = (factor){.first_link = sum, .end_link = sum, .is_stale = true};
        sum += count;
    }
    for (int i = 0; i < g->link_count; i++) {
        ranked_link ranked = rank_link(c, g->links[i]);
        c->link_places[i] = c->factors[c->front_of[ranked.ranks[0]]].end_link++;
        c->links[c->link_places[i]] = ranked;
    }
}

circuit *circuit_create(const graph *g, double most_work) {
    dissection order = dissect(g);
    if (order.work > most_work) {
        dissection_clear(&order);
        return NULL;
    }
    size_t count = (size_t)g->node_count;
    circuit *c = allocate(1, sizeof *c);
    *c = (circuit){
        .order = order,
        .node_count = g->node_count,
        .factors = allocate((size_t)order.front_count, sizeof(factor)),
        .links = allocate((size_t)g->link_count, sizeof(ranked_link)),
        .link_places = allocate((size_t)g->link_count, sizeof(int)),
        .front_of = allocate(count, sizeof(int)),
        .leaks = allocate(count, sizeof(double)),
        .totals = allocate(count, sizeof(double)),
        .values = allocate(count, sizeof(double)),
        .columns = allocate(count, sizeof(int)),
        .nearby = allocate(count, sizeof(double)),
    };
    for (int i = 0; i < order.front_count; i++) {
        for (int j = 0; j < order.fronts[i].pivot_count; j++)
            c->front_of[order.fronts[i].first + j] = i;
    }
    sort_links(c, g);
    return c;
}

void circuit_destroy(circuit *c) {
    if (!c)
        return;
    for (int i = 0; i < c->order.front_count; i++) {
        free(c->factors[i].shares);
        free(c->factors[i].remainder);
    }
    dissection_clear(&c->order);
    void *arrays[] = {c->factors, c->links,  c->link_places, c->front_of, c->leaks,
                      c->totals,  c->values, c->columns,     c->nearby};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    free(c);
}

static void change(circuit *c, int rank, double *conductance, double wanted) {
    if (*conductance == wanted)
        return;
    *conductance = wanted;
    for (int i = c->front_of[rank]; i >= 0 && !c->factors[i].is_stale;
         i = c->order.fronts[i].parent)
        c->factors[i].is_stale = true;
}

void circuit_set_link(circuit *c, int link, double conductance) {
    ranked_link *own = &c->links[c->link_places[link]];
    change(c, own->ranks[0], &own->conductance, conductance);
}

void circuit_set_leak(circuit *c, int node, double conductance) {
    change(c, c->order.ranks[node], &c->leaks[c->order.ranks[node]], conductance);
}

// Factoring

static void take_up_child(circuit *c, const front *f, factor *own, int index) {
    const front *child = &c->order.fronts[index];
    factor *theirs = &c->factors[index];
    const double *next = theirs->remainder;
    for (int i = 0; i < child->rim_count; i++) {
        int row = c->columns[child->rim[i]];
        double *numbers = row_of(f, own, row);
        for (int j = i + 1; j < child->rim_count; j++)
            numbers[c->columns[child->rim[j]] - row - 1] += *next++;
        numbers[width_of(f) - row - 1] += *next++;
    }
    if (child->size < LEAST_KEPT_NODES) {
        free(theirs->remainder);
        theirs->remainder = NULL;
    }
}

static void assemble(circuit *c, const front *f, factor *own) {
    int width = width_of(f);
    free(own->shares);
    free(own->remainder);
    own->shares = allocate(row_start(width, f->pivot_count), sizeof(double));
    own->remainder = allocate(row_start(f->rim_count, f->rim_count), sizeof(double));
    for (int i = 0; i < f->rim_count; i++)
        c->columns[f->rim[i]] = f->pivot_count + i;
    for (int i = 0; i < f->pivot_count; i++) {
        c->columns[f->first + i] = i;
        row_of(f, own, i)[width - i - 1] = c->leaks[f->first + i];
    }
    for (int i = own->first_link; i < own->end_link; i++) {
        int row = c->columns[c->links[i].ranks[0]];
        row_of(f, own, row)[c->columns[c->links[i].ranks[1]] - row - 1] += c->links[i].conductance;
    }
    for (int i = 0; i < 2; i++) {
        if (f->children[i] >= 0)
            take_up_child(c, f, own, f->children[i]);
    }
}

// Each row gains the paths through the pivots before it.
NATIVE_TARGETS(WITH_AVX2) static void eliminate(const front *f, factor *own, double *totals) {
    int width = width_of(f);
    for (int row = 0; row < width; row++) {
        double *restrict numbers = row_of(f, own, row);
        int length = width - row;
        for (int pivot = 0; pivot < row && pivot < f->pivot_count; pivot++) {
            const double *restrict through = row_of(f, own, pivot) + (row - pivot);
            double conductance = through[-1] * totals[pivot];
            for (int i = 0; conductance > 0 && i < length; i++)
                numbers[i] += conductance * through[i];
        }
        if (row >= f->pivot_count)
            continue;
        totals[row] = 0;
        for (int i = 0; i < length; i++)
            totals[row] += numbers[i];
        for (int i = 0; totals[row] > 0 && i < length; i++)
            numbers[i] /= totals[row];
    }
}

static void refresh(circuit *c, int index) {
    const front *f = &c->order.fronts[index];
    factor *own = &c->factors[index];
    if (!own->is_stale && own->remainder)
        return;
    for (int i = 0; i < 2; i++) {
        if (f->children[i] >= 0)
            refresh(c, f->children[i]);
    }
    assemble(c, f, own);
    eliminate(f, own, &c->totals[f->first]);
    own->is_stale = false;
}

// Solving

// Few nodes have a current, so most fronts have nothing to pass on.
static void pass_currents_on(circuit *c, const front *f, const factor *own) {
    double *pivots = &c->values[f->first];
    for (int row = 0; row < f->pivot_count; row++) {
        if (pivots[row] == 0)
            continue;
        const double *share = row_of(f, own, row);
        for (int i = row + 1; i < f->pivot_count; i++)
            pivots[i] += *share++ * pivots[row];
        for (int i = 0; i < f->rim_count; i++)
            c->values[f->rim[i]] += *share++ * pivots[row];
        pivots[row] = c->totals[f->first + row] > 0 ? pivots[row] / c->totals[f->first + row] : 0;
    }
}

NATIVE_TARGETS(WITH_AVX2)
static void find_potentials(circuit *c, const front *f, const factor *own) {
    double *nearby = c->nearby;
    for (int i = 0; i < f->rim_count; i++)
        nearby[f->pivot_count + i] = c->values[f->rim[i]];
    for (int row = f->pivot_count - 1; row >= 0; row--) {
        const double *shares = row_of(f, own, row);
        double sum = c->values[f->first + row];
        int later = width_of(f) - row - 1;
        // Four sums at once, so that no addition waits for the last.
        double sums[4] = {0};
        for (; later > 4; later -= 4) {
            for (int i = 0; i < 4; i++)
                sums[i] += shares[later - 4 + i] * nearby[row + later - 3 + i];
        }
        sum += (sums[0] + sums[1]) + (sums[2] + sums[3]);
        for (int i = later - 1; i >= 0; i--)
            sum += shares[i] * nearby[row + 1 + i];
        c->values[f->first + row] = nearby[row] = sum;
    }
}

void circuit_solve(circuit *c, double *values) {
    const dissection *order = &c->order;
    refresh(c, order->front_count - 1);
    for (int node = 0; node < c->node_count; node++)
        c->values[order->ranks[node]] = values[node];
    for (int i = 0; i < order->front_count; i++)
        pass_currents_on(c, &order->fronts[i], &c->factors[i]);
    for (int i = order->front_count - 1; i >= 0; i--)
        find_potentials(c, &order->fronts[i], &c->factors[i]);
    for (int node = 0; node < c->node_count; node++)
        values[node] = c->values[order->ranks[node]];
}
