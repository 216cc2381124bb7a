// web_client/client/generated.ts
#include <stdlib.h>

#include "protocol/wire.h"
#include "sim/kind.h"
#include "sim/scene/kind_schema.h"
#include "tools/generate/generate.h"

typedef struct types_file {
    byte_buffer *out;
    json_t *declared; // By title.
} types_file;

static bool is_new(types_file *file, const char *title) {
    if (json_object_get(file->declared, title))
        return false;
    json_object_set_new(file->declared, title, json_true());
    return true;
}

static void print_type(const schema_value *value, byte_buffer *out);

// The type itself, even if it has a title.
static void print_definition(const schema_value *value, byte_buffer *out) {
    switch (value->type) {
    case VALUE_BOOL:
        byte_buffer_print(out, "boolean");
        break;
    case VALUE_INTEGER:
    case VALUE_NUMBER:
        byte_buffer_print(out, "number");
        break;
    case VALUE_NAME:
    case VALUE_TEXT:
        byte_buffer_print(out, "string");
        break;
    case VALUE_CHOICE:
    case VALUE_EITHER:
        for (size_t i = 0; value->choices[i]; i++)
            byte_buffer_print(out, "%s\"%s\"", i == 0 ? "" : " | ", value->choices[i]);
        if (value->record)
            byte_buffer_print(out, " | %s", value->record->title);
        break;
    case VALUE_ID:
        byte_buffer_print(out, "number | string");
        break;
    case VALUE_TUPLE:
        for (int i = 0; i < (int)value->max; i++)
            byte_buffer_print(out, "%snumber", i == 0 ? "[" : ", ");
        byte_buffer_print(out, "]");
        break;
    case VALUE_VECTOR:
        byte_buffer_print(out, "%s[number, number] | [number, number, number]",
                          value->takes_number ? "number | " : "");
        break;
    case VALUE_TURN:
        byte_buffer_print(out, "number | [number, number, number]");
        break;
    case VALUE_LIST: {
        bool is_union = value->item->type == VALUE_CHOICE && !value->item->title;
        byte_buffer_print(out, "%s", is_union ? "(" : "");
        print_type(value->item, out);
        byte_buffer_print(out, "%s[]", is_union ? ")" : "");
        break;
    }
    case VALUE_RECORD:
        byte_buffer_print(out, "%s", value->record->title);
        break;
    case VALUE_MAP:
        byte_buffer_print(out, "Record<string, %s>", value->title ? value->title : "unknown");
        break;
    }
}

static void print_type(const schema_value *value, byte_buffer *out) {
    if (value->title && !value->has_names)
        byte_buffer_print(out, "%s", value->title);
    else
        print_definition(value, out);
}

static void print_comment(const schema_row *row, byte_buffer *out) {
    byte_buffer_print(out, "  /** %s", row->help);
    if (schema_unit(row->value))
        byte_buffer_print(out, " In %s.", schema_unit(row->value));
    json_t *preset = schema_preset(row);
    if (preset) {
        byte_buffer_print(out, " @default ");
        wire_write(WIRE_JSON, preset, out);
    }
    json_decref(preset);
    byte_buffer_print(out, " */\n");
}

static void declare_interface(types_file *file, const schema *s);

static void declare_parts(types_file *file, const schema_value *value) {
    if (value->type == VALUE_LIST)
        declare_parts(file, value->item);
    if (value->type == VALUE_RECORD || value->record)
        declare_interface(file, value->record);
    if (value->title && value->type != VALUE_MAP && is_new(file, value->title)) {
        byte_buffer_print(file->out, "\nexport type %s = ", value->title);
        print_definition(value, file->out);
        byte_buffer_print(file->out, ";\n");
    }
}

static void declare_interface(types_file *file, const schema *s) {
    if (!is_new(file, s->title))
        return;
    const schema_row *row;
    for (size_t i = 0; (row = schema_row_at(s, i)); i++)
        declare_parts(file, row->value);

    byte_buffer_print(file->out, "\n/** %s */\nexport interface %s {\n", s->help, s->title);
    for (size_t i = 0; (row = schema_row_at(s, i)); i++) {
        if (row->help)
            print_comment(row, file->out);
        byte_buffer_print(file->out, "  %s%s: ", row->name, row->is_required ? "" : "?");
        print_type(row->value, file->out);
        byte_buffer_print(file->out, "%s;\n", row->is_nullable ? " | null" : "");
    }
    byte_buffer_print(file->out, "}\n");
}

static void declare_family(types_file *file, schema_family family) {
    for (size_t i = 0; i < family.count; i++)
        declare_interface(file, family.members[i]);
    byte_buffer_print(file->out, "\n/** %s */\nexport type %s =", family.help, family.title);
    for (size_t i = 0; i < family.count; i++)
        byte_buffer_print(file->out, "\n  | %s", family.members[i]->title);
    byte_buffer_print(file->out, ";\n");
}

static void print_words(const char *key, const char *const *words, byte_buffer *out) {
    byte_buffer_print(out, "    %s: [", key);
    for (size_t i = 0; words[i]; i++)
        byte_buffer_print(out, "%s\"%s\"", i == 0 ? "" : ", ", words[i]);
    byte_buffer_print(out, "],\n");
}

static void print_particle_fields(const kind *k, byte_buffer *out) {
    const char **names = allocate(k->field_count + 1, sizeof *names);
    for (size_t i = 0, count = 0; i < k->field_count; i++) {
        if (k->fields[i].site != SITE_CELLS)
            names[count++] = k->fields[i].name;
    }
    print_words("particleFields", names, out);
    free((void *)names);
}

static void print_abilities(byte_buffer *out) {
    byte_buffer_print(out, "\n/** What each kind of world declares. */\n"
                           "export const ABILITIES: Record<Scene[\"kind\"], Record<"
                           "\"types\" | \"ops\" | \"measures\" | \"particleFields\", "
                           "string[]>> = {\n");
    for (const kind *const *k = kinds; *k; k++) {
        byte_buffer_print(out, "  %s: {\n", (*k)->name);
        print_words("types", (*k)->schema->object_types, out);
        print_words("ops", (*k)->schema->ops, out);
        print_words("measures", (*k)->schema->measures, out);
        print_particle_fields(*k, out);
        byte_buffer_print(out, "  },\n");
    }
    byte_buffer_print(out, "};\n");
}

void write_typescript(byte_buffer *out) {
    byte_buffer_print(out,
                      "// biome-ignore-all format: generated\n"
                      "// Generated from the tables in the source by: " REGENERATE_COMMAND "\n");
    types_file file = {out, json_object()};
    declare_family(&file, scene_family());
    declare_family(&file, object_family());
    declare_family(&file, command_family());
    print_abilities(out);
    json_decref(file.declared);
}
