// VTK's XML formats: a field as image data (.vti) or as points (.vtp), and a series of them (.pvd).
//
// A grid's values are cell data, so that every field spans its world exactly, however fine it is.
// Arrays are in base64 because VTK's raw encoding is not well-formed XML.

#include <string.h>

#include "protocol/text.h"
#include "server/export/cells.h"
#include "server/export/export.h"

#define XML_DECLARATION "<?xml version=\"1.0\"?>\n"

enum {
    BASE64_GROUPS = 1024 // Of three bytes, which become four digits.
};

typedef struct base64_stream {
    FILE *out;
    uint8_t bytes[3 * BASE64_GROUPS];
    size_t count;
} base64_stream;

static void base64_flush(base64_stream *s) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char text[4 * BASE64_GROUPS];
    size_t length = 0;
    size_t padding = (3 - s->count % 3) % 3;
    memset(s->bytes + s->count, 0, padding);
    for (size_t i = 0; i < s->count; i += 3) {
        int group = s->bytes[i] << 16 | s->bytes[i + 1] << 8 | s->bytes[i + 2];
        for (int shift = 18; shift >= 0; shift -= 6)
            text[length++] = digits[group >> shift & 63];
    }
    memset(text + length - padding, '=', padding);
    fwrite(text, 1, length, s->out);
    s->count = 0;
}

static void base64_add(base64_stream *s, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        s->bytes[s->count++] = ((const uint8_t *)bytes)[i];
        if (s->count == sizeof s->bytes)
            base64_flush(s);
    }
}

// An array's size in bytes comes first.
static void begin_array(base64_stream *s, const char *type, const char *name, size_t components,
                        size_t count) {
    fprintf(s->out,
            "        <DataArray type=\"%s\" Name=\"%s\" NumberOfComponents=\"%zu\" "
            "format=\"binary\">\n",
            type, name, components);
    uint64_t size = count * components * 4;
    base64_add(s, &size, sizeof size);
}

static void end_array(base64_stream *s) {
    base64_flush(s);
    fputs("\n        </DataArray>\n", s->out);
}

// Components beyond the channels are zero.
static void write_floats(const char *name, const float *values, size_t count, size_t channels,
                         size_t components, FILE *out) {
    const float zeros[3] = {0};
    base64_stream stream = {.out = out};
    begin_array(&stream, "Float32", name, components, count);
    for (size_t i = 0; i < count; i++) {
        base64_add(&stream, values + i * channels, channels * sizeof(float));
        base64_add(&stream, zeros, (components - channels) * sizeof(float));
    }
    end_array(&stream);
}

static void write_sequence(const char *name, int32_t first, size_t count, FILE *out) {
    base64_stream stream = {.out = out};
    begin_array(&stream, "Int32", name, 1, count);
    for (size_t i = 0; i < count; i++)
        base64_add(&stream, &(int32_t){first + (int32_t)i}, sizeof(int32_t));
    end_array(&stream);
}

static void write_field(const field_values *read, const char *element, FILE *out) {
    const char *name = read->field.name;
    bool is_vector = read->field.look == LOOK_VECTOR;
    size_t channels = (size_t)read->field.channels;
    fprintf(out, "      <%s %s=\"%s\">\n", element, is_vector ? "Vectors" : "Scalars", name);
    write_floats(name, read->values, read->layout.count / channels, channels,
                 is_vector ? 3 : channels, out);
    fprintf(out, "      </%s>\n", element);
}

static void begin_file(const char *type, FILE *out) {
    fprintf(out,
            XML_DECLARATION "<VTKFile type=\"%s\" version=\"1.0\" "
                            "byte_order=\"LittleEndian\" header_type=\"UInt64\">\n",
            type);
}

static void write_time(double time, FILE *out) {
    fprintf(out,
            "    <FieldData>\n"
            "      <DataArray type=\"Float64\" Name=\"TimeValue\" NumberOfTuples=\"1\" "
            "format=\"ascii\">%s</DataArray>\n"
            "    </FieldData>\n",
            text_number(time).text);
}

static void end_file(const char *type, FILE *out) {
    fprintf(out, "    </Piece>\n  </%s>\n</VTKFile>\n", type);
}

bool vtk_write_image(const field_values *read, FILE *out, fault *f) {
    (void)f;
    cells grid = cells_of(read);
    char extent[64];
    snprintf(extent, sizeof extent, "0 %zu 0 %zu 0 0", grid.columns, grid.rows);

    begin_file("ImageData", out);
    fprintf(out, "  <ImageData WholeExtent=\"%s\" Origin=\"0 0 0\" Spacing=\"%s %s 1\">\n", extent,
            text_number(grid.width).text, text_number(grid.height).text);
    write_time(read->time, out);
    fprintf(out, "    <Piece Extent=\"%s\">\n", extent);
    write_field(read, "CellData", out);
    end_file("ImageData", out);
    return true;
}

// Each point is a vertex cell too, since ParaView draws only cells.
bool vtk_write_points(const field_values *read, FILE *out, fault *f) {
    (void)f;
    size_t count = read->layout.lengths[0];
    begin_file("PolyData", out);
    fputs("  <PolyData>\n", out);
    write_time(read->time, out);
    fprintf(out, "    <Piece NumberOfPoints=\"%zu\" NumberOfVerts=\"%zu\">\n", count, count);
    write_field(read, "PointData", out);
    fputs("      <Points>\n", out);
    write_floats("Points", particle_positions(read), count, (size_t)read->dimensions, 3, out);
    fputs("      </Points>\n      <Verts>\n", out);
    write_sequence("connectivity", 0, count, out);
    write_sequence("offsets", 1, count, out);
    fputs("      </Verts>\n", out);
    end_file("PolyData", out);
    return true;
}

void vtk_begin_series(FILE *out) {
    fputs(XML_DECLARATION "<VTKFile type=\"Collection\" version=\"1.0\">\n  <Collection>\n", out);
}

void vtk_add_to_series(double time, const char *file, FILE *out) {
    fprintf(out, "    <DataSet timestep=\"%s\" part=\"0\" file=\"%s\"/>\n", text_number(time).text,
            file);
}

void vtk_end_series(FILE *out) {
    fputs("  </Collection>\n</VTKFile>\n", out);
}
