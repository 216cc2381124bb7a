#include "sim/pipes/pipes_schema.h"

#include "sim/scene/scene_private.h"
#include "sim/scene/sizes.h"

#define PARAM(member) SLOT(pipes_params, member)

enum {
    MAX_CELLS = 1 << 22
};

// The URL of a mask, a flow map or a source map.
static const schema_value map_value = {VALUE_TEXT, .min = 1, .max = IMAGE_MAX_URL_LENGTH};

static const schema_row params_rows[] = {
    {
        .name = "resistance",
        .value = NUMBER(1e-6, 1e12, "Pa·s/m²"),
        .help = "The fall in pressure along a metre of pipe, where the liquid moves at 1 m/s.",
        .preset = 1000,
        .slot = PARAM(resistance),
    },
    {
        .name = "speed",
        .value = NUMBER(0, LIMIT_SPEED, "m/s"),
        .help = "What a channel of `flow_map` stands for when it is at 0 or 255.",
        .preset = 1,
        .slot = PARAM(speed),
    },
    {
        .name = "dye_decay",
        .value = NUMBER(0, 1000, "1/s"),
        .help = "Dye fades as exp(-dye_decay · t).",
        .slot = PARAM(dye_decay),
    },
    {
        .name = "dye_diffusion",
        .value = NUMBER(0, 1e6, "m²/s"),
        .help = "How fast dye spreads through still liquid.",
        .slot = PARAM(dye_diffusion),
    },
    {0},
};

static const schema_row on_gpu_rows[] = {
    {.name = "cells", .value = &cells_value, .help = "Replaces `cells`."},
    {0},
};

static const schema params_schema = {"PipesParams", "The physics of a pipe world.",
                                     .rows = params_rows};
static const schema on_gpu_schema = {"PipesOnGpu", "Sizes for a hardware GPU.",
                                     .rows = on_gpu_rows};

static const schema_row document_rows[] = {
    TAG_ROW("kind", "pipes"),
    {
        .name = "size",
        .value = TUPLE(2, NUMBER(0.001, LIMIT_LENGTH, "m")),
        .help = "Width and height. x points right and y up, from 0.",
        .is_required = true,
        .slot = SCENE_SLOT(size),
    },
    {
        .name = "cells",
        .value = &cells_value,
        .help = "Columns and rows. A cell may be up to 4 times as long as it is wide.",
        .is_required = true,
        .slot = SCENE_SLOT(settings.pipes.cells),
    },
    {
        .name = "depth",
        .value = &length_value,
        .help = "How thick every pipe is, which makes flows m³/s.",
        .preset = 1,
        .slot = SCENE_SLOT(settings.pipes.depth),
    },
    {
        .name = "mask",
        .value = &map_value,
        .help = "A PNG, stretched over the world. What is light and opaque is pipe.",
        .absent = "only the objects",
    },
    {
        .name = "flow_map",
        .value = &map_value,
        .help = "A PNG whose red and green are the flow along x and y. 127 and 128 are at rest.",
        .absent = "the flow is solved",
        .given = SCENE_SLOT(settings.pipes.is_painted),
    },
    {
        .name = "source_map",
        .value = &map_value,
        .help = "A PNG. Where it is not black or clear, the dye is held at its colour.",
        .absent = "none",
    },
    {
        .name = "flip_green",
        .value = &bool_value,
        .help = "Makes more green in `flow_map` point down, and not up.",
        .slot = SCENE_SLOT(settings.pipes.flips_green),
    },
    {
        .name = "blue_speed",
        .value = &bool_value,
        .help = "Makes the blue of `flow_map` scale the speed, from 0 to 1.",
        .slot = SCENE_SLOT(settings.pipes.blue_scales_speed),
    },
    {
        .name = "on_gpu",
        .value = RECORD(&on_gpu_schema),
        .help = "Sizes that replace those above on a hardware GPU.",
    },
    {
        .name = "params",
        .value = RECORD(&params_schema),
        .help = "The physics. `set` can change it while the world runs.",
        .slot = SCENE_SLOT(params.pipes),
    },
    {0},
};

static const schema maps_schema = {
    .rows =
        (const schema_row[]){
            {.name = "mask", .value = &map_value},
            {.name = "flow_map", .value = &map_value},
            {.name = "source_map", .value = &map_value},
            {0},
        },
};

// `map` is the document or its `on_gpu`.
static bool check_cells(const json_t *document, const json_t *map, const tree_path *at, fault *f) {
    const json_t *cells = tree_get(map, "cells");
    double count = size_along(cells, 0) * size_along(cells, 1);
    if (count > MAX_CELLS)
        return fail_at(f, PATH_KEY(at, "cells"), "a pipe world has at most %d, and this is %.0f",
                       MAX_CELLS, count);
    return !cells || check_cell_shape(tree_get(document, "size"), cells, at, f);
}

static bool resolve(json_t *document, const scene_options *options, fault *f) {
    const json_t *on_gpu = tree_get(document, "on_gpu");
    if (!check_cells(document, document, NULL, f) ||
        !check_cells(document, on_gpu, PATH_KEY(NULL, "on_gpu"), f))
        return false;
    sizes_choose(document, options);
    return true;
}

static const picture *find_map(const scene *s, const char *key) {
    const json_t *url = tree_get(s->document, key);
    return url ? album_find(&s->album, &image_asset, url) : NULL;
}

static void complete(scene *s) {
    s->settings.pipes.mask = find_map(s, "mask");
    s->settings.pipes.flow_map = find_map(s, "flow_map");
    s->settings.pipes.source_map = find_map(s, "source_map");
}

static double resolution(const scene *s) {
    return s->size[0] / s->settings.pipes.cells[0];
}

static bool check(const scene *s, fault *f) {
    for (size_t i = 0; i < s->object_count; i++) {
        const object *o = &s->objects[i];
        bool is_painted = s->settings.pipes.is_painted;
        if (is_painted && (o->type == OBJECT_PUMP || o->type == OBJECT_TANK))
            return fail_at(f, OBJECT_PATH(o->name),
                           "a %s needs a solved flow, and this one is painted by \"flow_map\"",
                           object_type_name(o->type));
        if (!is_painted && o->type == OBJECT_INLET && !o->plumbing.has_flow &&
            !o->plumbing.has_pressure)
            return fail_at(f, OBJECT_PATH(o->name), "an inlet needs a \"pressure\" or a \"flow\"");
    }
    return true;
}

const kind_schema pipes_schema = {
    .document = {"PipesScene", "A flat network of pipes, whose flow is solved or painted.",
                 document_rows, .base = &scene_schema},
    .object_types = WORDS("pipe", "inlet", "outlet", "valve", "pump", "tank", "probe", "trigger"),
    .ops = WORDS("dye"),
    .measures = WORDS("ink", "dye.r", "dye.g", "dye.b", "speed", "velocity.x", "velocity.y",
                      "pressure", "level", "flow"),
    .maps = &maps_schema,
    .resolve = resolve,
    .complete = complete,
    .resolution = resolution,
    .check = check,
    .most_solved_cells = pipes_most_solved_cells,
};
