// Probes' readings as JSON, a list for each column.

#include <math.h>

#include "protocol/wire.h"
#include "server/export/export.h"

static json_t *list_readings(const probe_table *table, size_t column) {
    json_t *list = json_array();
    for (size_t row = 0; row < table->tick_count; row++) {
        double reading = table->readings[row * table->probe_count + column];
        json_array_append_new(list, isfinite(reading) ? json_real(reading) : json_null());
    }
    return list;
}

void probe_json_write(const probe_table *table, FILE *out) {
    json_t *ticks = json_array();
    json_t *times = json_array();
    for (size_t row = 0; row < table->tick_count; row++) {
        uint64_t tick = table->first_tick + row;
        json_array_append_new(ticks, json_integer((json_int_t)tick));
        json_array_append_new(times, json_real((double)tick / table->tick_rate));
    }
    json_t *probes = json_object();
    for (size_t column = 0; column < table->probe_count; column++)
        json_object_set_new(probes, table->names[column], list_readings(table, column));

    json_t *document = json_pack("{s:I, s:o, s:o, s:o}", "epoch", (json_int_t)table->epoch, "tick",
                                 ticks, "time", times, "probes", probes);
    byte_buffer text = {0};
    wire_write(WIRE_JSON, document, &text);
    fprintf(out, "%s\n", text.data);
    byte_buffer_clear(&text);
    json_decref(document);
}
