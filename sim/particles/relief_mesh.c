// The relief of a mesh. A node is inside if the lines through it along all three axes say so, which
// leaves a mesh that is not closed as a sheet.

#include <stdlib.h>

#include "sim/particles/relief.h"

// A larger triangle is cut in two, so that few of the nodes in its box are far from it.
static const double longest_side = 12;
// Lines pass this far beside the nodes, and so miss the edges and corners of any likely mesh.
static const double beside[2] = {1.2345e-5, 2.7183e-5};

typedef struct triangle {
    vector corners[3];
} triangle;

// What a line has crossed since the node before.
typedef struct crossing {
    int8_t winding;
    uint8_t count;
} crossing;

static triangle triangle_at(const shape *s, uint32_t index, double scale) {
    triangle t;
    for (int i = 0; i < 3; i++) {
        const float *vertex = s->mesh->vertices[s->mesh->triangles[index][i]];
        vector drawn = vector_times((vector){vertex[0], vertex[1], vertex[2]}, s->scale);
        t.corners[i] = vector_times(vector_minus(drawn, vector_of(s->center)), scale);
    }
    return t;
}

static vector side_of(const triangle *t, int i) {
    return vector_minus(t->corners[(i + 1) % 3], t->corners[i]);
}

// `normal` is a unit vector, or zero for a triangle without area.
static double distance_to_triangle(const triangle *t, vector normal, vector at) {
    double nearest = INFINITY;
    for (int i = 0; i < 3; i++) {
        vector offset = vector_minus(at, t->corners[i]);
        if (vector_dot(vector_cross(side_of(t, i), offset), normal) <= 0)
            nearest =
                fmin(nearest, distance_to_segment(t->corners[i], t->corners[(i + 1) % 3], at));
    }
    return isfinite(nearest) ? nearest : fabs(vector_dot(vector_minus(at, t->corners[0]), normal));
}

// Only the nodes beside it matter. `relief_spread` finds the others.
static void add_triangle(relief *r, triangle t) {
    int longest = 0;
    for (int i = 1; i < 3; i++)
        longest = vector_length(side_of(&t, i)) > vector_length(side_of(&t, longest)) ? i : longest;
    if (vector_length(side_of(&t, longest)) > longest_side) {
        vector middle = vector_along(t.corners[longest], side_of(&t, longest), 0.5);
        for (int end = 0; end < 2; end++) {
            triangle piece = t;
            piece.corners[(longest + end) % 3] = middle;
            add_triangle(r, piece);
        }
        return;
    }

    const double band = 2 * RELIEF_STEP;
    vector normal = vector_unit(vector_cross(side_of(&t, 0), side_of(&t, 1)));
    node_box box = relief_nodes_near(r, t.corners, 3, band);
    for_each_node (x, y, z, box) {
        vector at = relief_node(r, x, y, z);
        float *stored = &r->distances[relief_index(r, x, y, z)];
        double best = fmin(*stored, band);
        if (fabs(vector_dot(vector_minus(at, t.corners[0]), normal)) >= best)
            continue;
        double own = distance_to_triangle(&t, normal, at);
        *stored = own < best ? (float)own : *stored;
    }
}

static size_t node_on_line(const relief *r, int axis, int along, int u, int v) {
    int at[3];
    at[axis] = along;
    at[(axis + 1) % 3] = u;
    at[(axis + 2) % 3] = v;
    return relief_index(r, at[0], at[1], at[2]);
}

static void cross_line(const relief *r, const triangle *t, int axis, int u, int v,
                       crossing *found) {
    int across[2] = {(axis + 1) % 3, (axis + 2) % 3};
    double place[2] = {u * RELIEF_STEP - r->shape.half_size[across[0]] + beside[0],
                       v * RELIEF_STEP - r->shape.half_size[across[1]] + beside[1]};
    double area = 0;
    double height = 0;
    int turns = 0;
    for (int i = 0; i < 3; i++) {
        vector a = t->corners[(i + 1) % 3];
        vector b = t->corners[(i + 2) % 3];
        double weight =
            (vector_part(a, across[0]) - place[0]) * (vector_part(b, across[1]) - place[1]) -
            (vector_part(a, across[1]) - place[1]) * (vector_part(b, across[0]) - place[0]);
        turns += (weight > 0) - (weight < 0);
        area += weight;
        height += weight * vector_part(t->corners[i], axis);
    }
    if (abs(turns) < 3)
        return;
    int next = (int)ceil((height / area + r->shape.half_size[axis]) / RELIEF_STEP);
    crossing *c = &found[node_on_line(r, axis, next, u, v)];
    c->winding = (int8_t)(c->winding + turns / 3);
    c->count++;
}

// Windings unite closed parts that overlap. If they do not cancel, some faces are the wrong way
// round, and only the count can tell. If that is odd, the line has passed through a hole.
static void judge_line(const relief *r, const crossing *found, int axis, int u, int v,
                       uint8_t *votes) {
    int length = relief_all_nodes(r).end[axis];
    int all_windings = 0;
    int all_crossings = 0;
    for (int i = 0; i < length; i++) {
        all_windings += found[node_on_line(r, axis, i, u, v)].winding;
        all_crossings += found[node_on_line(r, axis, i, u, v)].count;
    }

    int winding = 0;
    int count = 0;
    for (int i = 0; i < length && all_crossings > 0 && all_crossings % 2 == 0; i++) {
        size_t node = node_on_line(r, axis, i, u, v);
        winding += found[node].winding;
        count += found[node].count;
        votes[node] += all_windings == 0 ? winding != 0 : count % 2;
    }
}

static void vote_along(const relief *r, const shape *s, double scale, int axis, uint8_t *votes) {
    int first = (axis + 1) % 3;
    int second = (axis + 2) % 3;
    crossing *found = allocate(relief_node_count(r), sizeof *found);
    for (uint32_t i = 0; i < s->mesh->triangle_count; i++) {
        triangle t = triangle_at(s, i, scale);
        node_box box = relief_nodes_near(r, t.corners, 3, 1e-3);
        for (int v = box.first[second]; v < box.end[second]; v++) {
            for (int u = box.first[first]; u < box.end[first]; u++)
                cross_line(r, &t, axis, u, v, found);
        }
    }

    node_box all = relief_all_nodes(r);
    for (int v = 0; v < all.end[second]; v++) {
        for (int u = 0; u < all.end[first]; u++)
            judge_line(r, found, axis, u, v, votes);
    }
    free(found);
}

void relief_draw_mesh(relief *r, const shape *s, double scale) {
    for (uint32_t i = 0; i < s->mesh->triangle_count; i++)
        add_triangle(r, triangle_at(s, i, scale));

    uint8_t *votes = allocate(relief_node_count(r), sizeof *votes);
    for (int axis = 0; axis < 3; axis++)
        vote_along(r, s, scale, axis, votes);
    for (size_t i = 0; i < relief_node_count(r); i++) {
        if (votes[i] == 3)
            r->distances[i] = min(-r->distances[i], -1e-6f);
    }
    free(votes);
    relief_spread(r);
}
