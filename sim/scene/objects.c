#include "sim/scene/objects.h"

#include <stdio.h>
#include <string.h>

#include "protocol/commands.h"
#include "protocol/text.h"
#include "sim/kind.h"

// A trigger's commands may put or set a trigger. This bound keeps every scene within the depth that
// the readers take, however it was edited.
enum {
    MAX_TRIGGER_NESTING = 3
};

typedef struct object_reader {
    const scene *scene;
    const kind_schema *kind;
    int nesting; // How many lists of commands enclose what is being read.
    fault *fault;
} object_reader;

static bool read_object(object_reader r, const char *name, const json_t *description,
                        const tree_path *at, object *out);
static bool check_commands(object_reader r, const json_t *list, const tree_path *at);

const char *object_type_name(object_type type) {
    return object_type_names[type];
}

bool object_holds_liquid(const object *o) {
    return o->type == OBJECT_PIPE || o->type == OBJECT_INLET || o->type == OBJECT_OUTLET ||
           o->type == OBJECT_TANK;
}

object_type object_type_named(const char *name) {
    for (object_type type = 0;; type++) {
        CHECK(object_type_names[type]);
        if (strcmp(object_type_names[type], name) == 0)
            return type;
    }
}

static bool check_name(const char *name, const tree_path *at, fault *f) {
    if (!text_is_name(name))
        return fail_at(f, at, "a name must be 1 to %d letters, digits, _ or -", NAME_MAX_LENGTH);
    if (strcmp(name, "tick") == 0 || strcmp(name, "time") == 0)
        return fail_at(f, at, "\"%s\" is reserved for a column of the probes' table", name);
    // JavaScript's MessagePack decoders refuse a whole message that has this key.
    if (strcmp(name, "__proto__") == 0)
        return fail_at(f, at, "\"%s\" is reserved by JavaScript", name);
    return true;
}

// Checks a map that will be merged into one of this schema, so that any part may be missing.
static bool check_changes(object_reader r, const schema *s, const json_t *changes,
                          const tree_path *at) {
    const char *key;
    json_t *value;
    TREE_FOR_EACH(changes, key, value) {
        const tree_path *inner = PATH_KEY(at, key);
        const schema_row *row = schema_find_row(s, key, at, r.fault);
        if (!row)
            return false;
        if (json_is_null(value))
            continue;
        bool is_valid =
            row->value->type == VALUE_RECORD && json_is_object(value)
                ? check_changes(r, row->value->record, value, inner)
                : schema_check_in(r.scene->dimensions, row->value, value, inner, r.fault);
        if (!is_valid || (strcmp(key, "then") == 0 && !check_commands(r, value, inner)))
            return false;
    }
    return true;
}

// The object may not exist until the trigger fires, so the values need only suit some type.
static bool check_values(object_reader r, const json_t *values, const tree_path *at) {
    const schema *likeliest = NULL;
    size_t most_known = 0;
    for (const char *const *name = r.kind->object_types; *name; name++) {
        const schema *s = &object_classes[object_type_named(*name)].schema;
        size_t known = 0;
        const schema_row *row;
        for (size_t i = 0; (row = schema_row_at(s, i)); i++)
            known += json_object_get(values, row->name) != NULL;
        if (!likeliest || known > most_known) {
            likeliest = s;
            most_known = known;
        }
    }
    return check_changes(r, likeliest, values, at);
}

static bool check_set(object_reader r, const set_args *set, const tree_path *at) {
    if (set->values)
        return check_values(r, set->values, PATH_KEY(at, "values"));
    json_t *sections =
        json_pack("{sO*sO*sO*}", "params", set->params, "look", set->look, "play", set->play);
    bool is_valid = check_changes(r, &r.kind->document, sections, at);
    json_decref(sections);
    return is_valid;
}

static bool suits_triggers(command_op op) {
    return command_types[op].is_input || command_types[op].is_control;
}

static bool refuse_op(command_op op, const tree_path *at, fault *f) {
    byte_buffer allowed = {0};
    for (command_op other = 0; other < OP_COUNT; other++) {
        if (suits_triggers(other))
            byte_buffer_print(&allowed, "%s%s", allowed.data ? ", " : "", command_names[other]);
    }
    fail_at(f, PATH_KEY(at, "op"), "a trigger cannot %s; its ops are %s", command_names[op],
            allowed.data);
    byte_buffer_clear(&allowed);
    return false;
}

static bool check_command(object_reader r, const json_t *message, const tree_path *at) {
    command c;
    if (!scene_read_command(r.scene, message, at, &c, r.fault))
        return false;
    if (!suits_triggers(c.op))
        return refuse_op(c.op, at, r.fault);
    if (c.op == OP_SET)
        return check_set(r, &c.set, at);
    if (c.op == OP_PUT)
        return read_object(r, c.put.name, c.put.object, PATH_KEY(at, "object"), &(object){0});
    return true;
}

static bool check_commands(object_reader r, const json_t *list, const tree_path *at) {
    if (++r.nesting > MAX_TRIGGER_NESTING)
        return fail_at(r.fault, at, "triggers are nested more than %d deep", MAX_TRIGGER_NESTING);
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!check_command(r, json_array_get(list, i), PATH_INDEX(at, i)))
            return false;
    }
    return true;
}

static bool check_type(object_reader r, const json_t *description, const tree_path *at) {
    const char *type = json_string_value(tree_get(description, "type"));
    return r.kind->is_poured || !type || strcmp(type, object_type_name(OBJECT_BODY)) != 0 ||
           fail_at(r.fault, PATH_KEY(at, "type"),
                   "only a liquid carries a \"body\", and this is a %s", scene_kind_name(r.scene));
}

static bool read_object(object_reader r, const char *name, const json_t *description,
                        const tree_path *at, object *out) {
    int index;
    if (!check_name(name, at, r.fault) || !check_type(r, description, at) ||
        !schema_read_tag(description, "type", r.kind->object_types, at, &index, r.fault))
        return false;

    // Padding and the rest of the union are zeroed too, so that objects compare as bytes.
    object_form form;
    memset(&form, 0, sizeof form);
    form.description = description;
    form.scene = r.scene;
    snprintf(form.object.name, sizeof form.object.name, "%s", name);
    form.object.type = object_type_named(r.kind->object_types[index]);
    const object_class *rules = &object_classes[form.object.type];
    if (!schema_read_in(r.scene->dimensions, &rules->schema, description, at, &form, r.fault) ||
        (rules->finish && !rules->finish(&form, at, r.fault)))
        return false;
    memcpy(out, &form.object, sizeof *out);

    bool has_commands = out->type == OBJECT_TRIGGER && out->trigger.then;
    return !has_commands || check_commands(r, out->trigger.then, PATH_KEY(at, "then"));
}

bool object_read(const scene *s, const char *name, const json_t *description, const tree_path *at,
                 object *out, fault *f) {
    return read_object((object_reader){s, s->kind->schema, .fault = f}, name, description, at, out);
}
