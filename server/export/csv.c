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
static void write_channels(const field_values *read, size_t site, FILE *out) {
    size_t channels = (size_t)read->field.channels;
    for (size_t c = 0; c < channels; c++)
        fprintf(out, ",%.9g", read->values[site * channels + c]);
    fputc('\n', out);
}

static void write_cells(const field_values *read, FILE *out) {
    cells grid = cells_of(read);
    for (size_t row = 0; row < grid.rows && !ferror(out); row++) {
        char y[32];
        snprintf(y, sizeof y, "%.9g", ((double)row + 0.5) * grid.height);
        for (size_t column = 0; column < grid.columns; column++) {
            fprintf(out, "%.9g,%s", ((double)column + 0.5) * grid.width, y);
            write_channels(read, row * grid.columns + column, out);
        }
    }
}

static void write_particles(const field_values *read, FILE *out) {
    const float *coordinate = particle_positions(read);
    for (size_t i = 0; i < read->layout.lengths[0] && !ferror(out); i++) {
        for (int axis = 0; axis < read->dimensions; axis++)
            fprintf(out, "%s%.9g", axis == 0 ? "" : ",", *coordinate++);
        write_channels(read, i, out);
    }
}

bool csv_write_field(const field_values *read, FILE *out, fault *f) {
    (void)f;
    fputs(read->dimensions == 3 ? "x,y,z" : "x,y", out);
    write_channel_names(&read->field, out);
    fputc('\n', out);
    if (read->field.site == SITE_CELLS)
        write_cells(read, out);
    else
        write_particles(read, out);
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
