#include "server/core/history.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double *row_at(const probe_history *h, uint64_t tick) {
    CHECK(h->capacity > 0 && h->kept.readings);
    return h->kept.readings + tick % h->capacity * h->kept.probe_count;
}

static bool has_columns_of(const probe_history *h, const scene *s) {
    size_t column = 0;
    for (size_t i = 0; i < s->object_count; i++) {
        if (s->objects[i].type != OBJECT_PROBE)
            continue;
        if (column == h->kept.probe_count || strcmp(h->kept.names[column], s->objects[i].name) != 0)
            return false;
        column++;
    }
    return column == h->kept.probe_count;
}

static probe_table columns_of(const scene *s) {
    probe_table columns = {.names = allocate(s->object_count, sizeof *columns.names)};
    for (size_t i = 0; i < s->object_count; i++)
        if (s->objects[i].type == OBJECT_PROBE)
            memcpy(columns.names[columns.probe_count++], s->objects[i].name, SCENE_NAME_SIZE);
    return columns;
}

static probe_history make_empty(const probe_table *columns) {
    size_t count = columns->probe_count;
    bool is_narrow = count * HISTORY_MAX_TICKS <= HISTORY_MAX_READINGS;
    probe_history made = {.capacity = is_narrow ? HISTORY_MAX_TICKS : HISTORY_MAX_READINGS / count};
    made.kept.probe_count = count;
    made.kept.names = allocate(count, sizeof *made.kept.names);
    made.kept.readings = allocate(count * made.capacity, sizeof *made.kept.readings);
    memcpy(made.kept.names, columns->names, count * sizeof *made.kept.names);
    return made;
}

// Gives it the table's probes, with the readings of those that it had, up to the tick before
// `next`.
static void change_columns(probe_history *h, const probe_table *columns, uint64_t next) {
    probe_history made = make_empty(columns);
    const probe_table *old = &h->kept;
    made.kept.tick_count = old->tick_count < made.capacity ? old->tick_count : made.capacity;
    made.kept.first_tick = next - made.kept.tick_count;

    // Both lists of names are in order.
    size_t source = 0;
    for (size_t column = 0; column < made.kept.probe_count; column++) {
        const char *name = made.kept.names[column];
        while (source < old->probe_count && strcmp(old->names[source], name) < 0)
            source++;
        bool is_kept = source < old->probe_count && strcmp(old->names[source], name) == 0;
        for (uint64_t tick = made.kept.first_tick; tick < next; tick++)
            row_at(&made, tick)[column] = is_kept ? row_at(h, tick)[source] : NAN;
    }
    history_clear(h);
    *h = made;
}

// Returns the row of the tick after the last.
static double *add_row(probe_history *h) {
    double *row = row_at(h, h->kept.first_tick + h->kept.tick_count);
    if (h->kept.tick_count < h->capacity)
        h->kept.tick_count++;
    else
        h->kept.first_tick++;
    return row;
}

void history_record(probe_history *h, uint64_t tick, const scene *s, const watch *watches) {
    if (h->capacity == 0 || !has_columns_of(h, s)) {
        probe_table columns = columns_of(s);
        change_columns(h, &columns, tick);
        probe_table_clear(&columns);
    }
    CHECK(tick == h->kept.first_tick + h->kept.tick_count);
    double *reading = add_row(h);
    for (size_t i = 0; i < s->object_count; i++)
        if (s->objects[i].type == OBJECT_PROBE)
            *reading++ = watches[i].value;
}

void history_extend(probe_history *h, const probe_table *table) {
    uint64_t next = h->kept.first_tick + h->kept.tick_count;
    if (h->capacity == 0 || table->first_tick > next) {
        history_clear(h);
        next = table->first_tick;
    }
    change_columns(h, table, next);
    size_t width = table->probe_count;
    for (size_t row = next - table->first_tick; row < table->tick_count; row++)
        memcpy(add_row(h), table->readings + row * width, width * sizeof(double));
}

probe_table history_read(const probe_history *h, uint64_t from, uint64_t to) {
    const probe_table *kept = &h->kept;
    uint64_t kept_end = kept->first_tick + kept->tick_count;
    uint64_t first = from > kept->first_tick ? from : kept->first_tick;
    uint64_t end = to < kept_end ? to + 1 : kept_end;
    size_t width = kept->probe_count;

    probe_table copy = {
        .first_tick = first,
        .tick_count = end > first ? end - first : 0,
        .probe_count = width,
    };
    copy.names = allocate(width, sizeof *copy.names);
    copy.readings = allocate(width * copy.tick_count, sizeof *copy.readings);
    for (size_t column = 0; column < width; column++)
        memcpy(copy.names[column], kept->names[column], SCENE_NAME_SIZE);
    for (size_t row = 0; row < copy.tick_count; row++)
        memcpy(copy.readings + row * width, row_at(h, first + row), width * sizeof(double));
    return copy;
}

void history_clear(probe_history *h) {
    probe_table_clear(&h->kept);
    h->capacity = 0;
}

void probe_table_clear(probe_table *table) {
    free(table->names);
    free(table->readings);
    *table = (probe_table){0};
}
