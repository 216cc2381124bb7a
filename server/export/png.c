// A field as a picture: a pixel for each cell or a disc for each particle, with the top of the
// world first.

#include <math.h>
#include <spng.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"
#include "server/export/colours.h"
#include "server/export/discs.h"
#include "server/export/export.h"

enum {
    COMPRESSION_LEVEL = 3, // Higher ones take several times as long over a noisy field.
    ASPECT_PRECISION = 10000,
    EMPTY_GREY = 128, // Where there is no particle. The maps reach both black and white.
};

// The caller finds a failure in the stream, with its cause.
static int write_bytes(spng_ctx *png, void *out, void *bytes, size_t count) {
    (void)png;
    fwrite(bytes, 1, count, out);
    return 0;
}

static int set_header(spng_ctx *png, cells grid) {
    struct spng_ihdr header = {
        .width = (uint32_t)grid.columns,
        .height = (uint32_t)grid.rows,
        .bit_depth = 8,
        .color_type = SPNG_COLOR_TYPE_TRUECOLOR,
    };
    // Without a unit, the pixels' densities say only what shape they have.
    double longer = fmax(grid.width, grid.height);
    struct spng_phys densities = {
        .ppu_x = (uint32_t)fmax(1, round(ASPECT_PRECISION * grid.height / longer)),
        .ppu_y = (uint32_t)fmax(1, round(ASPECT_PRECISION * grid.width / longer)),
    };
    int error = spng_set_ihdr(png, &header);
    if (!error && densities.ppu_x != densities.ppu_y)
        error = spng_set_phys(png, &densities);
    return error;
}

static int write_rows(spng_ctx *png, const field_values *read, cells grid, colour_range range) {
    uint32_t *shown = read->field.site == SITE_CELLS ? NULL : discs_draw(read, grid);
    size_t channels = (size_t)read->field.channels;
    uint8_t *pixels = allocate(grid.columns, 3);
    int error = spng_encode_image(png, NULL, 0, SPNG_FMT_PNG,
                                  SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
    for (size_t row = grid.rows; !error && row-- > 0;) {
        for (size_t x = 0; x < grid.columns; x++) {
            size_t site = shown ? shown[row * grid.columns + x] : row * grid.columns + x;
            if (site == NO_PARTICLE)
                memset(pixels + 3 * x, EMPTY_GREY, 3);
            else
                colours_paint(&read->field, range, read->values + site * channels, pixels + 3 * x);
        }
        error = spng_encode_row(png, pixels, 3 * grid.columns);
    }
    free(pixels);
    free(shown);
    return error == SPNG_EOI ? 0 : error;
}

static int encode(spng_ctx *png, const field_values *read, FILE *out) {
    const field *which = &read->field;
    cells grid = which->site == SITE_CELLS ? cells_of(read) : discs_find_pixels(read);
    colour_range range = colours_find_range(read);
    short_text span;
    snprintf(span.text, sizeof span.text, "%.9g %.9g", range.low, range.high);
    short_text time = text_number(read->time);
    // libspng keeps these pointers until it has written them.
    struct spng_text notes[] = {
        {.keyword = "Title", .text = (char *)which->name},
        {.keyword = "Time", .text = time.text},
        {.keyword = "Range", .text = span.text},
        {.keyword = "Unit", .text = (char *)(which->unit[0] ? which->unit : "1")},
    };
    for (size_t i = 0; i < COUNT_OF(notes); i++) {
        notes[i].type = SPNG_TEXT;
        notes[i].length = strlen(notes[i].text);
    }

    int error = spng_set_png_stream(png, write_bytes, out);
    error = error ? error : spng_set_option(png, SPNG_IMG_COMPRESSION_LEVEL, COMPRESSION_LEVEL);
    error = error ? error : set_header(png, grid);
    error = error || which->is_flow_map ? error : spng_set_srgb(png, 0);
    error = error ? error : spng_set_text(png, notes, COUNT_OF(notes));
    return error ? error : write_rows(png, read, grid, range);
}

bool png_write_field(const field_values *read, FILE *out, fault *f) {
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    int error = png ? encode(png, read, out) : SPNG_EMEM;
    spng_ctx_free(png);
    return !error || fail(f, STATUS_INTERNAL, "cannot make a PNG of `%s`: %s", read->field.name,
                          spng_strerror(error));
}
