#include "sim/swarm/swarm_schema.h"

#include <math.h>

#include "sim/scene/sizes.h"
#include "sim/swarm/swarm_parts.h"

#define PARAM(member) SLOT(swarm_params, member)

enum {
    MAX_CELLS = 1 << 22,
    DEFAULT_LONGER_SIDE = 512,
    DEFAULT_NEIGHBOURS = 20,
};

// Ids are floats, which count exactly this far.
static const schema_value count_value = {VALUE_INTEGER, .min = 1, .max = 1 << 24};
static const schema_value rule_value = {VALUE_NUMBER, .max = 1000};

static const schema_row params_rows[] = {
    {
        .name = "speed",
        .value = NUMBER(0, LIMIT_SPEED, "m/s"),
        .help = "The speed that a boid cruises at, or that a particle is born with.",
        .preset = 1,
        .slot = PARAM(speed),
    },
    {
        .name = "life",
        .value = NUMBER(0.001, 1e4, "s"),
        .help = "How long a particle lives before it is reborn. Boids live on.",
        .preset = 5,
        .slot = PARAM(life),
    },
    {
        .name = "velocity_decay",
        .value = NUMBER(0, 1000, "1/s"),
        .help = "A particle's velocity fades as exp(-velocity_decay · t).",
        .slot = PARAM(velocity_decay),
    },
    {
        .name = "radius",
        .value = &length_value,
        .help = "How far a boid sees its neighbours.",
        .absent = "as far as gives it 20, when all are spread evenly",
        .slot = PARAM(radius),
    },
    {
        .name = "separation",
        .value = &rule_value,
        .help = "How strongly a boid parts from those within half the radius.",
        .preset = 1,
        .slot = PARAM(separation),
    },
    {
        .name = "alignment",
        .value = &rule_value,
        .help = "How strongly a boid takes up its neighbours' velocity.",
        .preset = 1,
        .slot = PARAM(alignment),
    },
    {
        .name = "cohesion",
        .value = &rule_value,
        .help = "How strongly a boid makes for the middle of its neighbours.",
        .preset = 1,
        .slot = PARAM(cohesion),
    },
    {
        .name = "beat",
        .value = NUMBER(0, 1000, "Hz"),
        .help = "The cycles of a boid's `phase` in a second, when it moves at `speed`.",
        .preset = 2,
        .slot = PARAM(beat),
    },
    {
        .name = "variation",
        .value = &share_value,
        .help =
            "How far individuals differ. At 1, each has from 0.5 to 1.5 times `speed` and `life`.",
        .slot = PARAM(variation),
    },
    {0},
};

static const schema_row on_gpu_rows[] = {
    {.name = "count", .value = &count_value, .help = "Replaces `count`.", .absent = ""},
    {.name = "cells", .value = &cells_value, .help = "Replaces `cells`."},
    {0},
};

static const schema params_schema = {"SwarmParams", "How a swarm behaves.", .rows = params_rows};
static const schema on_gpu_schema = {"SwarmOnGpu", "Sizes for a hardware GPU.",
                                     .rows = on_gpu_rows};

static const schema_row document_rows[] = {
    TAG_ROW("kind", "swarm"),
    {
        .name = "size",
        .value = VECTOR(NUMBER(0.001, LIMIT_LENGTH, "m")),
        .help = "Width and height, and for a 3D world depth. x points right, y up and z to the "
                "viewer, from 0.",
        .is_required = true,
        .slot = SCENE_SLOT(size),
    },
    {
        .name = "count",
        .value = &count_value,
        .help = "How many individuals there are.",
        .is_required = true,
        .slot = SCENE_SLOT(settings.swarm.count),
    },
    {
        .name = "behavior",
        .value = CHOICE(WORDS("particles", "boids")),
        .help = "Particles are born, fall towards attractors and are reborn. Boids flock.",
        .slot = SCENE_SLOT(settings.swarm.is_flock),
    },
    {
        .name = "cells",
        .value = &cells_value,
        .help = "The columns and rows of `density_map`.",
        .absent = "512 along the longer side",
        .slot = SCENE_SLOT(settings.swarm.cells),
    },
    {
        .name = "on_gpu",
        .value = RECORD(&on_gpu_schema),
        .help = "Sizes that replace those above on a hardware GPU.",
    },
    {
        .name = "params",
        .value = RECORD(&params_schema),
        .help = "The rules. `set` can change them while the world runs.",
        .slot = SCENE_SLOT(params.swarm),
    },
    {0},
};

// `map` is the document or its `on_gpu`.
static bool check_cells(const json_t *map, const tree_path *at, fault *f) {
    double count = size_along(tree_get(map, "cells"), 0) * size_along(tree_get(map, "cells"), 1);
    return count <= MAX_CELLS ||
           fail_at(f, PATH_KEY(at, "cells"), "a density map has at most %d, and this is %.0f",
                   MAX_CELLS, count);
}

static json_t *default_cells(const json_t *size) {
    double per_metre = DEFAULT_LONGER_SIDE / fmax(size_along(size, 0), size_along(size, 1));
    json_t *cells = json_array();
    for (size_t axis = 0; axis < 2; axis++)
        json_array_append_new(cells, json_integer(lround(fmax(size_along(size, axis) * per_metre,
                                                              cells_value.item->min))));
    return cells;
}

static bool resolve(json_t *document, const scene_options *options, fault *f) {
    const json_t *on_gpu = tree_get(document, "on_gpu");
    if (!check_cells(document, NULL, f) || !check_cells(on_gpu, PATH_KEY(NULL, "on_gpu"), f))
        return false;
    sizes_choose(document, options);
    if (!tree_get(document, "cells"))
        json_object_set_new(document, "cells", default_cells(tree_get(document, "size")));
    return true;
}

static void complete(scene *s) {
    if (s->params.swarm.radius > 0)
        return;
    double room = DEFAULT_NEIGHBOURS * s->size[0] * s->size[1] / s->settings.swarm.count;
    s->params.swarm.radius =
        s->dimensions == 3 ? cbrt(room * s->size[2] * 3 / (4 * M_PI)) : sqrt(room / M_PI);
}

static double resolution(const scene *s) {
    return s->size[0] / s->settings.swarm.cells[0];
}

static size_t count_individuals(const scene *s) {
    return (size_t)s->settings.swarm.count;
}

static bool has_cyclic_phase(const scene *s) {
    return s->settings.swarm.is_flock;
}

static void advise(const scene *s, json_t *advice) {
    const char *const *for_particles = WORDS("life", "velocity_decay");
    const char *const *for_boids = WORDS("radius", "separation", "alignment", "cohesion", "beat");
    bool is_flock = s->settings.swarm.is_flock;
    for (const char *const *key = is_flock ? for_particles : for_boids; *key; key++) {
        const json_t *given = tree_get(tree_get(s->document, "params"), *key);
        if (json_number_value(given) !=
            schema_find_row(&params_schema, *key, NULL, &(fault){0})->preset)
            json_array_append_new(
                advice, json_sprintf("params.%s: has no effect unless \"behavior\" is \"%s\"", *key,
                                     is_flock ? "particles" : "boids"));
    }
    for (const object *o = s->objects; o < s->objects + s->object_count; o++) {
        if (o->type == OBJECT_ATTRACTOR && o->attractor.is_transient)
            json_array_append_new(advice, json_sprintf("objects.%s.transient: has no effect, since "
                                                       "a scene's own objects have no owner",
                                                       o->name));
    }
}

const kind_schema swarm_schema = {
    .document = {"SwarmScene", "Particles or boids in a closed box, in 2D or 3D.", document_rows,
                 .base = &scene_schema},
    .object_types = WORDS("attractor", "obstacle", "probe", "trigger"),
    .ops = WORDS("force"),
    .measures = WORDS("ink", "speed", "velocity.x", "velocity.y", "velocity.z", "count"),
    .resolve = resolve,
    .complete = complete,
    .resolution = resolution,
    .check = swarm_check_limits,
    .advise = advise,
    .count_individuals = count_individuals,
    .has_cyclic_phase = has_cyclic_phase,
    .check_player_s_shape = swarm_check_player_s_shape,
};
