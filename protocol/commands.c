#include "protocol/commands.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"

schema_family command_family(void) {
    schema_family family = {"Command", .help = "A request to a world."};
    _Static_assert(OP_COUNT <= COUNT_OF(family.members), "every op has a place");
    for (command_op op = 0; op < OP_COUNT; op++)
        family.members[family.count++] = &command_types[op].arguments;
    return family;
}

bool command_find_op(const char *name, const tree_path *at, command_op *found, fault *f) {
    for (command_op op = 0; op < OP_COUNT; op++) {
        if (strcmp(name, command_names[op]) == 0) {
            *found = op;
            return true;
        }
    }
    suggestion near = {.typed = name};
    for (command_op op = 0; op < OP_COUNT; op++)
        suggestion_offer(&near, command_names[op]);
    return fail_at(f, at, "unknown op %s%s", text_quote(name).text, suggestion_text(&near).text);
}

static bool read_op(const json_t *message, const tree_path *at, command_op *op, fault *f) {
    const char *name = json_string_value(json_object_get(message, "op"));
    if (name)
        return command_find_op(name, at, op, f);
    // There is no op to find, but the walker says best what is wrong.
    int index;
    schema_read_tag(message, "op", command_names, at, &index, f);
    return false;
}

static role find_role(const command_type *type, const json_t *message) {
    role needed = type->role;
    const schema_row *row;
    for (size_t i = 0; (row = schema_row_at(&type->arguments, i)); i++) {
        if (row->role > needed && tree_get(message, row->name))
            needed = row->role;
    }
    return needed;
}

bool command_parse_in(int dimensions, const json_t *message, const tree_path *at, command *parsed,
                      fault *f) {
    memset(parsed, 0, sizeof *parsed);
    if (!read_op(message, at, &parsed->op, f))
        return false;
    const command_type *type = &command_types[parsed->op];
    parsed->message = message;
    parsed->role = find_role(type, message);
    return schema_read_in(dimensions, &type->arguments, message, at, parsed, f) &&
           (!type->finish || type->finish(parsed, at, f));
}

bool command_parse(const json_t *message, const tree_path *at, command *parsed, fault *f) {
    return command_parse_in(0, message, at, parsed, f);
}

const json_t *command_id(const json_t *message) {
    const json_t *id = json_object_get(message, "id");
    bool is_short_text = json_is_string(id) && json_string_length(id) <= COMMAND_MAX_KEY_LENGTH;
    return json_is_number(id) || is_short_text ? id : NULL;
}

void sample_args_point(const sample_args *args, size_t index, double point[3]) {
    tree_read_vector(json_array_get(args->at, index), point);
}
