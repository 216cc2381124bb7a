// What a liquid's scene may ask for. All of it is judged without building anything.

#include "sim/liquid/mould.h"
#include "sim/liquid/tuning.h"
#include "sim/particles/cloud.h"

enum {
    MAX_SPACINGS = 16384, // Along a side. Floats then place a particle to a thousandth of one.
    MAX_CELLS = 1 << 26,
    MAX_SUBSTEPS = 1024,
    MAX_TICK_WORK = 1 << 30,
    MAX_WALL_PARTICLES = 1 << 23,
    MAX_RELIEF_NODES = 1 << 25,
    MAX_SOLIDS = 1024,
    MAX_NOZZLE_SITES = 1 << 16,
};

typedef struct demand {
    double wall_particles;
    double relief_nodes;
    int solids;
} demand;

static bool check_tank(const scene *description, double *cells, fault *f) {
    const tree_path *at = PATH_KEY(NULL, "spacing");
    double size[3] = {0};
    for (int axis = 0; axis < description->dimensions; axis++) {
        size[axis] = description->size[axis] / description->settings.liquid.spacing;
        if (size[axis] > MAX_SPACINGS)
            return fail_at(
                f, at, "is too fine: a side of the tank may be at most %d spacings, and %c is %.0f",
                MAX_SPACINGS, "xyz"[axis], size[axis]);
    }
    *cells = cell_count_for(size, description->dimensions);
    return *cells <= MAX_CELLS || fail_at(f, at,
                                          "is too fine: the tank would need %.0f cells to sort its "
                                          "particles, and the limit is %d",
                                          *cells, MAX_CELLS);
}

static bool check_object(const scene *description, const object *o, demand *sum, fault *f) {
    const tree_path *at = PATH_KEY(PATH_KEY(NULL, "objects"), o->name);
    if (o->shape.type == SHAPE_NONE)
        return true;
    double length = 2 * shape_reach(&o->shape);
    double diagonal = vector_length(vector_of(description->size));
    if (o->type == OBJECT_BODY && length > 2 * diagonal)
        return fail_at(
            f, at, "is %.3g m across, which cannot fit a tank of %.3g m from corner to corner%s",
            length, diagonal, o->shape.type == SHAPE_MESH ? "; give it a \"scale\"" : "");
    mould_cost cost = mould_estimate(description, o);
    sum->wall_particles += cost.wall_particles;
    sum->relief_nodes += cost.relief_nodes;
    sum->solids += is_solid_in_liquid(o);

    if (sum->solids > MAX_SOLIDS)
        return fail_at(f, at, "a liquid holds at most %d obstacles, gates and bodies", MAX_SOLIDS);
    if (sum->wall_particles > MAX_WALL_PARTICLES)
        return fail_at(f, at,
                       "is too large for the spacing: the walls would take about %.3g particles, "
                       "and the limit is %d",
                       sum->wall_particles, MAX_WALL_PARTICLES);
    if (sum->relief_nodes > MAX_RELIEF_NODES)
        return fail_at(f, at,
                       "is too large for the spacing: the boxes around lines, polygons, images and "
                       "meshes would hold %.3g points half a spacing apart, and the limit is %d",
                       sum->relief_nodes, MAX_RELIEF_NODES);

    double across = 2 * shape_reach(&o->shape) / description->settings.liquid.spacing;
    double widest = description->dimensions == 2 ? MAX_SPACINGS : sqrt(MAX_NOZZLE_SITES);
    return o->type != OBJECT_EMITTER || across <= widest ||
           fail_at(f, at, "an emitter may be at most %.0f spacings across, and this is %.0f",
                   widest, across);
}

static bool check_work(const scene *description, double other_items, fault *f) {
    tuning tuned = liquid_tune(description);
    if (tuned.substeps > MAX_SUBSTEPS && tuned.fastest)
        return fail_at(
            f, PATH_KEY(PATH_KEY(NULL, "objects"), tuned.fastest->name),
            "is too fast for the spacing: a tick would take %.0f substeps, and the limit "
            "is %d",
            tuned.substeps, MAX_SUBSTEPS);
    if (tuned.substeps > MAX_SUBSTEPS)
        return fail_at(f, PATH_KEY(NULL, "spacing"),
                       "a tick would take %.0f substeps, and the limit is %d; raise \"spacing\", "
                       "\"tick_rate\" or \"compression\", or lower \"viscosity\"",
                       tuned.substeps, MAX_SUBSTEPS);

    if (tuned.mixings > MAX_SUBSTEPS)
        return fail_at(f, PATH_KEY(PATH_KEY(NULL, "params"), "dye_diffusion"),
                       "is too fast for the spacing: a tick would take %.0f passes to spread the "
                       "dye, and the limit is %d",
                       tuned.mixings, MAX_SUBSTEPS);

    double steps = fmax(tuned.substeps, tuned.mixings);
    double items = description->settings.liquid.capacity + other_items;
    return items * steps <= MAX_TICK_WORK ||
           fail_at(
               f, PATH_KEY(NULL, "spacing"),
               "too much work for one tick: particles times substeps may be at most %d, and "
               "this is %.0f times %.0f; lower \"capacity\", or raise \"spacing\" or \"tick_rate\"",
               MAX_TICK_WORK, items, steps);
}

bool liquid_check_limits(const scene *description, fault *f) {
    double cells = 0;
    if (!check_tank(description, &cells, f))
        return false;
    demand sum = {.wall_particles = mould_estimate_tank(description)};
    if (sum.wall_particles > MAX_WALL_PARTICLES)
        return fail_at(
            f, PATH_KEY(NULL, "spacing"),
            "is too fine: the tank's walls would take %.0f particles, and the limit is %d",
            sum.wall_particles, MAX_WALL_PARTICLES);
    for (size_t i = 0; i < description->object_count; i++) {
        if (!check_object(description, &description->objects[i], &sum, f))
            return false;
    }
    // A cell costs far less than a particle.
    return check_work(description, sum.wall_particles + cells / 16, f);
}
