// What only some kinds of world, or only those of three dimensions, can do or measure.
#include <string.h>

#include "protocol/byte_buffer.h"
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

bool scene_takes_type(const scene *s, object_type type) {
    return is_among(s->kind->schema->object_types, object_type_name(type));
}

static bool has_measure(const kind *k, measure what) {
    bool is_of_stage =
        what == MEASURE_TIME || (what >= MEASURE_POSITION_X && what <= MEASURE_POSITION_Z);
    return is_of_stage || is_among(k->schema->measures, measure_names[what]);
}

static bool needs_depth(measure what) {
    return what == MEASURE_VELOCITY_Z || what == MEASURE_POSITION_Z || what == MEASURE_FORCE_Z ||
           what == MEASURE_TORQUE_X || what == MEASURE_TORQUE_Y;
}

// As in "grids, liquids and pipes".
static void list_kinds_with(measure what, byte_buffer *out) {
    size_t left = 0;
    for (size_t i = 0; kinds[i]; i++)
        left += has_measure(kinds[i], what);
    for (size_t i = 0; kinds[i]; i++) {
        if (!has_measure(kinds[i], what))
            continue;
        left--;
        byte_buffer_print(out, "%s%s", kinds[i]->plural, left > 1 ? ", " : left ? " and " : "");
    }
}

bool check_measure(const scene *s, measure what, const tree_path *at, fault *f) {
    byte_buffer others = {0};
    if (s->dimensions == 2 && needs_depth(what))
        byte_buffer_print(&others, "3D worlds");
    else if (!has_measure(s->kind, what))
        list_kinds_with(what, &others);
    else
        return true;
    fail_at(f, at, "\"%s\" is a measure of %s, and a %dD %s has none", measure_names[what],
            others.data, s->dimensions, scene_kind_name(s));
    byte_buffer_clear(&others);
    return false;
}

static bool check_sample(const scene *s, measure what, const tree_path *at, fault *f) {
    if (scene_count_individuals(s) > 0 && what != MEASURE_INK)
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

double scene_resolution(const scene *s) {
    return s->kind->schema->resolution(s);
}

size_t scene_count_individuals(const scene *s) {
    const kind_schema *own = s->kind->schema;
    return own->count_individuals ? own->count_individuals(s) : 0;
}

bool scene_has_cyclic_phase(const scene *s) {
    return s->kind->schema->has_cyclic_phase && s->kind->schema->has_cyclic_phase(s);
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
