// A file is read twice, for its vertices and then for its faces, since a face may come first.
#include "sim/scene/obj.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/document.h"
#include "protocol/text.h"
#include "sim/scene/asset.h"
#include "sim/scene/triangulation.h"

#define SPACES " \t\f\v\x1a" // The last ends a file from DOS.
#define LINE_ENDS "\r\n"

enum {
    MAX_CORNER_TESTS = 50000000 // For all the concave faces of a file.
};

static const double largest_coordinate = 1e12;

// Statements that do not bear on the shape.
static const char *const ignored[] = {
    "vt",     "vn",     "vp",       "vc",       "o",          "g",         "s",
    "usemtl", "mtllib", "l",        "p",        "mg",         "usemap",    "maplib",
    "lod",    "bevel",  "c_interp", "d_interp", "shadow_obj", "trace_obj", NULL,
};

typedef struct reader {
    const char *next;
    size_t line;
    char word[128]; // The last that was taken, cut short if need be.
    bool is_cut;
    size_t vertices_passed;
    size_t triangle_room;
    size_t triangle_capacity;
    int64_t corner_tests_left;
    obj_geometry *out;
    fault *fault;
} reader;

#define REFUSE(r, format, ...)                                                                     \
    fail((r)->fault, STATUS_INVALID_ARGUMENT, "line %zu of the OBJ: " format, (r)->line,           \
         __VA_ARGS__)

// Words

static void pass_line(reader *r) {
    r->next += strcspn(r->next, LINE_ENDS);
    r->next += r->next[0] == '\r' && r->next[1] == '\n' ? 2 : r->next[0] != '\0';
    r->line++;
}

static bool is_continuation(const char *text) {
    return *text == '\\' && strchr(LINE_ENDS, text[1 + strspn(text + 1, SPACES)]);
}

// False at the end of a statement.
static bool take_word(reader *r) {
    for (r->next += strspn(r->next, SPACES); is_continuation(r->next);
         r->next += strspn(r->next, SPACES))
        pass_line(r);
    size_t length = strcspn(r->next, SPACES LINE_ENDS "#");
    if (length > 0 && is_continuation(r->next + length - 1))
        length--;
    r->is_cut = length >= sizeof r->word;
    size_t kept = r->is_cut ? sizeof r->word - 1 : length;
    memcpy(r->word, r->next, kept);
    r->word[kept] = '\0';
    r->next += length;
    return length > 0;
}

static bool is_word(const reader *r, const char *word) {
    return strcmp(r->word, word) == 0;
}

// Room doubles whenever a count reaches a power of two.
static void *grow(void *items, size_t count, size_t size) {
    return (count & (count - 1)) == 0 ? reallocate(items, count ? 2 * count : 1, size) : items;
}

// Vertices

// A weight or a colour may follow the three coordinates.
static bool read_vertex(reader *r) {
    obj_geometry *out = r->out;
    out->vertices = grow(out->vertices, out->vertex_count, sizeof *out->vertices);
    int count = 0;
    for (; take_word(r); count++) {
        double number;
        if (r->is_cut || !text_to_number(r->word, &number) || fabs(number) > largest_coordinate)
            return REFUSE(r, "%s is not a number within ±%g%s", text_quote(r->word).text,
                          largest_coordinate,
                          text_has_decimal_comma(r->word) ? "; " DECIMAL_COMMA_HINT : "");
        if (count < 3)
            out->vertices[out->vertex_count][count] = (float)number + 0.0F;
    }
    out->vertex_count++;
    return count >= 3 || REFUSE(r, "a vertex needs x, y and z, and this has %d numbers", count);
}

static bool check_ignored(const reader *r) {
    for (const char *const *word = ignored; *word; word++) {
        if (is_word(r, *word))
            return true;
    }
    if (is_word(r, "cstype") || is_word(r, "surf") || is_word(r, "curv"))
        return REFUSE(r, "%s is for curved surfaces; export the model as polygons",
                      text_quote(r->word).text);
    return REFUSE(r, "a line cannot start with %s; is this an OBJ file?", text_quote(r->word).text);
}

static bool read_for_vertices(reader *r) {
    return is_word(r, "v") ? read_vertex(r) : is_word(r, "f") || check_ignored(r);
}

// Faces

// It is `v`, `v/vt`, `v//vn` or `v/vt/vn`. A negative `v` counts back from the last vertex so far.
static bool read_corner(const reader *r, uint32_t *corner) {
    char *end;
    long long number = strtoll(r->word, &end, 10);
    if (r->is_cut || end == r->word || (*end != '\0' && *end != '/') ||
        end[strspn(end, "/+-0123456789")] != '\0')
        return REFUSE(r, "%s is not the number of a vertex", text_quote(r->word).text);
    if (number == 0)
        return REFUSE(r, "%s names vertex 0, but they count from 1", text_quote(r->word).text);
    long long count = (long long)(number < 0 ? r->vertices_passed : r->out->vertex_count);
    if (number > count || number < -count)
        return REFUSE(r, "there is no vertex %lld; the file has %lld%s", number, count,
                      number < 0 ? " so far" : "");
    *corner = (uint32_t)(number < 0 ? count + number : number - 1);
    return true;
}

static bool add_face(reader *r, const uint32_t *corners, int count) {
    obj_geometry *out = r->out;
    size_t total = out->triangle_count + (size_t)count - 2;
    if (total > r->triangle_room)
        return fail(r->fault, STATUS_TOO_LARGE,
                    "a scene's meshes hold at most %d triangles in all; simplify the model",
                    ALBUM_MAX_TRIANGLES);
    if (total > r->triangle_capacity) {
        r->triangle_capacity = 2 * total;
        out->triangles = reallocate(out->triangles, r->triangle_capacity, sizeof *out->triangles);
    }
    if (!triangulate((const float(*)[3])out->vertices, corners, count,
                     &out->triangles[out->triangle_count], &r->corner_tests_left))
        return REFUSE(r,
                      "with this one of %d corners, the concave faces are too intricate; export "
                      "the model as triangles",
                      count);
    out->triangle_count = total;
    return true;
}

static bool read_face(reader *r) {
    uint32_t corners[FACE_MAX_CORNERS];
    int count = 0;
    for (; take_word(r); count++) {
        if (count == FACE_MAX_CORNERS)
            return REFUSE(r, "a face has at most %d corners", FACE_MAX_CORNERS);
        if (!read_corner(r, &corners[count]))
            return false;
    }
    return count >= 3 ? add_face(r, corners, count)
                      : REFUSE(r, "a face needs at least 3 corners, and this has %d", count);
}

static bool read_for_faces(reader *r) {
    r->vertices_passed += is_word(r, "v");
    return !is_word(r, "f") || read_face(r);
}

// The file

static bool read_statements(reader r, bool (*read_statement)(reader *r)) {
    for (; *r.next; pass_line(&r)) {
        if (take_word(&r) && !read_statement(&r))
            return false;
        while (take_word(&r))
            continue;
    }
    return true;
}

bool obj_read(const void *bytes, size_t length, size_t triangle_room, obj_geometry *out, fault *f) {
    // Names and comments are often in a local code page, so text that is not UTF-8 is read too.
    byte_buffer text = {0};
    document_decode(&(document_source){"", bytes, length}, &text, &(fault){0});
    reader start = {
        .next = text.data,
        .line = 1,
        .triangle_room = triangle_room,
        .corner_tests_left = MAX_CORNER_TESTS,
        .out = out,
        .fault = f,
    };
    bool is_read =
        strlen(text.data) == text.length
            ? read_statements(start, read_for_vertices) && read_statements(start, read_for_faces)
            : fail(f, STATUS_INVALID_ARGUMENT,
                   "it is not text; export the model as a Wavefront OBJ file");
    byte_buffer_clear(&text);
    return is_read;
}
