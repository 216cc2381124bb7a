// Fields and probes' readings in the formats that other programs read.
//
// Everything here writes to a stream, on any thread, and leaves a failure to write in the stream's
// error flag. A function that returns false could not encode.
#pragma once

#include <stdio.h>

#include "server/core/hub.h"

// Fields

#define MEDIA_NPY "application/octet-stream"
#define MEDIA_PNG "image/png"
#define MEDIA_VTK "application/xml"
#define MEDIA_CSV "text/csv"

typedef enum field_format_id {
    FORMAT_NPY,
    FORMAT_PNG,
    FORMAT_VTI,
    FORMAT_VTP,
    FORMAT_CSV,
    FORMAT_COUNT,
} field_format_id;

typedef struct field_format {
    const char *extension;
    bool (*write)(const field_values *read, FILE *out, fault *f);
    double least_value_bytes; // A file takes no less than this for each value.
    size_t
        max_served_sites; // The cells or particles that a server is willing to encode. Zero is any.
} field_format;

extern const field_format field_formats[FORMAT_COUNT];

// Fails, with the formats that there are, for any other extension.
const field_format *field_format_find(const char *extension, fault *f);

// `vti` for a field on cells, and `vtp` for one on particles.
const field_format *field_format_vtk(const field *which);
// Fails for the other of those two.
bool field_format_check(const field_format *format, const field *which, fault *f);

bool npy_write_field(const field_values *read, FILE *out, fault *f);
bool png_write_field(const field_values *read, FILE *out, fault *f);
bool vtk_write_image(const field_values *read, FILE *out, fault *f);
bool vtk_write_points(const field_values *read, FILE *out, fault *f);
bool csv_write_field(const field_values *read, FILE *out, fault *f);

// A .pvd file, which lists a series of VTK files by time. `file` needs no escaping in XML.
void vtk_begin_series(FILE *out);
void vtk_add_to_series(double time, const char *file, FILE *out);
void vtk_end_series(FILE *out);

// Probes

void csv_write_probe_names(const probe_table *table, FILE *out);
void csv_write_probe_rows(const probe_table *table, FILE *out);
// {"epoch", "tick": [...], "time": [...], "probes": {NAME: [...]}}
void probe_json_write(const probe_table *table, FILE *out);
