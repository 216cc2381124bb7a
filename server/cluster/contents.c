#include "server/cluster/contents.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Little-endian. The note's name and the record's bytes follow.
typedef struct write_header {
    uint8_t action;
    uint8_t log;
    uint16_t name_size;
    uint32_t size;
    uint64_t number;
    uint64_t tick;
} write_header;

_Static_assert(sizeof(write_header) == 24 && STORE_TRIM == 1 && STORE_NOTE == 2 &&
                   STORE_ERASE == 3 && LOG_EVENTS == 1 && LOG_KEYS == 2 && LOG_PROBES == 3 &&
                   LOG_ORIGINS == 4 && STORE_LOG_COUNT <= LOG_UNEXPORTED,
               "stored writes must stay readable");

size_t contents_find(const kept_log *log, uint64_t after) {
    size_t low = 0;
    for (size_t high = log->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (log->records[middle].number > after)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

const char *contents_note(const contents *c, const char *name) {
    return json_string_value(json_object_get(c->notes, name));
}

static void drop(contents *c, kept_log *log, size_t from, size_t to) {
    if (from == to)
        return;
    for (size_t i = from; i < to; i++) {
        c->log_bytes -= sizeof(write_header) + log->records[i].size;
        free((void *)log->records[i].bytes);
    }
    memmove(log->records + from, log->records + to, (log->count - to) * sizeof *log->records);
    log->count -= to - from;
}

// It takes the place of one with the same number.
static void insert(contents *c, kept_log *log, store_record record) {
    size_t place = contents_find(log, record.number);
    if (place > 0 && log->records[place - 1].number == record.number) {
        place--;
        drop(c, log, place, place + 1);
    }
    if (log->count == log->capacity) {
        log->capacity = log->capacity ? 2 * log->capacity : 16;
        log->records = reallocate(log->records, log->capacity, sizeof *log->records);
    }
    store_record *slot = log->records + place;
    memmove(slot + 1, slot, (log->count++ - place) * sizeof *slot);
    *slot = record;
    slot->bytes = memcpy(allocate(record.size + 1, 1), record.bytes, record.size);
    c->log_bytes += sizeof(write_header) + record.size;
}

void contents_clear(contents *c) {
    for (size_t i = 0; i < COUNT_OF(c->logs); i++) {
        drop(c, &c->logs[i], 0, c->logs[i].count);
        free(c->logs[i].records);
    }
    json_decref(c->notes);
    *c = (contents){0};
}

static void encode(store_action action, store_log log, const char *name, const store_record *record,
                   byte_buffer *writes) {
    write_header header = {
        action, log, (uint16_t)strlen(name), (uint32_t)record->size, record->number, record->tick};
    byte_buffer_append(writes, &header, sizeof header);
    byte_buffer_append(writes, name, header.name_size);
    byte_buffer_append(writes, record->bytes, record->size);
}

void contents_encode(const store_write *w, byte_buffer *writes) {
    encode(w->action, w->log, w->name, &w->record, writes);
}

void contents_encode_all(const contents *c, byte_buffer *writes) {
    for (size_t log = 0; log < COUNT_OF(c->logs); log++)
        for (size_t i = 0; i < c->logs[log].count; i++)
            encode(STORE_APPEND, (store_log)log, "", &c->logs[log].records[i], writes);
    const char *name;
    json_t *text;
    json_object_foreach(c->notes, name, text) {
        store_record note = {.bytes = json_string_value(text), .size = json_string_length(text)};
        encode(STORE_NOTE, LOG_JOURNAL, name, &note, writes);
    }
}

static bool apply(contents *c, const write_header *header, const char *name) {
    kept_log *log = &c->logs[header->log];
    const char *bytes = name + header->name_size;
    switch (header->action) {
    case STORE_APPEND:
        insert(c, log, (store_record){header->number, header->tick, bytes, header->size});
        return true;
    case STORE_TRIM:
        drop(c, log, 0, contents_find(log, header->number));
        return true;
    case STORE_NOTE:
        c->notes = c->notes ? c->notes : json_object();
        return json_object_setn_new_nocheck(c->notes, name, header->name_size,
                                            json_stringn_nocheck(bytes, header->size)) == 0;
    case STORE_ERASE:
        json_object_deln(c->notes, name, header->name_size);
        return true;
    }
    return false;
}

bool contents_apply(contents *c, const char *writes, size_t size) {
    write_header header;
    while (size >= sizeof header) {
        memcpy(&header, writes, sizeof header);
        size_t whole = sizeof header + header.name_size + header.size;
        if (whole > size || header.log >= COUNT_OF(c->logs) ||
            !apply(c, &header, writes + sizeof header))
            return false;
        writes += whole;
        size -= whole;
    }
    return size == 0;
}
