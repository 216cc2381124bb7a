#include "protocol/codec/film/sheet.h"

enum {
    PICTURE_LEVELS = 5,
    FLOW_LEVELS = 4,
    BAND_ALIGNMENT = 1 << PICTURE_LEVELS,
    BAND_PIXELS = 300000, // About what one thread of a browser decodes in 8 ms.
};

static int rows_for_bands(int height, int bands) {
    int unit = bands * BAND_ALIGNMENT;
    return (height + unit - 1) / unit * BAND_ALIGNMENT;
}

sheet sheet_of_picture(int use, int channels, int width, int height, int pitch) {
    int bands = 1;
    while (bands < FILM_MAX_BANDS && width * height > bands * BAND_PIXELS)
        bands *= 2;
    return (sheet){
        use,           channels, width, height, rows_for_bands(height, bands), PICTURE_LEVELS,
        .pitch = pitch};
}

sheet sheet_of_flow(const sheet *picture) {
    int height = flow_nodes(picture->height, picture->pitch);
    return (sheet){
        .use = SHEET_FLOW,
        .channels = 2,
        .width = flow_nodes(picture->width, picture->pitch),
        .height = height,
        .band_rows = rows_for_bands(height, 1),
        .levels = FLOW_LEVELS,
        .pitch = picture->pitch,
        .is_fresh = 1,
    };
}

int sheet_band_count(const sheet *s) {
    return (s->height + s->band_rows - 1) / s->band_rows;
}

int sheet_band_height(const sheet *s, int band) {
    return film_clamp(s->height - band * s->band_rows, 0, s->band_rows);
}

size_t sheet_texel_count(const sheet *s) {
    return sheet_row(s, s->height + 1) + 1;
}

int sheet_blocks_across(const sheet *s) {
    return (s->width + DARK_SIDE - 1) / DARK_SIDE;
}

size_t sheet_block_count(const sheet *s) {
    return (size_t)sheet_blocks_across(s) * (size_t)((s->height + DARK_SIDE - 1) / DARK_SIDE);
}
