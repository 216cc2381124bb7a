#include "server/net/file_routes.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "server/export/export.h"
#include "server/net/downloads.h"

// Fields

typedef struct field_arguments {
    int64_t first;
} field_arguments;

const schema field_query = {
    .help = "How much of the field",
    .rows =
        (const schema_row[]){
            {"first", INTEGER(1, LARGEST_INTEGER), "Only so many particles, of the lowest ids",
             .absent = "all", .slot = SLOT(field_arguments, first)},
            {0},
        },
};

typedef struct field_download {
    download download;
    const field_format *format;
    field_arguments arguments;
    field_values read;
} field_download;

static bool check_size(const field_format *format, const field_values *read, fault *f) {
    const field *which = &read->field;
    size_t count = read->layout.count / (size_t)which->channels;
    return format->max_served_sites == 0 || count <= format->max_served_sites ||
           fail(f, STATUS_TOO_LARGE,
                "`%s` has %zu %s, and the limit for %s is %zu; ask for npy or %s", which->name,
                count, which->site == SITE_CELLS ? "cells" : "particles", format->extension,
                format->max_served_sites, field_format_vtk(which)->extension);
}

static bool write_field(download *d, FILE *out, fault *f) {
    field_download *job = (field_download *)d;
    bool is_written = field_format_check(job->format, &job->read.field, f) &&
                      check_size(job->format, &job->read, f) &&
                      job->format->write(&job->read, out, f);
    field_values_clear(&job->read);
    return is_written;
}

static void take_field(void *context, const field_values *read, const fault *f) {
    field_download *job = context;
    if (f) {
        download_fail(&job->download, f);
        return;
    }
    job->read = *read;
    byte_buffer_print(&job->download.headers,
                      "Sluice-Epoch: %" PRIu64 "\r\nSluice-Tick: %" PRIu64 "\r\n", read->epoch,
                      read->tick);
    download_encode(&job->download);
}

static void read_field(download *d) {
    const exchange *x = d->exchange;
    hub_read_field(x->service->hub, &x->visitor.caller, x->match.world, x->match.name,
                   (size_t)((field_download *)d)->arguments.first,
                   (field_responder){.respond = take_field, .context = d});
}

static const field_format *find_format(const char *file, fault *f) {
    const char *dot = strrchr(file, '.');
    return field_format_find(dot ? dot + 1 : "", f);
}

void refuse_field_format(exchange *x) {
    fault f;
    if (find_format(x->match.name, &f))
        route_fail_not_found(x->request.path, &f); // It has a format, but no field.
    exchange_fail(x, &f);
}

void get_field(exchange *x) {
    const field_format *format = find_format(x->match.route->pattern, &(fault){0});
    CHECK(format);
    field_arguments arguments = {0};
    fault f;
    if (!request_read_query(&x->request, &field_query, &arguments, &f)) {
        exchange_fail(x, &f);
        return;
    }
    field_download *job = allocate(1, sizeof *job);
    job->download = (download){
        .exchange = x,
        .read = read_field,
        .write = write_field,
        .content_type = x->match.route->content_type,
    };
    job->format = format;
    job->arguments = arguments;
    download_submit(&job->download);
}

// Probes

typedef enum table_format {
    TABLE_JSON,
    TABLE_CSV,
} table_format;

typedef struct probes_arguments {
    int64_t from;
    bool has_to;
    int64_t to;
    bool has_format;
    table_format format;
} probes_arguments;

const schema probes_query = {
    .help = "Which of the ticks that are kept, and in what format",
    .rows =
        (const schema_row[]){
            {"from", INTEGER(0, LARGEST_INTEGER), "The first tick", .absent = "the oldest kept",
             .slot = SLOT(probes_arguments, from)},
            {"to", INTEGER(0, LARGEST_INTEGER), "The last tick", .absent = "the latest",
             .slot = SLOT(probes_arguments, to), .given = SLOT(probes_arguments, has_to)},
            {"format", CHOICE(WORDS("json", "csv")), "The format of the answer",
             .absent = "CSV if `text/csv` is accepted, else JSON",
             .slot = SLOT(probes_arguments, format), .given = SLOT(probes_arguments, has_format)},
            {0},
        },
};

typedef struct probes_download {
    download download;
    probes_arguments arguments;
    probe_table table;
} probes_download;

static bool write_probes(download *d, FILE *out, fault *f) {
    (void)f;
    probes_download *job = (probes_download *)d;
    if (job->arguments.format == TABLE_CSV) {
        csv_write_probe_names(&job->table, out);
        csv_write_probe_rows(&job->table, out);
    } else {
        probe_json_write(&job->table, out);
    }
    probe_table_clear(&job->table);
    return true;
}

static void read_probes(download *d) {
    probes_download *job = (probes_download *)d;
    const exchange *x = d->exchange;
    fault f;
    if (!hub_read_probes(x->service->hub, &x->visitor.caller, x->match.world,
                         (uint64_t)job->arguments.from, (uint64_t)job->arguments.to, &job->table,
                         &f)) {
        download_fail(d, &f);
        return;
    }
    byte_buffer_print(&d->headers, "Sluice-Epoch: %" PRIu64 "\r\n", job->table.epoch);
    download_encode(d);
}

static bool read_probes_arguments(const http_request *request, probes_arguments *given, fault *f) {
    if (!request_read_query(request, &probes_query, given, f))
        return false;
    if (!given->has_to)
        given->to = INT64_MAX;
    if (!given->has_format && request->accept && strcasestr(request->accept, MEDIA_CSV))
        given->format = TABLE_CSV;
    return given->from <= given->to ||
           fail(f, STATUS_INVALID_ARGUMENT,
                "in the query: `from` (%" PRId64 ") must not be after `to` (%" PRId64 ")",
                given->from, given->to);
}

void get_probes(exchange *x) {
    probes_arguments arguments = {0};
    fault f;
    if (!read_probes_arguments(&x->request, &arguments, &f)) {
        exchange_fail(x, &f);
        return;
    }
    probes_download *job = allocate(1, sizeof *job);
    job->download = (download){
        .exchange = x,
        .read = read_probes,
        .write = write_probes,
        .content_type = arguments.format == TABLE_CSV ? MEDIA_CSV : "application/json",
    };
    job->arguments = arguments;
    download_submit(&job->download);
}
