#include "sim/grid/network.h"

#include <limits.h>
#include <stdlib.h>

#include "protocol/fault.h"

typedef struct branch {
    int to;
    double conductance;
} branch;

// Once it has been taken out, its branches are those that it had then.
typedef struct node {
    branch *branches;
    int count;
    int capacity;
    double total; // Of their conductances.
} node;

struct network {
    node *nodes;
    int count;
    int *order; // In which they were taken out.
};

network *network_create(int node_count) {
    network *n = allocate(1, sizeof *n);
    n->nodes = allocate((size_t)node_count, sizeof(node));
    n->order = allocate((size_t)node_count, sizeof(int));
    n->count = node_count;
    return n;
}

void network_destroy(network *n) {
    if (!n)
        return;
    for (int i = 0; i < n->count; i++)
        free(n->nodes[i].branches);
    free(n->nodes);
    free(n->order);
    free(n);
}

static void add_branch(node *from, branch added) {
    if (from->count == from->capacity) {
        from->capacity = 2 * from->capacity + 4;
        from->branches = reallocate(from->branches, (size_t)from->capacity, sizeof(branch));
    }
    from->branches[from->count++] = added;
}

static void strengthen(node *from, int to, double conductance) {
    for (int i = from->count - 1; i >= 0; i--) {
        if (from->branches[i].to == to) {
            from->branches[i].conductance += conductance;
            return;
        }
    }
    add_branch(from, (branch){to, conductance});
}

// The ground is never taken out, so it needs no branches of its own.
void network_join(network *n, int a, int b, double conductance) {
    if (a != b && a != 0)
        strengthen(&n->nodes[a], b, conductance);
    if (a != b && b != 0)
        strengthen(&n->nodes[b], a, conductance);
}

// Gives one neighbour of a node that is being taken out its branches to the others. `places` is for
// each node, and is all zeros before and after.
static void bypass(network *n, int gone, branch through, int *places) {
    node *own = &n->nodes[through.to];
    const node *star = &n->nodes[gone];
    for (int i = 0; i < own->count; i++) {
        if (own->branches[i].to == gone)
            own->branches[i] = own->branches[--own->count];
        if (i < own->count)
            places[own->branches[i].to] = i + 1;
    }

    double share = through.conductance / star->total;
    for (int i = 0; i < star->count; i++) {
        branch added = {star->branches[i].to, star->branches[i].conductance * share};
        if (places[added.to] > 0)
            own->branches[places[added.to] - 1].conductance += added.conductance;
        else if (added.to != through.to)
            add_branch(own, added);
    }
    for (int i = 0; i < own->count; i++)
        places[own->branches[i].to] = 0;
}

static void take_out(network *n, int gone, int *places) {
    node *star = &n->nodes[gone];
    for (int i = 0; i < star->count; i++)
        star->total += star->branches[i].conductance;
    for (int i = 0; i < star->count; i++) {
        if (star->branches[i].to != 0)
            bypass(n, gone, star->branches[i], places);
    }
}

static int fewest_branches(const network *n, int first) {
    int fewest = INT_MAX;
    for (int i = first; i < n->count; i++)
        fewest = n->nodes[n->order[i]].count < fewest ? n->nodes[n->order[i]].count : fewest;
    return fewest;
}

// Each round takes out nodes with about the fewest branches, no two of them neighbours.
void network_factor(network *n) {
    int *places = allocate((size_t)n->count, sizeof *places);
    int *last_touched = allocate((size_t)n->count, sizeof *last_touched);
    for (int i = 0; i < n->count; i++)
        n->order[i] = i;

    for (int done = 1, round = 1; done < n->count; round++) {
        int limit = fewest_branches(n, done) * 5 / 4 + 2;
        for (int i = done; i < n->count; i++) {
            int next = n->order[i];
            const node *star = &n->nodes[next];
            if (star->count > limit || last_touched[next] == round)
                continue;
            take_out(n, next, places);
            for (int j = 0; j < star->count; j++)
                last_touched[star->branches[j].to] = round;
            n->order[i] = n->order[done];
            n->order[done++] = next;
        }
    }
    free(last_touched);
    free(places);
}

void network_solve(const network *n, double *values) {
    for (int i = 1; i < n->count; i++) {
        const node *star = &n->nodes[n->order[i]];
        double *own = &values[n->order[i]];
        *own = star->count > 0 ? *own / star->total : 0;
        for (int j = 0; j < star->count; j++)
            values[star->branches[j].to] += star->branches[j].conductance * *own;
    }

    values[0] = 0;
    for (int i = n->count - 1; i > 0; i--) {
        const node *star = &n->nodes[n->order[i]];
        for (int j = 0; j < star->count; j++)
            values[n->order[i]] +=
                star->branches[j].conductance / star->total * values[star->branches[j].to];
    }
}
