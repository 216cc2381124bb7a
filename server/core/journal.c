#include "server/core/journal.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/wire.h"
#include "server/core/author.h"

static char *write_line(const caller *who, const command *c) {
    json_t *entry = json_copy((json_t *)c->message);
    json_object_del(entry, "id");
    json_object_del(entry, "key");
    if (who)
        json_object_set_new(entry, "by", author_write(who));
    byte_buffer line = {0};
    wire_write(WIRE_JSON, entry, &line);
    json_decref(entry);
    return reallocate(line.data, line.length + 1, 1);
}

// Takes the line.
static void add_record(journal *j, uint64_t tick, char *line) {
    if (j->count == j->capacity) {
        j->capacity = j->capacity ? 2 * j->capacity : 64;
        j->records = reallocate(j->records, j->capacity, sizeof *j->records);
    }
    j->records[j->count++] = (journal_record){++j->last_number, tick, line};
    j->bytes += strlen(line);
}

void journal_append(journal *j, uint64_t tick, const caller *who, const command *c) {
    add_record(j, tick, write_line(who, c));
}

void journal_append_line(journal *j, uint64_t tick, const char *line, size_t length) {
    add_record(j, tick, memcpy(allocate(length + 1, 1), line, length));
}

journal journal_copy(const journal *j, uint64_t from, uint64_t to) {
    journal copy = {0};
    for (size_t i = 0; i < j->count; i++) {
        const journal_record *record = &j->records[i];
        if (record->tick >= from && record->tick <= to)
            journal_append_line(&copy, record->tick, record->line, strlen(record->line));
    }
    return copy;
}

uint64_t journal_number_at(const journal *j, uint64_t tick) {
    size_t later = 0;
    while (later < j->count && j->records[j->count - 1 - later].tick > tick)
        later++;
    return j->last_number - later;
}

void journal_drop_through(journal *j, uint64_t tick) {
    size_t dropped = 0;
    for (; dropped < j->count && j->records[dropped].tick <= tick; dropped++) {
        j->bytes -= strlen(j->records[dropped].line);
        free(j->records[dropped].line);
    }
    j->count -= dropped;
    if (dropped > 0)
        memmove(j->records, j->records + dropped, j->count * sizeof *j->records);
}

void journal_clear(journal *j) {
    journal_drop_through(j, UINT64_MAX);
    free(j->records);
    *j = (journal){.last_number = j->last_number};
}

json_t *journal_read(const journal_record *record, caller *storage, const caller **who, fault *f) {
    json_t *entry = wire_read(WIRE_JSON, record->line, strlen(record->line), f);
    const json_t *author = tree_get(entry, "by");
    if (!entry || (author && !author_check(author, PATH_KEY(NULL, "by"), f))) {
        json_decref(entry);
        return NULL;
    }
    *who = author_read(author, storage);
    json_object_del(entry, "by");
    return entry;
}
