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

void journal_append(journal *j, uint64_t tick, const caller *who, const command *c) {
    if (j->count == j->capacity) {
        j->capacity = j->capacity ? 2 * j->capacity : 64;
        j->records = reallocate(j->records, j->capacity, sizeof *j->records);
    }
    char *line = write_line(who, c);
    j->records[j->count++] = (journal_record){++j->last_number, tick, line};
    j->bytes += strlen(line);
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

json_t *journal_read(const journal_record *record, caller *storage, const caller **who) {
    fault f;
    json_t *entry = wire_read(WIRE_JSON, record->line, strlen(record->line), &f);
    CHECK(entry);
    *who = author_read(tree_get(entry, "by"), storage);
    json_object_del(entry, "by");
    return entry;
}
