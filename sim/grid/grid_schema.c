#include "sim/grid/grid_schema.h"

#include <math.h>

#include "sim/scene/edges.h"
#include "sim/scene/sizes.h"

#define PARAM(member) SLOT(grid_params, member)

enum {
    MAX_TICK_WORK = 1 << 26, // Cells of dye times substeps.
};

static const schema_value decay_value = {.type = VALUE_NUMBER, .max = 1000, .unit = "1/s"};

static const schema_value diffusivity_value = {.type = VALUE_NUMBER, .max = 1e6, .unit = "m²/s"};

static const schema_row params_rows[] = {
    {
        .name = "viscosity",
        .value = &diffusivity_value,
        .help = "Kinematic viscosity. Water has 1e-6, and air 1.5e-5.",
        .slot = PARAM(viscosity),
    },
    {
        .name = "density",
        .value = NUMBER(0.001, 1e5, "kg/m³"),
        .help = "Of the fluid. It scales pressures and forces, and leaves the flow as it is.",
        .preset = 1000,
        .slot = PARAM(density),
    },
    {
        .name = "confinement",
        .value = NUMBER(0, 100, NULL),
        .help = "Vorticity confinement, which keeps small swirls alive.",
        .slot = PARAM(confinement),
    },
    {
        .name = "velocity_decay",
        .value = &decay_value,
        .help = "The flow slows as exp(-velocity_decay · t).",
        .slot = PARAM(velocity_decay),
    },
    {
        .name = "dye_decay",
        .value = &decay_value,
        .help = "Dye fades as exp(-dye_decay · t).",
        .slot = PARAM(dye_decay),
    },
    {
        .name = "dye_diffusion",
        .value = &diffusivity_value,
        .help = "How fast dye spreads through still fluid.",
        .slot = PARAM(dye_diffusion),
    },
    {
        .name = "buoyancy",
        .value = NUMBER(-1000, 1000, "m/s²"),
        .help = "The upward acceleration for each unit of ink. If negative, dye sinks.",
        .slot = PARAM(buoyancy),
    },
    {
        .name = "pressure_tolerance",
        .value = NUMBER(1e-6, 1, NULL),
        .help = "The share of a tick's divergence that the projection may leave.",
        .preset = 0.01,
        .slot = PARAM(pressure_tolerance),
    },
    {0},
};

static const schema_row on_gpu_rows[] = {
    {
        .name = "cells",
        .value = &cells_value,
        .help = "Replaces `cells`.",
    },
    {
        .name = "dye_cells",
        .value = &cells_value,
        .help = "Replaces `dye_cells`.",
    },
    {0},
};

static const schema params_schema = {"GridParams", "The physics of a grid world.",
                                     .rows = params_rows};
static const schema on_gpu_schema = {"GridOnGpu", "Sizes for a hardware GPU.", .rows = on_gpu_rows};

static const schema_row document_rows[] = {
    TAG_ROW("kind", "grid"),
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
        .help = "Columns and rows of the flow. A cell may be up to 4 times as long as it is wide.",
        .is_required = true,
        .slot = SCENE_SLOT(settings.grid.cells),
    },
    {
        .name = "dye_cells",
        .value = &cells_value,
        .help = "Columns and rows of the dye, at least as many as `cells`.",
        .absent = "`cells`",
        .slot = SCENE_SLOT(settings.grid.dye_cells),
    },
    {
        .name = "on_gpu",
        .value = RECORD(&on_gpu_schema),
        .help = "Sizes that replace those above on a hardware GPU.",
    },
    {
        .name = "edges",
        .value = RECORD(&edges_schema),
        .help = "What bounds each side.",
    },
    {
        .name = "params",
        .value = RECORD(&params_schema),
        .help = "The physics. `set` can change it while the world runs.",
        .slot = SCENE_SLOT(params.grid),
    },
    {0},
};

typedef struct grid_sizes {
    const json_t *cells;
    const json_t *dye_cells;
} grid_sizes;

static const json_t *either(const json_t *first, const json_t *second) {
    return first ? first : second;
}

// The sizes in `map`, which is the document or its `on_gpu`, with the document's for the rest.
static grid_sizes find_sizes(const json_t *document, const json_t *map) {
    const json_t *cells = either(tree_get(map, "cells"), tree_get(document, "cells"));
    const json_t *dye_cells = either(tree_get(map, "dye_cells"), tree_get(document, "dye_cells"));
    return (grid_sizes){cells, either(dye_cells, cells)};
}

static bool check_work(const json_t *document, grid_sizes sizes, const tree_path *at, fault *f) {
    double substeps = fmax(1, json_number_value(tree_get(document, "substeps")));
    double cell_count = size_along(sizes.dye_cells, 0) * size_along(sizes.dye_cells, 1);
    return cell_count * substeps <= MAX_TICK_WORK ||
           fail_at(f, PATH_KEY(at, sizes.dye_cells == sizes.cells ? "cells" : "dye_cells"),
                   "too much work for one tick: cells times \"substeps\" may be at most %d, and "
                   "this is %.0f times %.0f",
                   MAX_TICK_WORK, cell_count, substeps);
}

static bool check_sizes(const json_t *document, grid_sizes sizes, const tree_path *at, fault *f) {
    double columns = size_along(sizes.cells, 0);
    double rows = size_along(sizes.cells, 1);
    if (!check_cell_shape(tree_get(document, "size"), sizes.cells, at, f))
        return false;
    if (size_along(sizes.dye_cells, 0) < columns || size_along(sizes.dye_cells, 1) < rows)
        return fail_at(f, PATH_KEY(at, "dye_cells"),
                       "must be at least as fine as \"cells\", [%.0f, %.0f], not [%.0f, %.0f]",
                       columns, rows, size_along(sizes.dye_cells, 0),
                       size_along(sizes.dye_cells, 1));
    return check_work(document, sizes, at, f);
}

// Both sets of sizes are checked on any device, so that a scene that passes here runs anywhere.
static bool resolve(json_t *document, const scene_options *options, fault *f) {
    grid_sizes plain = find_sizes(document, document);
    grid_sizes on_gpu = find_sizes(document, tree_get(document, "on_gpu"));
    if (!check_sizes(document, plain, NULL, f) ||
        !check_sizes(document, on_gpu, PATH_KEY(NULL, "on_gpu"), f) ||
        !edges_check(tree_get(document, "edges"), f))
        return false;

    grid_sizes chosen = options->has_gpu ? on_gpu : plain;
    json_object_update_new(
        document, json_pack("{sOsO}", "cells", chosen.cells, "dye_cells", chosen.dye_cells));
    json_object_del(document, "on_gpu");
    return true;
}

static void complete(scene *s) {
    edges_read(tree_get(s->document, "edges"), s->settings.grid.edges);
}

static double resolution(const scene *s) {
    return s->size[0] / s->settings.grid.cells[0];
}

static void advise(const scene *s, json_t *advice) {
    if (edges_are_unbalanced(s->settings.grid.edges, s->size))
        json_array_append_new(advice, json_string("edges: the inflow has no way out, and the fluid "
                                                  "cannot be squeezed; make an edge \"open\""));
}

const kind_schema grid_schema = {
    .document = {"GridScene", "A 2D fluid on a grid, which carries dye.", document_rows,
                 .base = &scene_schema},
    .object_types = WORDS("obstacle", "gate", "emitter", "drain", "fill", "probe", "trigger"),
    .ops = WORDS("force", "dye"),
    .measures = WORDS("ink", "dye.r", "dye.g", "dye.b", "speed", "velocity.x", "velocity.y",
                      "pressure", "density", "vorticity", "force.x", "force.y", "torque.z"),
    .resolve = resolve,
    .complete = complete,
    .resolution = resolution,
    .advise = advise,
};
