#include "sim/liquid/liquid_schema.h"

#include <math.h>

#include "protocol/text.h"
#include "sim/liquid/tuning.h"
#include "sim/scene/sizes.h"

#define PARAM(member) SLOT(liquid_params, member)

enum {
    LEAST_SPACINGS = 3, // Across the tank, each way.
    MAX_DEFAULT_CAPACITY = 1 << 22,
};

static const schema_value spacing_value = {VALUE_NUMBER, .min = 1e-5, .max = 1e4, .unit = "m"};
static const schema_value capacity_value = {VALUE_INTEGER, .min = 1, .max = 16e6};
static const schema_value diffusivity_value = {VALUE_NUMBER, .max = 1000, .unit = "m²/s"};

static const schema_value gravity_value = {
    .type = VALUE_VECTOR,
    .item = NUMBER(-1000, 1000, "m/s²"),
    .takes_number = true,
};

static const schema_row params_rows[] = {
    {
        .name = "gravity",
        .value = &gravity_value,
        .help = "The acceleration of free fall. One number pulls down, whatever its sign.",
        .preset = 9.81,
        .slot = PARAM(gravity),
    },
    {
        .name = "density",
        .value = NUMBER(0.001, 1e5, "kg/m³"),
        .help = "Of the liquid at rest.",
        .preset = 1000,
        .slot = PARAM(density),
    },
    {
        .name = "viscosity",
        .value = &diffusivity_value,
        .help = "Kinematic viscosity. Water has 1e-6, and honey 0.005.",
        .slot = PARAM(viscosity),
    },
    {
        .name = "compression",
        .value = NUMBER(0.001, 0.1, NULL),
        .help =
            "The share by which the liquid may be denser at its floor. Less takes more substeps.",
        .preset = 0.01,
        .slot = PARAM(compression),
    },
    {
        .name = "dye_diffusion",
        .value = &diffusivity_value,
        .help = "How fast dye spreads through still liquid.",
        .slot = PARAM(dye_diffusion),
    },
    {0},
};

static const schema_row on_gpu_rows[] = {
    {
        .name = "spacing",
        .value = &spacing_value,
        .help = "Replaces `spacing`.",
        .absent = "",
    },
    {
        .name = "capacity",
        .value = &capacity_value,
        .help = "Replaces `capacity`.",
        .absent = "",
    },
    {0},
};

static const schema params_schema = {"LiquidParams", "The physics of a liquid world.",
                                     .rows = params_rows};
static const schema on_gpu_schema = {"LiquidOnGpu", "Sizes for a hardware GPU.",
                                     .rows = on_gpu_rows};

static const schema_row document_rows[] = {
    TAG_ROW("kind", "liquid"),
    {
        .name = "size",
        .value = VECTOR(NUMBER(0.001, LIMIT_LENGTH, "m")),
        .help = "Of the closed tank: width and height, and for a 3D world depth. x points right, y "
                "up and z to the viewer, from 0.",
        .is_required = true,
        .slot = SCENE_SLOT(size),
    },
    {
        .name = "spacing",
        .value = &spacing_value,
        .help = "The distance between particles at rest.",
        .is_required = true,
        .slot = SCENE_SLOT(settings.liquid.spacing),
    },
    {
        .name = "capacity",
        .value = &capacity_value,
        .help = "The most particles that it holds. With so many, emitters wait.",
        .absent = "a full tank's, up to 4194304",
        .slot = SCENE_SLOT(settings.liquid.capacity),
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
        .slot = SCENE_SLOT(params.liquid),
    },
    {0},
};

// `map` is the document or its `on_gpu`.
static bool check_spacing(const json_t *size, const json_t *map, const tree_path *at, fault *f) {
    double spacing = json_number_value(tree_get(map, "spacing"));
    for (size_t axis = 0; axis < json_array_size(size); axis++) {
        double length = size_along(size, axis);
        if (length * (1 + 1e-9) < LEAST_SPACINGS * spacing)
            return fail_at(f, PATH_KEY(at, "spacing"),
                           "%s m is too coarse: the tank must be at least %d spacings each way, "
                           "and in %c it is %s m",
                           text_number(spacing).text, LEAST_SPACINGS, "xyz"[axis],
                           text_number(length).text);
    }
    return true;
}

static double count_sites(const json_t *size, double spacing) {
    double count = 1;
    for (size_t axis = 0; axis < json_array_size(size); axis++)
        count *= size_along(size, axis) / spacing;
    return round(count);
}

static bool resolve(json_t *document, const scene_options *options, fault *f) {
    const json_t *size = tree_get(document, "size");
    const json_t *on_gpu = tree_get(document, "on_gpu");
    if (!check_spacing(size, document, NULL, f) ||
        !check_spacing(size, on_gpu, PATH_KEY(NULL, "on_gpu"), f))
        return false;

    sizes_choose(document, options);
    if (!tree_get(document, "capacity")) {
        double sites = count_sites(size, json_number_value(tree_get(document, "spacing")));
        json_object_set_new(document, "capacity",
                            json_integer((json_int_t)fmin(sites, MAX_DEFAULT_CAPACITY)));
    }
    return true;
}

static void complete(scene *s) {
    const json_t *gravity = tree_get(tree_get(s->document, "params"), "gravity");
    if (json_is_number(gravity))
        s->params.liquid.gravity[1] = 0 - fabs(json_number_value(gravity));
    s->settings.liquid.least_substeps = s->substeps;
    s->substeps = 1;
}

static double resolution(const scene *s) {
    return s->settings.liquid.spacing;
}

const kind_schema liquid_schema = {
    .document = {"LiquidScene", "A liquid of particles in a closed tank, in 2D or 3D.",
                 document_rows, .base = &scene_schema},
    .object_types =
        WORDS("fill", "obstacle", "gate", "body", "emitter", "drain", "probe", "trigger"),
    .ops = WORDS("force", "dye", "pour"),
    .measures = WORDS("ink", "dye.r", "dye.g", "dye.b", "speed", "velocity.x", "velocity.y",
                      "velocity.z", "pressure", "density", "level", "count", "bodies", "force.x",
                      "force.y", "force.z", "torque.x", "torque.y", "torque.z"),
    .is_poured = true,
    .resolve = resolve,
    .complete = complete,
    .resolution = resolution,
    .check = liquid_check_limits,
};
