#include <string.h>

#include "protocol/text.h"
#include "server/export/export.h"

const field_format field_formats[FORMAT_COUNT] = {
    [FORMAT_NPY] = {"npy", npy_write_field, .least_value_bytes = 4},
    [FORMAT_PNG] = {"png", png_write_field, .least_value_bytes = 0},
    [FORMAT_VTI] = {"vti", vtk_write_image, .least_value_bytes = 4 * 4 / 3.0},
    [FORMAT_VTP] = {"vtp", vtk_write_points, .least_value_bytes = 4 * 4 / 3.0},
    [FORMAT_CSV] = {"csv", csv_write_field, .least_value_bytes = 2, .max_served_sites = 1 << 20},
};

const field_format *field_format_find(const char *extension, fault *f) {
    for (size_t i = 0; i < FORMAT_COUNT; i++)
        if (strcmp(extension, field_formats[i].extension) == 0)
            return &field_formats[i];
    fail(f, STATUS_INVALID_ARGUMENT, "a field's format is npy, png, vti, vtp or csv, not %s",
         text_quote(extension).text);
    return NULL;
}

const field_format *field_format_vtk(const field *which) {
    return &field_formats[which->site == SITE_CELLS ? FORMAT_VTI : FORMAT_VTP];
}

bool field_format_check(const field_format *format, const field *which, fault *f) {
    if (format == &field_formats[FORMAT_VTP] && which->site == SITE_CELLS)
        return fail(f, STATUS_INVALID_ARGUMENT, "vtp is for particles; a field on a grid is vti");
    if (format == &field_formats[FORMAT_VTI] && which->site != SITE_CELLS)
        return fail(f, STATUS_INVALID_ARGUMENT, "vti is for grids; a field on particles is vtp");
    return true;
}
