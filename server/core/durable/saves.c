#include "server/core/durable/saves.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"
#include "server/core/durable/files.h"
#include "server/core/hub_private.h"

static bool is_automatic(const char *name) {
    return strncmp(name, AUTOMATIC_SAVE_PREFIX, strlen(AUTOMATIC_SAVE_PREFIX)) == 0;
}

// Of those that are automatic, or those that are not. `*oldest` may be set.
static size_t count_alike(const world *w, const char *name, save **oldest) {
    size_t count = 0;
    save *s;
    TAILQ_FOREACH(s, &w->saves, link) {
        if (is_automatic(s->name) == is_automatic(name) && count++ == 0)
            *oldest = s;
    }
    return count;
}

save *saves_require(const world *w, const char *name, fault *f) {
    suggestion near = {.typed = name};
    save *s;
    TAILQ_FOREACH(s, &w->saves, link) {
        if (strcmp(s->name, name) == 0)
            return s;
        suggestion_offer(&near, s->name);
    }
    fail(f, STATUS_NOT_FOUND, "the world has no save %s%s", text_quote(name).text,
         suggestion_text(&near).text);
    return NULL;
}

bool saves_check_room(const world *w, const char *name, fault *f) {
    save *oldest;
    return is_automatic(name) || count_alike(w, name, &oldest) < MAX_SAVES ||
           saves_require(w, name, &(fault){0}) ||
           fail(f, STATUS_RESOURCE_EXHAUSTED,
                "a world keeps at most %d saves; save over one, or `forget` one", MAX_SAVES);
}

static void write_note(hub *h, const char *world_name, const char *name, const json_t *note) {
    char note_name[STORE_NAME_SIZE];
    snprintf(note_name, sizeof note_name, SAVE_NOTE_PREFIX "%s", name);
    clerk_note(h, world_name, note_name, note);
}

void saves_erase(hub *h, const char *world_name, const char *name, uint64_t file) {
    write_note(h, world_name, name, NULL);
    files_discard(h, world_name, file);
}

static void destroy(save_list *saves, save *old) {
    TAILQ_REMOVE(saves, old, link);
    checkpoint_destroy(old->state);
    journal_clear(&old->waiting);
    free(old);
}

void saves_remove(world *w, save *old) {
    saves_erase(w->hub, w->name, old->name, old->file);
    destroy(&w->saves, old);
}

static json_t *describe(const save *s) {
    return json_pack("{s:I, s:I}", "epoch", (json_int_t)s->epoch, "tick", (json_int_t)s->tick);
}

void saves_put(world *w, const save *made) {
    save *old = saves_require(w, made->name, &(fault){0});
    if (old ||
        (is_automatic(made->name) && count_alike(w, made->name, &old) >= MAX_AUTOMATIC_SAVES))
        saves_remove(w, old);
    save *added = allocate(1, sizeof *added);
    *added = *made;
    TAILQ_INSERT_TAIL(&w->saves, added, link);

    json_t *lines = json_array();
    for (size_t i = 0; i < added->waiting.count; i++)
        json_array_append_new(lines, json_string(added->waiting.records[i].line));
    json_t *note = describe(added);
    json_object_update_new(
        note, json_pack("{s:I, s:o}", "file", (json_int_t)added->file, "commands", lines));
    write_note(w->hub, w->name, added->name, note);
    json_decref(note);
}

void saves_restore(world *w, const char *name, const json_t *note) {
    save *added = allocate(1, sizeof *added);
    snprintf(added->name, sizeof added->name, "%s", name);
    added->epoch = tree_get_count(note, "epoch");
    added->tick = tree_get_count(note, "tick");
    added->file = tree_get_count(note, "file");
    const json_t *lines = json_object_get(note, "commands");
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const json_t *line = json_array_get(lines, i);
        if (json_is_string(line))
            journal_append_line(&added->waiting, added->tick + 1, json_string_value(line),
                                json_string_length(line));
    }
    TAILQ_INSERT_TAIL(&w->saves, added, link);
}

void saves_clear(save_list *saves) {
    for (save *s = TAILQ_FIRST(saves), *following; s; s = following) {
        following = TAILQ_NEXT(s, link);
        destroy(saves, s);
    }
}

json_t *saves_describe(const world *w) {
    json_t *by_name = json_object();
    const save *s;
    TAILQ_FOREACH(s, &w->saves, link) {
        json_object_set_new(by_name, s->name, describe(s));
    }
    return by_name;
}
