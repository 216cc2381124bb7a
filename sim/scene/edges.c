#include "sim/scene/edges.h"

#include <math.h>
#include <string.h>

typedef struct edge_form {
    edge edge;
    bool is_inflow;
    bool has_profile;
} edge_form;

static const schema_row moving_edge_rows[] = {
    {
        .name = "wall",
        .value = &velocity_value,
        .help = "A wall that slides along itself at this velocity, and drags the fluid.",
        .slot = SLOT(edge_form, edge.velocity),
    },
    {
        .name = "inflow",
        .value = &velocity_value,
        .help = "Fluid crosses the edge at this mean velocity.",
        .slot = SLOT(edge_form, edge.velocity),
        .given = SLOT(edge_form, is_inflow),
    },
    {
        .name = "profile",
        .value = CHOICE(WORDS("flat", "parabolic")),
        .help = "How an inflow varies along the edge. A parabola peaks at 1.5 times the mean.",
        .slot = SLOT(edge_form, edge.is_parabolic),
        .given = SLOT(edge_form, has_profile),
    },
    {0},
};

static const schema moving_edge_schema = {"MovingEdge", "An edge that has a velocity.",
                                          moving_edge_rows, .one_of = WORDS("wall", "inflow")};

static const char *explain_edge(const char *word) {
    return strcmp(word, "inflow") == 0 ? "needs a velocity: write {inflow: [1, 0]}" : NULL;
}

static const schema_value edge_value = {
    .type = VALUE_EITHER,
    .choices = WORDS([EDGE_WALL] = "wall", [EDGE_OPEN] = "open", [EDGE_SLIP] = "slip",
                     [EDGE_WRAP] = "wrap"),
    .record = &moving_edge_schema,
    .title = "Edge",
    .explain = explain_edge,
};

static const schema_row edges_rows[SIDE_COUNT + 1] = {
    [SIDE_LEFT] = {"left", &edge_value, "At x = 0.", .absent = "`wall`"},
    [SIDE_RIGHT] = {"right", &edge_value, "At the largest x.", .absent = "`wall`"},
    [SIDE_BOTTOM] = {"bottom", &edge_value, "At y = 0.", .absent = "`wall`"},
    [SIDE_TOP] = {"top", &edge_value, "At the largest y.", .absent = "`wall`"},
};

const schema edges_schema = {
    "Edges",
    "Fluid sticks to a `wall`, slides along a `slip` edge, passes freely through an `open` one, "
    "and comes back in at the opposite side if both are `wrap`.",
    .rows = edges_rows};

static int axis_across(side which) {
    return which == SIDE_LEFT || which == SIDE_RIGHT ? 0 : 1;
}

static side opposite(side which) {
    return which ^ 1;
}

static edge_form read_edge(const json_t *map, side which) {
    const json_t *value = tree_get(map, edges_rows[which].name);
    edge_form form = {0};
    if (json_is_object(value)) {
        CHECK(schema_read(&moving_edge_schema, value, NULL, &form, &(fault){0}));
        form.edge.type = form.is_inflow ? EDGE_INFLOW : EDGE_WALL;
    } else if (value) {
        while (strcmp(edge_value.choices[form.edge.type], json_string_value(value)) != 0)
            form.edge.type++;
    }
    return form;
}

static bool check_edge(const json_t *map, side which, fault *f) {
    const tree_path *at = PATH_KEY(PATH_KEY(NULL, "edges"), edges_rows[which].name);
    edge_form form = read_edge(map, which);
    int across = axis_across(which);
    if (form.edge.type == EDGE_WRAP && read_edge(map, opposite(which)).edge.type != EDGE_WRAP)
        return fail_at(f, at, "\"wrap\" joins two edges, so \"%s\" must be \"wrap\" too",
                       edges_rows[opposite(which)].name);
    if (form.edge.type == EDGE_WALL && form.edge.velocity[across] != 0)
        return fail_at(f, PATH_KEY(at, "wall"),
                       "a wall slides along itself, so its %c velocity must be 0; \"inflow\" "
                       "sends fluid across an edge",
                       "xy"[across]);
    if (form.has_profile && !form.is_inflow)
        return fail_at(f, PATH_KEY(at, "profile"), "only an \"inflow\" has one");
    return true;
}

bool edges_check(const json_t *map, fault *f) {
    for (side which = 0; which < SIDE_COUNT; which++) {
        if (!check_edge(map, which, f))
            return false;
    }
    return true;
}

void edges_read(const json_t *map, edge edges[SIDE_COUNT]) {
    for (side which = 0; which < SIDE_COUNT; which++)
        edges[which] = read_edge(map, which).edge;
}

bool edges_are_unbalanced(const edge edges[SIDE_COUNT], const double size[3]) {
    double net = 0;
    double gross = 0;
    for (side which = 0; which < SIDE_COUNT; which++) {
        if (edges[which].type == EDGE_OPEN)
            return false;
        int across = axis_across(which);
        double flux = edges[which].velocity[across] * size[1 - across];
        net += which == SIDE_LEFT || which == SIDE_BOTTOM ? flux : -flux;
        gross += fabs(flux);
    }
    return fabs(net) > 1e-6 * gross;
}
