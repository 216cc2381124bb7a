// What only some kinds of world, or only those of three dimensions, can do or measure.
#include <string.h>

#include "protocol/commands.h"
#include "sim/kind.h"
#include "sim/scene/objects.h"

static bool is_poured(const scene *s) {
    return s->kind->schema->is_poured;
}

bool scene_takes_colours(const scene *s, const object *o) {
    return !is_poured(s) && o->type == OBJECT_FILL && !o->emitter.has_dye;
}

static bool is_among(const char *const *words, const char *word) {
    while (*words && strcmp(*words, word) != 0)
        words++;
    return *words != NULL;
}

bool scene_takes_op(const scene *s, const char *op) {
    return !is_among(WORDS("force", "dye", "pour"), op) || is_among(s->kind->schema->ops, op);
}

// The worlds that have a measure, or NULL if this is one of them.
static const char *find_other_worlds(const scene *s, measure what) {
    switch (what) {
    case MEASURE_VELOCITY_Z:
    case MEASURE_POSITION_Z:
    case MEASURE_FORCE_Z:
    case MEASURE_TORQUE_X:
    case MEASURE_TORQUE_Y:
        if (s->dimensions == 2)
            return "3D worlds";
        return what < MEASURE_FORCE_X || is_poured(s) ? NULL : "liquids";
    case MEASURE_LEVEL:
        return is_poured(s) || s->kind == &pipes_kind ? NULL : "liquids and tanks";
    case MEASURE_COUNT:
        return is_poured(s) || s->kind == &swarm_kind ? NULL : "liquids and swarms";
    case MEASURE_DYE_R:
    case MEASURE_DYE_G:
    case MEASURE_DYE_B:
    case MEASURE_PRESSURE:
        return s->kind != &swarm_kind ? NULL : "grids, liquids and pipes";
    case MEASURE_BODIES:
        return is_poured(s) ? NULL : "liquids";
    case MEASURE_VORTICITY:
        return s->kind == &grid_kind ? NULL : "grids";
    case MEASURE_FLOW:
        return s->kind == &pipes_kind ? NULL : "pipes";
    case MEASURE_DENSITY:
    case MEASURE_FORCE_X:
    case MEASURE_FORCE_Y:
    case MEASURE_TORQUE_Z:
        return s->kind == &grid_kind || is_poured(s) ? NULL : "grids and liquids";
    default:
        return NULL;
    }
}

bool check_measure(const scene *s, measure what, const tree_path *at, fault *f) {
    const char *others = find_other_worlds(s, what);
    return !others || fail_at(f, at, "\"%s\" is a measure of %s, and a %dD %s has none",
                              measure_names[what], others, s->dimensions, scene_kind_name(s));
}

static bool check_sample(const scene *s, measure what, const tree_path *at, fault *f) {
    if (s->kind == &swarm_kind && what != MEASURE_INK)
        return fail_at(f, at,
                       "at a point a swarm has only \"ink\", which is its density map's; use a "
                       "probe with an area");
    return check_measure(s, what, at, f);
}

bool scene_read_command(const scene *s, const json_t *message, const tree_path *at, command *parsed,
                        fault *f) {
    if (!command_parse_in(s->dimensions, message, at, parsed, f))
        return false;
    const char *op = command_names[parsed->op];
    if (!scene_takes_op(s, op))
        return fail_at(f, PATH_KEY(at, "op"), "\"%s\" is for %s, and this world is a %s", op,
                       parsed->op == OP_POUR ? "liquids" : "other kinds", scene_kind_name(s));
    return parsed->op != OP_SAMPLE ||
           check_sample(s, parsed->sample.measure, PATH_KEY(at, "measure"), f);
}

double scene_most_solved_cells(const scene *s) {
    const kind_schema *own = s->kind->schema;
    return own->most_solved_cells ? own->most_solved_cells(s) : 0;
}

bool scene_check_player_s_shape(const scene *s, const object *before, const object *after,
                                fault *f) {
    const kind_schema *own = s->kind->schema;
    return !own->check_player_s_shape || own->check_player_s_shape(s, before, after, f);
}
