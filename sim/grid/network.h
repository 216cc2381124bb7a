// A network of conductances, solved exactly. Its nodes are taken out one by one, each joining its
// neighbours in its place (the star-mesh transform), those with the fewest first. That is
// Cholesky's method, and for the tree-like graph of a maze it takes linear time.
#pragma once

typedef struct network network;

// Node 0 is the ground, whose potential is zero.
network *network_create(int node_count);
void network_destroy(network *n);

// Adds to the conductance between two nodes.
void network_join(network *n, int a, int b, double conductance);
// Once all are joined.
void network_factor(network *n);

// Turns the current into each node into its potential. In a part that is not grounded the currents
// must add up to zero, and one node is given a potential of zero.
void network_solve(const network *n, double *values);
