#include "server/export/discs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    PIXELS_PER_SPACING = 8,
    LEAST_SIDE = 512, // These bound the longer side.
    LONGEST_SIDE = 2048,
};

// In spacings, or in pixels if they are larger. Just over half the diagonal of a square, so that
// liquid at rest has no gaps.
static const double disc_radius = 0.72;

cells discs_find_pixels(const field_values *read) {
    double longer = fmax(read->size[0], read->size[1]);
    double along =
        fmin(fmax(PIXELS_PER_SPACING * longer / read->spacing, LEAST_SIDE), LONGEST_SIDE);
    double columns = fmax(1, round(along * read->size[0] / longer));
    double rows = fmax(1, round(along * read->size[1] / longer));
    return (cells){(size_t)columns, (size_t)rows, read->size[0] / columns, read->size[1] / rows};
}

typedef struct pixel_span {
    size_t first;
    size_t end;
} pixel_span;

// Those whose centres are within reach. NaN gives none.
static pixel_span find_span(double center, double reach, double pixel_size, size_t count) {
    double first = fmin(fmax(ceil((center - reach) / pixel_size - 0.5), 0), (double)count);
    double end = fmin(fmax(floor((center + reach) / pixel_size + 0.5), 0), (double)count);
    return (pixel_span){(size_t)first, (size_t)end};
}

// Each is a ball, and a pixel shows the one whose surface is nearest to the viewer.
uint32_t *discs_draw(const field_values *read, cells pixels) {
    size_t pixel_count = pixels.columns * pixels.rows;
    uint32_t *shown = reallocate(NULL, pixel_count, sizeof *shown);
    memset(shown, 0xff, pixel_count * sizeof *shown);
    double *nearness = allocate(pixel_count, sizeof *nearness);
    double radius = disc_radius * fmax(read->spacing, fmax(pixels.width, pixels.height));

    for (uint32_t i = 0; i < read->layout.lengths[0]; i++) {
        const float *at = particle_positions(read) + (size_t)i * (size_t)read->dimensions;
        double z = read->dimensions == 3 ? at[2] : 0;
        pixel_span columns = find_span(at[0], radius, pixels.width, pixels.columns);
        pixel_span rows = find_span(at[1], radius, pixels.height, pixels.rows);
        for (size_t row = rows.first; row < rows.end; row++) {
            double dy = ((double)row + 0.5) * pixels.height - at[1];
            for (size_t column = columns.first; column < columns.end; column++) {
                double dx = ((double)column + 0.5) * pixels.width - at[0];
                double bulge_squared = radius * radius - dx * dx - dy * dy;
                if (bulge_squared < 0)
                    continue;
                size_t pixel = row * pixels.columns + column;
                double surface = z + sqrt(bulge_squared);
                if (shown[pixel] == NO_PARTICLE || surface > nearness[pixel]) {
                    shown[pixel] = i;
                    nearness[pixel] = surface;
                }
            }
        }
    }
    free(nearness);
    return shown;
}
