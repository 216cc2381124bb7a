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

bool command_parse(const json_t *message, const tree_path *at, command *parsed, fault *f) {
    memset(parsed, 0, sizeof *parsed);
    if (!read_op(message, at, &parsed->op, f))
        return false;
    const command_type *type = &command_types[parsed->op];
    parsed->message = message;
    parsed->role = find_role(type, message);
    return schema_read(&type->arguments, message, at, parsed, f) &&
           (!type->finish || type->finish(parsed, at, f));
}

const json_t *command_id(const json_t *message) {
    const json_t *id = json_object_get(message, "id");
    bool is_short_text = json_is_string(id) && json_string_length(id) <= COMMAND_MAX_KEY_LENGTH;
    return json_is_number(id) || is_short_text ? id : NULL;
}

// What does not read as its type stays text, for the walker to refuse in its own words.
static json_t *query_value(const schema_value *expected, const char *text) {
    double number;
    bool wants_number = expected->type == VALUE_NUMBER || expected->type == VALUE_INTEGER;
    if (wants_number && text_to_number(text, &number))
        return json_real(number);
    if (expected->type != VALUE_LIST && expected->type != VALUE_TUPLE)
        return json_string(text);

    json_t *list = json_array();
    char *parts = strdup(text);
    CHECK(parts);
    char *rest = NULL;
    for (char *part = strtok_r(parts, ",", &rest); part; part = strtok_r(NULL, ",", &rest))
        json_array_append_new(list, query_value(expected->item, part));
    free(parts);
    return list;
}

bool command_add_query(command_op op, json_t *message, const char *name, const char *text,
                       fault *f) {
    const schema_row *row = schema_find_row(&command_types[op].arguments, name, NULL, f);
    if (!row)
        return false;
    if (text_valid_length(text, strlen(text)) != strlen(text))
        return fail_at(f, PATH_KEY(NULL, name), "is not UTF-8");
    json_t *earlier = json_object_get(message, name);
    if (earlier && row->value->type != VALUE_LIST)
        return fail_at(f, PATH_KEY(NULL, name), "is given twice");

    json_t *value = query_value(row->value, text);
    if (earlier)
        json_array_extend(earlier, value);
    else
        json_object_set(message, name, value);
    json_decref(value);
    return true;
}

void sample_args_point(const sample_args *args, size_t index, double point[3]) {
    const json_t *numbers = json_array_get(args->at, index);
    for (size_t axis = 0; axis < 3; axis++)
        point[axis] = json_number_value(json_array_get(numbers, axis));
}
