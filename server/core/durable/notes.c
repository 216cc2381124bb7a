#include "server/core/durable/notes.h"

#include <string.h>

#include "server/core/durable/cursors.h"
#include "server/core/hub_private.h"

void notes_take(void *notes, const char *world_name, const char *name, const char *text) {
    stored_notes *all = notes;
    json_t *row = json_pack("[s, s, o]", world_name, name, json_loads(text, JSON_DECODE_ANY, NULL));
    all->rows = all->rows ? all->rows : json_array();
    if (row)
        json_array_append_new(all->rows, row);
    else
        fail(&all->fault, STATUS_INTERNAL, "the store's note %s of the world %s is corrupt", name,
             world_name);
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static void file_note(hub *h, const char *world_name, const char *name, json_t *note) {
    if (strcmp(name, DEPARTURE_NOTE) == 0) {
        departures_restore(h, world_name, note);
    } else if (starts_with(name, CURSOR_NOTE_PREFIX)) {
        cursors_restore(h, world_name, name + strlen(CURSOR_NOTE_PREFIX),
                        (uint64_t)json_integer_value(note));
    } else if (strcmp(name, WORLD_NOTE) == 0 || starts_with(name, SAVE_NOTE_PREFIX)) {
        if (!json_object_get(h->dormant, world_name))
            json_object_set_new(h->dormant, world_name, json_object());
        json_object_set(json_object_get(h->dormant, world_name), name, note);
    }
}

void notes_file(hub *h, const stored_notes *notes) {
    for (size_t i = 0; i < json_array_size(notes->rows); i++) {
        const json_t *row = json_array_get(notes->rows, i);
        file_note(h, json_string_value(json_array_get(row, 0)),
                  json_string_value(json_array_get(row, 1)), json_array_get(row, 2));
    }
}

void notes_clear(stored_notes *notes) {
    json_decref(notes->rows);
    *notes = (stored_notes){0};
}
