#include "protocol/schema_json.h"

#include <math.h>

#include "protocol/text.h"

static json_t *bound(double number) {
    bool is_integer = number == floor(number) && fabs(number) <= LARGEST_INTEGER;
    return is_integer ? json_integer((json_int_t)number) : json_real(number);
}

static json_t *reference(const char *title, const json_schemas *all) {
    return json_pack("{ss+}", "$ref", all->prefix, title);
}

// Adds the schema to the definitions, and returns a reference to it.
static json_t *define(const schema *s, const json_schemas *all) {
    if (!json_object_get(all->definitions, s->title))
        json_object_set_new(all->definitions, s->title, schema_to_json(s, all));
    return reference(s->title, all);
}

static json_t *name_to_json(void) {
    json_t *pattern = json_sprintf("^[A-Za-z0-9_-]{1,%d}$", NAME_MAX_LENGTH);
    return json_pack("{ssso}", "type", "string", "pattern", pattern);
}

static json_t *choice_to_json(const char *const *choices) {
    json_t *words = json_array();
    for (const char *const *word = choices; *word; word++)
        json_array_append_new(words, json_string(*word));
    return json_pack("{ssso}", "type", "string", "enum", words);
}

static json_t *map_to_json(const schema_value *value, const json_schemas *all) {
    if (!value->title)
        return json_pack("{ss}", "type", "object");
    if (!value->has_names)
        return reference(value->title, all);
    return json_pack("{sssososo}", "type", "object", "propertyNames", name_to_json(),
                     "maxProperties", bound(value->max), "additionalProperties",
                     reference(value->title, all));
}

static json_t *value_to_json(const schema_value *value, const json_schemas *all);

static json_t *vector_to_json(const schema_value *value, const json_schemas *all) {
    bool is_turn = value->type == VALUE_TURN;
    json_t *list = value_to_json(LIST(is_turn ? 3 : 2, 3, value->item), all);
    if (!is_turn && !value->takes_number)
        return list;
    return json_pack("{s[oo]}", "oneOf", value_to_json(value->item, all), list);
}

static json_t *value_to_json(const schema_value *value, const json_schemas *all) {
    switch (value->type) {
    case VALUE_BOOL:
        return json_pack("{ss}", "type", "boolean");
    case VALUE_INTEGER:
    case VALUE_NUMBER:
        return json_pack("{sssoso}", "type", value->type == VALUE_INTEGER ? "integer" : "number",
                         "minimum", bound(value->min), "maximum", bound(value->max));
    case VALUE_NAME:
        return name_to_json();
    case VALUE_TEXT:
        return json_pack("{sssoso}", "type", "string", "minLength", bound(value->min), "maxLength",
                         bound(value->max));
    case VALUE_CHOICE:
        return choice_to_json(value->choices);
    case VALUE_ID:
        return json_pack("{s[ss]so}", "type", "number", "string", "maxLength", bound(value->max));
    case VALUE_TUPLE:
    case VALUE_LIST:
        return json_pack("{sssososo}", "type", "array", "items", value_to_json(value->item, all),
                         "minItems", bound(value->type == VALUE_TUPLE ? value->max : value->min),
                         "maxItems", bound(value->max));
    case VALUE_VECTOR:
    case VALUE_TURN:
        return vector_to_json(value, all);
    case VALUE_RECORD:
        return define(value->record, all);
    case VALUE_EITHER:
        return json_pack("{s[oo]}", "oneOf", choice_to_json(value->choices),
                         define(value->record, all));
    case VALUE_MAP:
        return map_to_json(value, all);
    }
    return NULL;
}

static json_t *row_to_json(const schema_row *row, const json_schemas *all) {
    json_t *property = value_to_json(row->value, all);
    if (row->is_nullable)
        property = json_pack("{s[o{ss}]}", "anyOf", property, "type", "null");
    const char *unit = schema_unit(row->value);
    if (row->help)
        json_object_set_new(property, "description",
                            unit ? json_sprintf("%s In %s.", row->help, unit)
                                 : json_string(row->help));
    json_t *preset = schema_preset(row);
    if (preset)
        json_object_set_new(property, "default", preset);
    return property;
}

json_t *schema_to_json(const schema *s, const json_schemas *all) {
    json_t *properties = json_object();
    json_t *required = json_array();
    const schema_row *row;
    for (size_t i = 0; (row = schema_row_at(s, i)); i++) {
        json_object_set_new(properties, row->name, row_to_json(row, all));
        if (row->is_required)
            json_array_append_new(required, json_string(row->name));
    }
    json_t *one_of = s->one_of ? json_array() : NULL;
    for (const char *const *key = s->one_of; key && *key; key++)
        json_array_append_new(one_of, json_pack("{s[s]}", "required", *key));
    return json_pack("{sssssososo*sb}", "description", s->help, "type", "object", "properties",
                     properties, "required", required, "oneOf", one_of, "additionalProperties",
                     false);
}

void schema_define_family(schema_family family, const json_schemas *all) {
    json_t *members = json_array();
    for (size_t i = 0; i < family.count; i++)
        json_array_append_new(members, define(family.members[i], all));
    json_object_set_new(all->definitions, family.title,
                        json_pack("{ssso}", "description", family.help, "oneOf", members));
}
