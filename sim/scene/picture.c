#include "sim/scene/picture.h"

#include <math.h>
#include <spng.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <xxhash.h>

enum {
    FULL = UINT16_MAX,
    LINEAR_ONE = 1 << 24, // Linear light in fixed point.
    MAX_METADATA_BYTES = 16 << 20,
};

// sRGB, with straight alpha. A clear one is all zero.
typedef struct pixel {
    uint16_t colour[3];
    uint16_t alpha;
} pixel;

struct picture {
    atomic_size_t holders;
    int64_t width;
    int64_t height;
    uint64_t digest;
    uint64_t mask_digest;
    picture_measures measures;
    pixel pixels[]; // From the top row down.
};

static bool is_inside(pixel of) {
    // Rec. 709's weights, in ten thousandths.
    uint32_t luma = 2126U * of.colour[0] + 7152U * of.colour[1] + 722U * of.colour[2];
    return luma > 5000U * FULL && of.alpha > FULL / 2;
}

static int64_t common_divisor(int64_t a, int64_t b) {
    return b == 0 ? a : common_divisor(b, a % b);
}

// Of the mask at its smallest: one value for each of the largest blocks that it is made of.
static uint64_t digest_mask(const picture *p) {
    int64_t block_width = p->width;
    int64_t block_height = p->height;
    for (int64_t y = 0; y < p->height && block_width * block_height > 1; y++) {
        const pixel *line = &p->pixels[y * p->width];
        for (int64_t x = 0; x < p->width; x++) {
            if (x > 0 && is_inside(line[x]) != is_inside(line[x - 1]))
                block_width = common_divisor(x, block_width);
            if (y > 0 && is_inside(line[x]) != is_inside(line[x - p->width]))
                block_height = common_divisor(y, block_height);
        }
    }
    CHECK(block_width > 0 && block_height > 0);
    size_t columns = p->width / block_width;
    bool *blocks = allocate(columns, sizeof *blocks);
    uint64_t digest = 0;
    for (int64_t y = 0; y < p->height; y += block_height) {
        for (size_t column = 0; column < columns; column++)
            blocks[column] = is_inside(p->pixels[y * p->width + column * block_width]);
        digest = XXH3_64bits_withSeed(blocks, columns * sizeof *blocks, digest);
    }
    free(blocks);
    return digest;
}

static picture_measures measure_mask(const picture *p) {
    int64_t inside = 0;
    int64_t edges[2] = {0};
    for (int64_t y = 0; y < p->height; y++) {
        const pixel *line = &p->pixels[y * p->width];
        for (int64_t x = 0; x < p->width; x++) {
            bool is_in = is_inside(line[x]);
            inside += is_in;
            edges[0] += y > 0 && is_in != is_inside(line[x - p->width]);
            edges[1] += x > 0 && is_in != is_inside(line[x - 1]);
        }
    }
    return (picture_measures){
        (double)inside / (double)picture_pixel_count(p),
        {(double)edges[0] / (double)p->width, (double)edges[1] / (double)p->height}};
}

static picture *refuse_png(int error, fault *f) {
    if (error == SPNG_ESIGNATURE)
        fail(f, STATUS_INVALID_ARGUMENT, "it is not a PNG; save the image in that format");
    else
        fail(f, STATUS_INVALID_ARGUMENT, "the PNG is damaged: %s", spng_strerror(error));
    return NULL;
}

static picture *decode(spng_ctx *decoder, size_t pixel_room, fault *f) {
    struct spng_ihdr header;
    int error = spng_get_ihdr(decoder, &header);
    if (error)
        return refuse_png(error, f);
    uint64_t count = (uint64_t)header.width * header.height;
    if (count > pixel_room) {
        fail(f, STATUS_TOO_LARGE, "it has %u by %u pixels, and the scene has room for %zu in all",
             header.width, header.height, pixel_room);
        return NULL;
    }
    size_t size = count * sizeof(pixel);
    picture *p = malloc(sizeof *p + size);
    if (!p) {
        fail(f, STATUS_RESOURCE_EXHAUSTED, "there is no memory to decode it");
        return NULL;
    }
    error = spng_decode_image(decoder, p->pixels, size, SPNG_FMT_RGBA16, SPNG_DECODE_TRNS);
    if (error) {
        free(p);
        return refuse_png(error, f);
    }
    for (size_t i = 0; i < count; i++) {
        if (p->pixels[i].alpha == 0)
            p->pixels[i] = (pixel){0};
    }
    atomic_init(&p->holders, 1);
    p->width = header.width;
    p->height = header.height;
    p->digest = XXH3_64bits_withSeed(p->pixels, size, header.width);
    p->mask_digest = digest_mask(p);
    p->measures = measure_mask(p);
    return p;
}

picture *picture_decode(const void *png, size_t length, size_t pixel_room, fault *f) {
    spng_ctx *decoder = spng_ctx_new(0);
    CHECK(decoder);
    spng_set_chunk_limits(decoder, MAX_METADATA_BYTES, MAX_METADATA_BYTES);
    int error = spng_set_png_buffer(decoder, png, length);
    picture *p = error ? refuse_png(error, f) : decode(decoder, pixel_room, f);
    spng_ctx_free(decoder);
    return p;
}

picture *picture_hold(picture *p) {
    atomic_fetch_add(&p->holders, 1);
    return p;
}

void picture_release(picture *p) {
    if (p && atomic_fetch_sub(&p->holders, 1) == 1)
        free(p);
}

size_t picture_pixel_count(const picture *p) {
    return (size_t)(p->width * p->height);
}

int64_t picture_side(const picture *p, int axis) {
    return axis == 0 ? p->width : p->height;
}

bool picture_is_inside(const picture *p, int64_t x, int64_t y) {
    return is_inside(p->pixels[(p->height - 1 - y) * p->width + x]);
}

picture_measures picture_measure(const picture *p) {
    return p->measures;
}

uint64_t picture_digest(const picture *p) {
    return p->digest;
}

uint64_t picture_mask_digest(const picture *p) {
    return p->mask_digest;
}

// How a pixel becomes whole numbers, one for each channel of the result.
typedef struct reading {
    int channels;
    uint32_t one;
    bool is_inverted;
    const uint32_t *linear; // By sRGB value. NULL reads whether the pixel is inside.
} reading;

static void read_pixel(const reading *r, pixel from, uint32_t values[4]) {
    if (!r->linear) {
        values[0] = is_inside(from) != r->is_inverted;
        return;
    }
    for (int channel = 0; channel < 3; channel++)
        values[channel] = (uint64_t)r->linear[from.colour[channel]] * from.alpha / FULL;
    values[3] = (uint64_t)LINEAR_ONE * from.alpha / FULL;
}

// Along an axis, lengths count in units of which a pixel has as many as there are cells, and a cell
// as many as there are pixels. Every overlap is then a whole number.
static int64_t overlap(int64_t pixel_index, int64_t pixels, int64_t cell, int64_t cells) {
    int64_t start = pixel_index * cells > cell * pixels ? pixel_index * cells : cell * pixels;
    int64_t pixel_end = (pixel_index + 1) * cells;
    int64_t cell_end = (cell + 1) * pixels;
    return (pixel_end < cell_end ? pixel_end : cell_end) - start;
}

// The sums are exact and stay below 2^53, so each mean is one rounding of the true fraction.
static void average_cell(const picture *p, const reading *r, int64_t column, int64_t columns,
                         int64_t row, int64_t rows, float *means) {
    int64_t sums[4] = {0};
    int64_t first_x = column * p->width / columns;
    for (int64_t y = row * p->height / rows; y * rows < (row + 1) * p->height; y++) {
        const pixel *line = &p->pixels[(p->height - 1 - y) * p->width];
        int64_t height = overlap(y, p->height, row, rows);
        for (int64_t x = first_x; x * columns < (column + 1) * p->width; x++) {
            uint32_t values[4] = {0};
            read_pixel(r, line[x], values);
            int64_t area = height * overlap(x, p->width, column, columns);
            for (int channel = 0; channel < r->channels; channel++)
                sums[channel] += area * values[channel];
        }
    }
    for (int channel = 0; channel < r->channels; channel++)
        means[channel] = (float)((double)sums[channel] / (double)(p->width * p->height * r->one));
}

static void average(const picture *p, const reading *r, int columns, int rows, float *means) {
    for (int64_t row = 0; row < rows; row++) {
        for (int64_t column = 0; column < columns; column++)
            average_cell(p, r, column, columns, row, rows,
                         &means[(row * columns + column) * r->channels]);
    }
}

void picture_coverage(const picture *p, bool is_inverted, int columns, int rows, float *shares) {
    average(p, &(reading){.channels = 1, .one = 1, .is_inverted = is_inverted}, columns, rows,
            shares);
}

void picture_colours(const picture *p, int columns, int rows, float *colours) {
    uint32_t *linear = allocate(FULL + 1, sizeof *linear);
    for (int i = 0; i <= FULL; i++) {
        double encoded = (double)i / FULL;
        double light = encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
        linear[i] = (uint32_t)lround(light * LINEAR_ONE);
    }
    average(p, &(reading){.channels = 4, .one = LINEAR_ONE, .linear = linear}, columns, rows,
            colours);
    free(linear);
}

void picture_directions(const picture *p, int columns, int rows, float *values) {
    const double byte = FULL / 255.0;
    uint32_t *shares = allocate(FULL + 1, sizeof *shares);
    for (int i = 0; i <= FULL; i++) {
        double moving = fmin(i - 127 * byte, 0) + fmax(i - 128 * byte, 0);
        shares[i] = (uint32_t)lround((1 + moving / (127 * byte)) / 2 * LINEAR_ONE);
    }
    average(p, &(reading){.channels = 4, .one = LINEAR_ONE, .linear = shares}, columns, rows,
            values);

    // Blue is a plain share, with no place of rest.
    size_t count = (size_t)columns * (size_t)rows;
    float *plain = allocate(4 * count, sizeof *plain);
    for (int i = 0; i <= FULL; i++)
        shares[i] = (uint32_t)lround((double)i / FULL * LINEAR_ONE);
    average(p, &(reading){.channels = 4, .one = LINEAR_ONE, .linear = shares}, columns, rows,
            plain);
    for (size_t i = 0; i < count; i++)
        values[4 * i + 2] = plain[4 * i + 2];
    free(plain);
    free(shares);
}
