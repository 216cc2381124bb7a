// Tables as comma-separated values. No cell can hold a comma or a quote, so none is quoted.

#include <inttypes.h>
#include <math.h>

#include "protocol/text.h"
#include "server/export/cells.h"
#include "server/export/export.h"

static void write_channel_names(const field *which, FILE *out) {
    const char *letters = which->look == LOOK_COLOUR ? "rgb" : "xyz";
    if (which->channels == 1)
        fprintf(out, ",%s", which->name);
    else
        for (int c = 0; c < which->channels; c++)
            fprintf(out, ",%s.%c", which->name, letters[c]);
}

// Nine digits identify any float.
bool csv_write_field(const field_values *read, FILE *out, fault *f) {
    (void)f;
    fputs("x,y", out);
    write_channel_names(read->field, out);
    fputc('\n', out);

    cells grid = cells_of(read);
    const float *value = read->values;
    for (size_t row = 0; row < grid.rows && !ferror(out); row++) {
        char y[32];
        snprintf(y, sizeof y, "%.9g", ((double)row + 0.5) * grid.height);
        for (size_t column = 0; column < grid.columns; column++) {
            fprintf(out, "%.9g,%s", ((double)column + 0.5) * grid.width, y);
            for (int c = 0; c < read->field->channels; c++)
                fprintf(out, ",%.9g", *value++);
            fputc('\n', out);
        }
    }
    return true;
}

void csv_write_probe_names(const probe_table *table, FILE *out) {
    fputs("tick,time", out);
    // A spreadsheet would take `-A1` for a formula. Names have none of its other marks.
    for (size_t i = 0; i < table->probe_count; i++)
        fprintf(out, ",%s%s", table->names[i][0] == '-' ? "'" : "", table->names[i]);
    fputc('\n', out);
}

void csv_write_probe_rows(const probe_table *table, FILE *out) {
    const double *reading = table->readings;
    for (size_t row = 0; row < table->tick_count; row++) {
        uint64_t tick = table->first_tick + row;
        fprintf(out, "%" PRIu64 ",%s", tick, text_number((double)tick / table->tick_rate).text);
        for (size_t i = 0; i < table->probe_count; i++, reading++)
            fprintf(out, ",%s", isfinite(*reading) ? text_number(*reading).text : "");
        fputc('\n', out);
    }
}
