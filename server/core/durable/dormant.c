#include "server/core/durable/dormant.h"

#include <string.h>

#include "server/core/durable/files.h"
#include "server/core/hub_private.h"

const json_t *dormant_note(const hub *h, const char *name) {
    return json_object_get(json_object_get(h->dormant, name), WORLD_NOTE);
}

bool dormant_has_past(const hub *h, const char *name) {
    const json_t *note = dormant_note(h, name);
    return note && (tree_get_count(note, "tick") > 0 || tree_get_count(note, "last_command") > 0 ||
                    json_object_size(json_object_get(h->dormant, name)) > 1);
}

void dormant_discard(hub *h, const char *name) {
    const json_t *own = dormant_note(h, name);
    if (!own)
        return;
    timeline stored = timeline_read(json_object_get(own, "checkpoints"));
    for (size_t i = 0; i < stored.count; i++)
        files_discard(h, name, stored.marks[i].file);
    const char *note_name;
    const json_t *note;
    TREE_FOR_EACH(json_object_get(h->dormant, name), note_name, note) {
        if (note != own)
            saves_erase(h, name, note_name + strlen(SAVE_NOTE_PREFIX),
                        tree_get_count(note, "file"));
    }
    dossier_erase(h, name);
    departures_add(h, name, departures_read(own));
    json_object_del(h->dormant, name);
}

static void list_file(const char *world_name, const json_t *holder, json_t *names) {
    uint64_t file = tree_get_count(holder, "file");
    if (file)
        json_object_set_new(names, files_name(world_name, file).text, json_true());
}

void dormant_list_files(const hub *h, json_t *names) {
    const char *world_name;
    const json_t *notes;
    TREE_FOR_EACH(h->dormant, world_name, notes) {
        const char *note_name;
        const json_t *note;
        TREE_FOR_EACH(notes, note_name, note) {
            const json_t *marks = json_object_get(note, "checkpoints");
            for (size_t i = 0; i < json_array_size(marks); i++)
                list_file(world_name, json_array_get(marks, i), names);
            list_file(world_name, note, names);
        }
    }
}
