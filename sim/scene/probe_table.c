// A probe's keys, and which of them go together.
#include <stdio.h>

#include "sim/kind.h"
#include "sim/scene/objects.h"

// Far above any reading, even an integral over the largest world.
#define LIMIT_READING 1e30

const schema_value reading_value = {VALUE_NUMBER, .min = -LIMIT_READING, .max = LIMIT_READING};

const char *const probe_source_keys[] = {SHAPE_KEYS, "of", "difference", "input", NULL};

static const char *const reduction_names[] = {
    [REDUCE_MEAN] = "mean",         [REDUCE_MIN] = "min",           [REDUCE_MAX] = "max",
    [REDUCE_INTEGRAL] = "integral", [REDUCE_FRACTION] = "fraction", NULL,
};

const schema_row probe_rows[] = {
    TAG_ROW("type", "probe"),
    {
        .name = "measure",
        .value = &measure_value,
        .help = "What it reads. `ink` is red plus green plus blue. A position, force or torque "
                "needs `of`. Only a grid has `vorticity`, and only a liquid `level`, `count` (of "
                "particles) and `bodies`.",
        .preset = MEASURE_INK,
        .slot = FORM(object.probe.measure),
    },
    {
        .name = "reduce",
        .value = CHOICE(reduction_names),
        .help = "How the shape's values become one number.",
        .preset = REDUCE_MEAN,
        .slot = FORM(object.probe.reduce),
    },
    {
        .name = "threshold",
        .value = &reading_value,
        .help = "`fraction` is the share of the shape that is above this.",
        .slot = FORM(object.probe.threshold),
    },
    {
        .name = "of",
        .value = &name_value,
        .help =
            "The object that it measures. In 2D, forces and torques are for each metre of depth.",
        .slot = FORM(object.probe.operands[0]),
    },
    {
        .name = "difference",
        .value = LIST(2, 2, &name_value),
        .help = "Two probes. It reads the first minus the second.",
    },
    {
        .name = "input",
        .value = &reading_value,
        .help = "An outside reading, which `set` writes.",
        .absent = "",
        .slot = FORM(object.probe.input),
    },
    {
        .name = "stale_after",
        .value = NUMBER(0.001, 1e9, "s"),
        .help = "An `input` reads null once it has not been written for this long.",
        .absent = "never",
        .slot = FORM(object.probe.stale_seconds),
    },
    {
        .name = "unit",
        .value = TEXT(0, 64),
        .help = "Shown after its value.",
    },
    {0},
};

#define SHAPE_ONLY_KEYS "reduce", "threshold", "invert", "scale", "position", "rotation", "motion"

static const struct source_rules {
    const char *name;
    const char *const *refused_keys;
} source_rules[] = {
    [PROBE_SHAPE] = {"over a shape", WORDS("stale_after")},
    [PROBE_OBJECT] = {"of an object", WORDS("stale_after", SHAPE_ONLY_KEYS)},
    [PROBE_TIME] = {"of the time", WORDS("stale_after", SHAPE_ONLY_KEYS)},
    [PROBE_DIFFERENCE] = {"of a difference", WORDS("stale_after", "measure", SHAPE_ONLY_KEYS)},
    [PROBE_INPUT] = {"of an input", WORDS("measure", SHAPE_ONLY_KEYS)},
};

static bool find_source(object_form *form, const tree_path *at, fault *f) {
    const json_t *given = form->description;
    probe *p = &form->object.probe;
    const char *first = NULL;
    for (const char *const *key = probe_source_keys; *key; key++) {
        if (!tree_get(given, *key))
            continue;
        if (first)
            return fail_at(f, at, "takes only one of \"%s\" and \"%s\"", first, *key);
        first = *key;
    }
    if (!first && p->measure != MEASURE_TIME)
        return fail_at(f, at,
                       "needs a shape (such as \"point\", \"circle\" or \"box\"), \"of\", "
                       "\"difference\", \"input\" or \"measure: time\"");
    p->source = !first                          ? PROBE_TIME
                : tree_get(given, "of")         ? PROBE_OBJECT
                : tree_get(given, "difference") ? PROBE_DIFFERENCE
                : tree_get(given, "input")      ? PROBE_INPUT
                                                : PROBE_SHAPE;
    return true;
}

static bool is_of_object(measure m) {
    return m >= MEASURE_POSITION_X && m <= MEASURE_FLOW;
}

static bool finish_shape_probe(object_form *form, const tree_path *at, fault *f) {
    const probe *p = &form->object.probe;
    const shape *outline = &form->object.shape;
    if (is_of_object(p->measure) || p->measure == MEASURE_TIME)
        return fail_at(f, PATH_KEY(at, "measure"), "\"%s\" takes %s, not a shape",
                       measure_names[p->measure],
                       is_of_object(p->measure) ? "\"of\" and an object's name" : "nothing more");
    if (p->measure == MEASURE_LEVEL && !form->scene->kind->schema->is_poured)
        return fail_at(f, PATH_KEY(at, "measure"),
                       "\"level\" takes \"of\" and a tank's name, not a shape");
    if (!finish_shape(form, at, f))
        return false;
    bool is_point = outline->type == SHAPE_POINT;
    bool has_area = !is_point && (outline->type != SHAPE_LINE || outline->radius > 0);
    const char *name = measure_names[p->measure];
    const char *lacking = is_point ? "a point" : "a line without a \"width\"";
    bool polls_individuals = scene_count_individuals(form->scene) > 0;
    if (polls_individuals && p->measure == MEASURE_INK)
        return fail_at(f, PATH_KEY(at, "measure"),
                       "in a swarm it must be \"count\", \"speed\" or a velocity");
    if (polls_individuals && !has_area)
        return fail_at(f, at, "a swarm's probe needs an area, and %s has none", lacking);
    if (p->measure == MEASURE_COUNT || p->measure == MEASURE_BODIES) {
        if (tree_get(form->description, "reduce"))
            return fail_at(f, PATH_KEY(at, "reduce"),
                           "\"%s\" is one number for the whole shape, so it takes none", name);
        return has_area || fail_at(f, PATH_KEY(at, "measure"),
                                   "\"%s\" needs an area, and %s has none", name, lacking);
    }
    if (p->measure == MEASURE_LEVEL && p->reduce > REDUCE_MAX)
        return fail_at(f, PATH_KEY(at, "reduce"), "\"level\" takes \"mean\", \"min\" or \"max\"");
    return has_area || p->reduce != REDUCE_INTEGRAL ||
           fail_at(f, PATH_KEY(at, "reduce"), "\"integral\" needs an area, and %s has none",
                   lacking);
}

bool finish_probe(object_form *form, const tree_path *at, fault *f) {
    probe *p = &form->object.probe;
    if (!check_measure(form->scene, p->measure, PATH_KEY(at, "measure"), f) ||
        !find_source(form, at, f))
        return false;
    const struct source_rules *rules = &source_rules[p->source];
    for (const char *const *key = rules->refused_keys; *key; key++) {
        if (tree_get(form->description, *key))
            return fail_at(f, PATH_KEY(at, *key), "a probe %s takes none", rules->name);
    }
    const json_t *operands = tree_get(form->description, "difference");
    for (size_t i = 0; i < json_array_size(operands); i++)
        snprintf(p->operands[i], sizeof p->operands[i], "%s",
                 json_string_value(json_array_get(operands, i)));
    bool is_of_tank = p->measure == MEASURE_LEVEL && scene_takes_type(form->scene, OBJECT_TANK);
    if (p->source == PROBE_OBJECT && !is_of_object(p->measure) && !is_of_tank)
        return fail_at(f, PATH_KEY(at, "measure"),
                       "with \"of\" it must be a position, a force or a torque, such as "
                       "\"position.x\", \"force.y\" or \"torque.z\"");
    return p->source != PROBE_SHAPE || finish_shape_probe(form, at, f);
}
