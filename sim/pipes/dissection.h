// An order in which to take out the nodes of a flat graph, by nested dissection (George 1973): a
// few nodes part it in two, each half is parted likewise, and those few go last.
#pragma once

#include <stddef.h>

typedef struct graph_link {
    int ends[2];
} graph_link;

typedef struct graph {
    int node_count;
    const int (*places)[2]; // Whole coordinates, from 0.
    int link_count;
    const graph_link *links;
} graph;

// The nodes that are taken out together, by their ranks in the order.
typedef struct front {
    int first;
    int pivot_count;
    int *rim; // The later nodes that they are then joined to, in order.
    int rim_count;
    int children[2]; // Or -1.
    int parent;
    int size; // Of its whole branch of the tree, in nodes.
} front;

// Children come before their parents, so the last front is the root.
typedef struct dissection {
    int *ranks; // For each node.
    front *fronts;
    int front_count;
    double work; // The multiplications that it takes to factor.
} dissection;

dissection dissect(const graph *g);
void dissection_clear(dissection *d);
