#include "tests/core/fake_store.h"

#include <stdio.h>
#include <stdlib.h>

#include "protocol/tree.h"
#include "server/core/durable/files.h"

static json_t *log_of(const fake_store *s, const char *world, store_log log) {
    char key[2 * STORE_NAME_SIZE];
    snprintf(key, sizeof key, "%s/%d", world, log);
    if (!json_object_get(s->logs, key))
        json_object_set_new(s->logs, key, json_array());
    return json_object_get(s->logs, key);
}

static uint64_t number_in(const json_t *row, size_t index) {
    return (uint64_t)json_integer_value(json_array_get(row, index));
}

static const char *text_in(const json_t *row, size_t index) {
    return json_string_value(json_array_get(row, index));
}

static void append(json_t *rows, const store_record *record) {
    size_t place = json_array_size(rows);
    while (place > 0 && number_in(json_array_get(rows, place - 1), 0) >= record->number)
        place--;
    if (number_in(json_array_get(rows, place), 0) == record->number)
        json_array_remove(rows, place);
    json_array_insert_new(rows, place,
                          json_pack("[I, I, o]", (json_int_t)record->number,
                                    (json_int_t)record->tick,
                                    json_stringn_nocheck(record->bytes, record->size)));
}

static void carry_out(fake_store *s, const store_write *w) {
    json_t *rows = log_of(s, w->world, w->log);
    char key[2 * STORE_NAME_SIZE];
    snprintf(key, sizeof key, "%s %s", w->world, w->name);
    s->written_bytes += w->record.size;
    if (s->note_write)
        s->note_write(s->note_context, w);
    switch (w->action) {
    case STORE_APPEND:
        append(rows, &w->record);
        break;
    case STORE_TRIM:
        while (json_array_size(rows) && number_in(json_array_get(rows, 0), 0) <= w->record.number)
            json_array_remove(rows, 0);
        break;
    case STORE_NOTE:
        json_object_set_new(
            s->notes, key,
            json_pack("[s, s, s%]", w->world, w->name, w->record.bytes, w->record.size));
        break;
    case STORE_ERASE:
        json_object_del(s->notes, key);
    }
}

static bool commit(data_store *base, const store_write *first, fault *f) {
    fake_store *s = (fake_store *)base;
    if (s->refuses_commits)
        return fail(f, STATUS_UNAVAILABLE, "the disk is full");
    for (const store_write *w = first; w; w = w->next)
        carry_out(s, w);
    s->commit_count++;
    return !s->disowns_commits || fail(f, STATUS_UNAVAILABLE, "the disk did not answer");
}

static bool read_log(data_store *base, const char *world, store_log log, uint64_t after,
                     record_reader *take, void *context, fault *f) {
    (void)f;
    const json_t *rows = log_of((fake_store *)base, world, log);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        store_record record = {number_in(row, 0), number_in(row, 1), text_in(row, 2),
                               json_string_length(json_array_get(row, 2))};
        if (record.number > after && !take(context, &record))
            break;
    }
    return true;
}

static bool read_notes(data_store *base, note_reader *take, void *context, fault *f) {
    (void)f;
    const char *key;
    const json_t *row;
    TREE_FOR_EACH(((fake_store *)base)->notes, key, row) {
        take(context, text_in(row, 0), text_in(row, 1), text_in(row, 2));
    }
    return true;
}

static bool put_blob(data_store *base, const char *name, const void *bytes, size_t size, fault *f) {
    fake_store *s = (fake_store *)base;
    if (s->refuses_blobs)
        return fail(f, STATUS_UNAVAILABLE, "the disk is full");
    CHECK(!json_object_get(s->blobs, name));
    json_object_set_new(s->blobs, name, json_stringn_nocheck(bytes, size));
    s->written_bytes += size;
    return true;
}

static bool get_blob(data_store *base, const char *name, byte_buffer *bytes, fault *f) {
    const json_t *found = json_object_get(((fake_store *)base)->blobs, name);
    if (!found)
        return fail(f, STATUS_UNAVAILABLE, "cannot read %s", name);
    byte_buffer_append(bytes, json_string_value(found), json_string_length(found));
    return true;
}

static bool list_blobs(data_store *base, blob_lister *take, void *context, fault *f) {
    (void)f;
    json_t *before = json_copy(((fake_store *)base)->blobs);
    const char *name;
    const json_t *bytes;
    TREE_FOR_EACH(before, name, bytes) {
        take(context, name);
    }
    json_decref(before);
    return true;
}

static void erase_blob(data_store *base, const char *name) {
    json_object_del(((fake_store *)base)->blobs, name);
}

fake_store *fake_store_create(const fake_store *original) {
    fake_store *s = allocate(1, sizeof *s);
    s->base =
        (data_store){commit, read_log, read_notes, put_blob, get_blob, list_blobs, erase_blob};
    s->logs = original ? json_deep_copy(original->logs) : json_object();
    s->notes = original ? json_copy(original->notes) : json_object();
    s->blobs = original ? json_copy(original->blobs) : json_object();
    return s;
}

void fake_store_destroy(fake_store *s) {
    if (!s)
        return;
    json_decref(s->logs);
    json_decref(s->notes);
    json_decref(s->blobs);
    free(s);
}

size_t fake_store_count(const fake_store *s, const char *world, store_log log) {
    return json_array_size(log_of(s, world, log));
}

const char *fake_store_newest_blob(const fake_store *s) {
    const char *newest = "";
    const char *name;
    const json_t *bytes;
    TREE_FOR_EACH(s->blobs, name, bytes) {
        newest = files_number(name) > files_number(newest) ? name : newest;
    }
    return newest;
}

void fake_store_damage(fake_store *s, const char *blob_name) {
    byte_buffer bytes = {0};
    CHECK(get_blob(&s->base, blob_name, &bytes, &(fault){0}) && bytes.data);
    bytes.data[bytes.length / 2] ^= 4;
    json_object_set_new(s->blobs, blob_name, json_stringn_nocheck(bytes.data, bytes.length));
    byte_buffer_clear(&bytes);
}
