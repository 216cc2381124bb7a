// What a swarm's scene may ask for. All of it is judged without building anything.

#include "sim/course.h"
#include "sim/swarm/swarm_parts.h"

enum {
    MAX_SHAPES = 1024,
    MAX_RELIEF_NODES = 1 << 24,
    // Of one shape. A flat one may span its world.
    MAX_PLAYERS_FLAT_NODES = 1100000,
    MAX_PLAYERS_SPATIAL_NODES = 300000,
};

// Individuals, times the shapes and the substeps.
static const double max_tick_work = 1 << 30;

bool swarm_check_limits(const scene *description, fault *f) {
    int shapes = 0;
    double relief_nodes = 0;
    for (size_t i = 0; i < description->object_count; i++) {
        const object *o = &description->objects[i];
        const tree_path *at = PATH_KEY(PATH_KEY(NULL, "objects"), o->name);
        shapes += o->shape.type != SHAPE_NONE;
        relief_nodes += prop_relief_nodes(description, o);
        if (shapes > MAX_SHAPES)
            return fail_at(f, at, "a swarm holds at most %d objects with a shape", MAX_SHAPES);
        if (relief_nodes > MAX_RELIEF_NODES)
            return fail_at(f, at,
                           "is too large: the boxes around lines, polygons, images and meshes "
                           "would hold %.3g points %g m apart, and the limit is %d",
                           relief_nodes, RELIEF_STEP * swarm_grain(description), MAX_RELIEF_NODES);
    }

    int count = description->settings.swarm.count;
    return (double)count * fmax(shapes, 1) * description->substeps <= max_tick_work ||
           fail_at(f, PATH_KEY(NULL, "count"),
                   "too much work for one tick: individuals times shapes times substeps may be at "
                   "most %.0f, and this is %d times %d times %d",
                   max_tick_work, count, max(shapes, 1), description->substeps);
}

bool swarm_check_player_s_shape(const scene *description, const object *before, const object *after,
                                fault *f) {
    if (before && shapes_are_alike(&before->shape, &after->shape))
        return true;
    double nodes = prop_relief_nodes(description, after);
    int most = description->dimensions == 3 ? MAX_PLAYERS_SPATIAL_NODES : MAX_PLAYERS_FLAT_NODES;
    return nodes <= most ||
           fail(f, STATUS_PERMISSION_DENIED,
                "the box around this shape is too large for a player: it would hold %.0f points %g "
                "m apart, and the limit is %d",
                nodes, RELIEF_STEP * swarm_grain(description), most);
}
