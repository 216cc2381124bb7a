#include "server/cli/run_output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"
#include "protocol/tree.h"
#include "server/cli/folders.h"
#include "server/core/npy.h"

static bool fail_to_write(const run_output *out, const char *stem, const char *extension,
                          fault *f) {
    return fail(f, STATUS_UNAVAILABLE, "cannot write %s/%s.%s: %s", out->folder, stem, extension,
                strerror(errno));
}

static FILE *create_file(const run_output *out, const char *stem, const char *extension) {
    byte_buffer path = {0};
    byte_buffer_print(&path, "%s/%s.%s", out->folder, stem, extension);
    FILE *file = fopen(path.data, "wbe");
    byte_buffer_clear(&path);
    return file;
}

static bool close_file(FILE *file) {
    bool is_written = !ferror(file);
    return fclose(file) == 0 && is_written;
}

static bool make_folders(const char *folder, fault *f) {
    byte_buffer path = {0};
    byte_buffer_print(&path, "%s/", folder);
    bool is_made = folders_make_parents(path.data, 0777, f);
    byte_buffer_clear(&path);
    return is_made;
}

// An object's probes are itself, or those that its `then` puts.
static void find_probes(json_t *columns, const char *name, const json_t *description) {
    const char *type = json_string_value(tree_get(description, "type"));
    if (name && type && strcmp(type, object_type_name(OBJECT_PROBE)) == 0)
        json_object_set_new(columns, name, json_null());
    const json_t *then = tree_get(description, "then");
    for (size_t i = 0; i < json_array_size(then); i++) {
        const json_t *step = json_array_get(then, i);
        const json_t *made = tree_get(step, "object");
        find_probes(columns, json_string_value(tree_get(step, "name")),
                    made ? made : tree_get(step, "values"));
    }
}

static json_t *list_columns(const scene *s, const command_file *commands) {
    json_t *columns = json_object();
    for (size_t i = 0; i < s->object_count; i++)
        find_probes(columns, s->objects[i].name, scene_description(s, s->objects[i].name));
    for (size_t i = 0; i < commands->count; i++) {
        json_t *as_trigger =
            json_pack("{s:[o]}", "then", command_file_command(commands, &commands->lines[i]));
        find_probes(columns, NULL, as_trigger);
        json_decref(as_trigger);
    }
    return columns;
}

bool run_output_open(run_output *out, const char *folder, const scene *s,
                     const command_file *commands, fault *f) {
    *out = (run_output){.folder = folder, .columns = list_columns(s, commands)};
    out->fields = scene_fields(s, &out->field_count);
    if (!make_folders(folder, f))
        return false;
    out->table = create_file(out, "probes", "csv");
    if (!out->table)
        return fail_to_write(out, "probes", "csv", f);

    fputs("tick,time", out->table);
    const char *name;
    const json_t *unused;
    TREE_FOR_EACH(out->columns, name, unused) {
        // A spreadsheet would take `-A1` for a formula.
        fprintf(out->table, ",%s%s", name[0] == '-' ? "'" : "", name);
    }
    fputc('\n', out->table);
    return true;
}

static void write_cell(FILE *table, const json_t *value) {
    fprintf(table, ",%s", json_is_number(value) ? text_number(json_number_value(value)).text : "");
}

bool run_output_add_row(run_output *out, const playback *p, fault *f) {
    json_t *summary = playback_summary(p);
    fprintf(out->table, "%lld", json_integer_value(tree_get(summary, "tick")));
    write_cell(out->table, tree_get(summary, "time"));
    const char *name;
    const json_t *unused;
    TREE_FOR_EACH(out->columns, name, unused) {
        write_cell(out->table, tree_get(tree_get(summary, "probes"), name));
    }
    fputc('\n', out->table);
    json_decref(summary);
    return !ferror(out->table) || fail_to_write(out, "probes", "csv", f);
}

static bool write_field(const run_output *out, playback *p, const field *which, fault *f) {
    field_shape layout;
    float *values = playback_read_field(p, which, &layout, f);
    if (!values)
        return false;
    uint8_t header[NPY_HEADER_SIZE];
    npy_header(&layout, header);
    FILE *file = create_file(out, which->name, "npy");
    if (file) {
        fwrite(header, 1, sizeof header, file);
        fwrite(values, sizeof *values, layout.count, file);
    }
    free(values);
    return (file && close_file(file)) || fail_to_write(out, which->name, "npy", f);
}

bool run_output_finish(run_output *out, playback *p, fault *f) {
    FILE *table = out->table;
    out->table = NULL;
    if (!close_file(table))
        return fail_to_write(out, "probes", "csv", f);
    for (size_t i = 0; i < out->field_count; i++)
        if (!write_field(out, p, &out->fields[i], f))
            return false;
    return true;
}

void run_output_clear(run_output *out) {
    if (out->table)
        fclose(out->table);
    json_decref(out->columns);
    *out = (run_output){0};
}
