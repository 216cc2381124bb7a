#include "server/cli/run_probes.h"

#include <math.h>
#include <string.h>

#include "protocol/tree.h"
#include "server/export/export.h"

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

bool run_probes_open(run_probes *table, run_folder *folder, const scene *s,
                     const command_file *commands, fault *f) {
    json_t *columns = list_columns(s, commands);
    probe_table *row = &table->row;
    *row = (probe_table){
        .tick_rate = s->tick_rate,
        .tick_count = 1,
        .names = allocate(json_object_size(columns), sizeof *row->names),
        .readings = allocate(json_object_size(columns), sizeof *row->readings),
    };
    const char *name;
    const json_t *unused;
    TREE_FOR_EACH(columns, name, unused) {
        snprintf(row->names[row->probe_count++], SCENE_NAME_SIZE, "%s", name);
    }
    json_decref(columns);

    if (!draft_open(&table->file, folder, RUN_PROBES_NAME, f))
        return false;
    csv_write_probe_names(row, table->file.stream);
    fflush(table->file.stream); // A disk that is full already shows now.
    return draft_check(&table->file, f);
}

bool run_probes_add_row(run_probes *table, const playback *p, fault *f) {
    json_t *summary = playback_summary(p);
    probe_table *row = &table->row;
    row->first_tick = (uint64_t)json_integer_value(tree_get(summary, "tick"));
    for (size_t i = 0; i < row->probe_count; i++) {
        const json_t *reading = tree_get(tree_get(summary, "probes"), row->names[i]);
        row->readings[i] = json_is_number(reading) ? json_number_value(reading) : NAN;
    }
    json_decref(summary);
    csv_write_probe_rows(row, table->file.stream);
    table->has_rows = true;
    return draft_check(&table->file, f);
}

bool run_probes_finish(run_probes *table, fault *f) {
    return draft_keep(&table->file, f);
}

void run_probes_clear(run_probes *table) {
    if (table->file.stream && table->has_rows)
        draft_keep(&table->file, &(fault){0});
    else if (table->file.stream)
        draft_discard(&table->file);
    probe_table_clear(&table->row);
}
