#include "sim/grid/solids.h"

#include <stdlib.h>

_Static_assert(SIDE_COUNT == EDGE_COUNT, "a scene's sides are the kernels' edges");

uint edges_of_type(const scene *description, edge_type type) {
    uint edges = 0;
    for (int i = 0; i < EDGE_COUNT; i++)
        edges |= (uint)(description->settings.grid.edges[i].type == type) << i;
    return edges;
}

bool object_is_solid(const object *o) {
    return o->type == OBJECT_OBSTACLE || o->type == OBJECT_GATE;
}

static body body_of_edge(const stage *where, const layer *flow, int which) {
    const edge *e = &where->scene->settings.grid.edges[which];
    lattice l = flow->lattice;
    bool is_viscous = where->scene->params.grid.viscosity > 0;
    body made = {
        .center = {0.5 * l.columns, 0.5 * l.rows},
        .grip = e->type == EDGE_INFLOW || (e->type == EDGE_WALL && is_viscous),
    };

    double scale = stage_step_seconds(where);
    if (e->is_parabolic) {
        // The faces' mean is then exactly the scene's.
        double count = which < SIDE_BOTTOM ? l.rows : l.columns;
        scale *= 1.5 / (1 + 0.5 / (count * count));
        float taper = 4 / (count * count);
        made.taper = which < SIDE_BOTTOM ? vec2(0, taper) : vec2(taper, 0);
    }
    made.velocity = vec2(scale * e->velocity[0] / flow->cell_size.x,
                         scale * e->velocity[1] / flow->cell_size.y);
    return made;
}

static float find_inflow(const stage *where, const layer *flow) {
    const scene *description = where->scene;
    double brought = 0;
    double taken = 0;
    for (int i = 0; i < EDGE_COUNT; i++) {
        double speed = description->settings.grid.edges[i].velocity[i / 2] * (i % 2 ? -1 : 1);
        brought += fmax(speed, 0) * description->size[1 - i / 2];
        taken += fmax(-speed, 0) * description->size[1 - i / 2];
    }
    return fmax(brought, taken) * stage_step_seconds(where) / flow->cell_size.x / flow->cell_size.y;
}

static body body_of_obstacle(const placement *p, figure outline, vec2 cell) {
    vector way = vector_minus(p->now.position, p->state.before.position);
    double turn = p->now.rotation.z - p->state.before.rotation.z;
    return (body){
        .center = {outline.center.x / cell.x, outline.center.y / cell.y},
        .velocity = {way.x / cell.x, way.y / cell.y},
        .spin = {-turn * cell.y / cell.x, turn * cell.x / cell.y},
    };
}

// Far enough for the distances that cuts need, and for the cells that it has just passed over.
static double margin_of(const placement *p, figure outline, vec2 cell) {
    pose before = p->state.before;
    double turned = fabs(p->now.rotation.z - before.rotation.z) *
                    hypotf(outline.half_size.x, outline.half_size.y);
    return DISTANCE_LIMIT * fmaxf(cell.x, cell.y) +
           vector_length(vector_minus(p->now.position, before.position)) + turned;
}

static void add_object(solids *s, const stage *where, size_t index, figure outline,
                       const layer *flow, int limit) {
    lattice l = flow->lattice;
    const placement *p = &where->placements[index];
    double margin = margin_of(p, outline, flow->cell_size);
    figure copies[FIGURE_MAX_COPIES];
    int count = figure_copies(outline, margin, l, flow->cell_size, copies);
    for (int i = 0; i < count && s->count < limit; i++) {
        window reach = figure_window(copies[i], margin, flow->cell_size, l.columns + 1, l.rows + 1);
        if (window_is_empty(reach))
            continue;
        s->obstacles[s->count] = (obstacle){copies[i], reach};
        s->objects[s->count] = index;
        s->bodies[FIRST_OBSTACLE + s->count++] = body_of_obstacle(p, copies[i], flow->cell_size);
        s->is_moving |= placement_is_moving(p);
    }
}

solids solids_find(const stage *where, const outlines *shapes, const layer *flow) {
    const scene *description = where->scene;
    int left = 0;
    for (size_t i = 0; i < description->object_count; i++)
        left += object_is_solid(&description->objects[i]);

    size_t most = FIGURE_MAX_COPIES * (size_t)left;
    solids s = {
        .obstacles = allocate(most, sizeof(obstacle)),
        .objects = allocate(most, sizeof(size_t)),
        .bodies = allocate(FIRST_OBSTACLE + most, sizeof(body)),
        .inflow = find_inflow(where, flow),
    };
    for (int i = 0; i < EDGE_COUNT; i++)
        s.bodies[i] = body_of_edge(where, flow, i);
    // Copies never take the place of an object that is still to come.
    for (size_t i = 0; i < description->object_count; i++) {
        if (object_is_solid(&description->objects[i]))
            add_object(&s, where, i, outlines_figure(shapes, where, i, flow->cell_size), flow,
                       MAX_OBSTACLES - --left);
    }
    return s;
}

void solids_clear(solids *s) {
    free(s->obstacles);
    free(s->objects);
    free(s->bodies);
}

bool solids_stand_alike(const solids *a, const solids *b) {
    size_t bytes = (size_t)a->count * sizeof(obstacle);
    return a->count == b->count && memcmp((void *)a->obstacles, (void *)b->obstacles, bytes) == 0;
}
