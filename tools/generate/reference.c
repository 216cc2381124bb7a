// docs/reference.md
#include <ctype.h>
#include <string.h>

#include "protocol/text.h"
#include "protocol/wire.h"
#include "sim/kind.h"
#include "sim/scene/kind_schema.h"
#include "tools/generate/generate.h"

typedef struct page {
    byte_buffer *out;
    json_t *written; // The titles of the records that have their section.
} page;

static void print_link(const char *title, byte_buffer *out) {
    byte_buffer_print(out, "[%s](#", title);
    for (const char *letter = title; *letter; letter++)
        byte_buffer_print(out, "%c", tolower(*letter));
    byte_buffer_print(out, ")");
}

static void print_words(const char *const *words, byte_buffer *out) {
    for (size_t i = 0; words[i]; i++)
        byte_buffer_print(out, "%s`%s`", i == 0 ? "" : ", ", words[i]);
}

static void print_value(const schema_value *value, byte_buffer *out) {
    if (value->type == VALUE_RECORD) {
        print_link(value->record->title, out);
    } else if (value->type == VALUE_MAP && value->title) {
        if (value->has_names)
            byte_buffer_print(out, "up to %.0f names, each of a ", value->max);
        print_link(value->title, out);
    } else if (value->type == VALUE_LIST) {
        byte_buffer_print(out, "a list of %.0f to %.0f, each: ", value->min, value->max);
        print_value(value->item, out);
    } else if (value->type == VALUE_CHOICE) {
        print_words(value->choices, out);
    } else if (value->type == VALUE_EITHER) {
        print_words(value->choices, out);
        byte_buffer_print(out, " or ");
        print_link(value->record->title, out);
    } else if (value->type == VALUE_NAME) {
        byte_buffer_print(out, "a name");
    } else {
        schema_describe(0, value, out);
    }
}

static void print_default(const schema_row *row, byte_buffer *out) {
    json_t *preset = schema_preset(row);
    if (row->is_required)
        byte_buffer_print(out, "required");
    else if (json_is_string(preset))
        byte_buffer_print(out, "`%s`", json_string_value(preset));
    else if (preset)
        wire_write(WIRE_JSON, preset, out);
    else if (row->absent)
        byte_buffer_print(out, "%s", row->absent);
    json_decref(preset);
}

static void print_row(const schema_row *row, byte_buffer *out) {
    byte_buffer_print(out, "| `%s` | ", row->name);
    print_value(row->value, out);
    byte_buffer_print(out, " | ");
    print_default(row, out);
    byte_buffer_print(out, " | %s", row->help);
    if (row->role != ROLE_NONE)
        byte_buffer_print(out, " Needs `%s`.", role_name(row->role));
    byte_buffer_print(out, " |\n");
}

// Rows `first` up to `end`.
static void print_table(const schema *s, size_t first, size_t end, byte_buffer *out) {
    if (s->one_of) {
        byte_buffer_print(out, "\nGive exactly one of ");
        print_words(s->one_of, out);
        byte_buffer_print(out, ".\n");
    }
    if (first < end)
        byte_buffer_print(out, "\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n");
    for (size_t i = first; i < end; i++)
        print_row(schema_row_at(s, i), out);
}

static size_t count_rows(const schema *s) {
    size_t count = 0;
    while (schema_row_at(s, count))
        count++;
    return count;
}

// A member of a family goes by the word in its first row.
static void print_member(const schema *s, byte_buffer *out) {
    byte_buffer_print(out, "\n### `%s: %s`\n\n%s\n", s->rows[0].name, s->rows[0].value->choices[0],
                      s->help);
    print_table(s, 1, count_rows(s), out);
}

static void print_records(page *p, const schema *s) {
    const schema_row *row;
    for (size_t i = 0; (row = schema_row_at(s, i)); i++) {
        const schema *record = row->value->record;
        if (!record || json_object_get(p->written, record->title))
            continue;
        json_object_set_new(p->written, record->title, json_true());
        byte_buffer_print(p->out, "\n### %s\n\n%s\n", record->title, record->help);
        print_table(record, 0, count_rows(record), p->out);
        print_records(p, record);
    }
}

static void print_family(page *p, schema_family family) {
    byte_buffer_print(p->out, "\n## %s\n\n%s\n", family.title, family.help);
    for (size_t i = 0; i < family.count; i++)
        print_member(family.members[i], p->out);
    for (size_t i = 0; i < family.count; i++)
        print_records(p, family.members[i]);
}

static void print_kinds(byte_buffer *out) {
    byte_buffer_print(
        out, "\n## Kinds\n\nWhat each takes. All have the measures `time` and `position` too.\n\n"
             "| Kind | Objects | Strokes | Measures |\n|---|---|---|---|\n");
    for (const kind *const *k = kinds; *k; k++) {
        byte_buffer_print(out, "| `%s` | ", (*k)->name);
        print_words((*k)->schema->object_types, out);
        byte_buffer_print(out, " | ");
        print_words((*k)->schema->ops, out);
        byte_buffer_print(out, " | ");
        print_words((*k)->schema->measures, out);
        byte_buffer_print(out, " |\n");
    }
}

static void print_fields(byte_buffer *out) {
    byte_buffer_print(out, "\n## Fields\n\nWhat can be streamed and exported.\n\n"
                           "| Kind | Field | Channels | Unit |\n|---|---|---|---|\n");
    for (const kind *const *k = kinds; *k; k++) {
        for (size_t i = 0; i < (*k)->field_count; i++) {
            const field *listed = &(*k)->fields[i];
            byte_buffer_print(out, "| `%s` | `%s` | %s | %s |\n", (*k)->name, listed->name,
                              listed->channels ? text_number(listed->channels).text : "2 or 3",
                              listed->unit);
        }
    }
}

static void print_commands(byte_buffer *out) {
    // The rows that all commands end with are all that `pause` has.
    const schema *envelope = command_types[OP_PAUSE].arguments.base;
    byte_buffer_print(out, "\n## Command\n\nA command is a map with an `op`, that op's arguments, "
                           "and optionally these keys.\n");
    print_table(envelope, 0, count_rows(envelope), out);
    for (command_op op = 0; op < OP_COUNT; op++) {
        const command_type *type = &command_types[op];
        byte_buffer_print(out, "\n### `op: %s`\n\n%s Needs `%s`.%s\n", command_names[op],
                          type->arguments.help, role_name(type->role),
                          type->is_input || type->is_control ? " A trigger may run it." : "");
        print_table(&type->arguments, 1, count_rows(&type->arguments) - count_rows(envelope), out);
    }
}

void write_reference(byte_buffer *out) {
    byte_buffer_print(out,
                      "<!-- Generated from the tables in the source by: " REGENERATE_COMMAND
                      " -->\n\n# Reference\n\n"
                      "Every key of a scene and of a command. [Scenes](scenes.md) and "
                      "[Commands](commands.md) explain their use.\n\n"
                      "A name is 1 to %d letters, digits, `_` or `-`. An integer may be written "
                      "as `2.0`, and null leaves an optional key out.\n",
                      NAME_MAX_LENGTH);
    page p = {out, json_object()};
    print_family(&p, scene_family());
    print_family(&p, object_family());
    print_kinds(out);
    print_fields(out);
    print_commands(out);
    json_decref(p.written);
}
