// VTK's XML formats: a field as image data (.vti), and a series of them (.pvd).
//
// The values are cell data, so that every field spans its world exactly, however fine it is. They
// are in base64 because VTK's raw encoding is not well-formed XML.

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

// The array's size in bytes comes first. Components beyond the field's channels are zero.
static void write_values(const field_values *read, size_t components, FILE *out) {
    size_t channels = (size_t)read->field->channels;
    uint64_t size = read->layout.count / channels * components * sizeof(float);
    const float zeros[3] = {0};
    base64_stream stream = {.out = out};
    base64_add(&stream, &size, sizeof size);
    for (size_t i = 0; i < read->layout.count; i += channels) {
        base64_add(&stream, read->values + i, channels * sizeof(float));
        base64_add(&stream, zeros, (components - channels) * sizeof(float));
    }
    base64_flush(&stream);
}

bool vtk_write_field(const field_values *read, FILE *out, fault *f) {
    (void)f;
    const char *name = read->field->name;
    bool is_vector = read->field->look == LOOK_VECTOR;
    int components = is_vector ? 3 : read->field->channels;
    cells grid = cells_of(read);
    char extent[64];
    snprintf(extent, sizeof extent, "0 %zu 0 %zu 0 0", grid.columns, grid.rows);

    fprintf(out,
            XML_DECLARATION "<VTKFile type=\"ImageData\" version=\"1.0\" "
                            "byte_order=\"LittleEndian\" header_type=\"UInt64\">\n"
                            "  <ImageData WholeExtent=\"%s\" Origin=\"0 0 0\" "
                            "Spacing=\"%s %s 1\">\n",
            extent, text_number(grid.width).text, text_number(grid.height).text);
    fprintf(out,
            "    <FieldData>\n"
            "      <DataArray type=\"Float64\" Name=\"TimeValue\" NumberOfTuples=\"1\" "
            "format=\"ascii\">%s</DataArray>\n"
            "    </FieldData>\n",
            text_number(read->time).text);
    fprintf(out,
            "    <Piece Extent=\"%s\">\n"
            "      <CellData %s=\"%s\">\n"
            "        <DataArray type=\"Float32\" Name=\"%s\" NumberOfComponents=\"%d\" "
            "format=\"binary\">\n",
            extent, is_vector ? "Vectors" : "Scalars", name, name, components);
    write_values(read, (size_t)components, out);
    fputs("\n"
          "        </DataArray>\n"
          "      </CellData>\n"
          "    </Piece>\n"
          "  </ImageData>\n"
          "</VTKFile>\n",
          out);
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
