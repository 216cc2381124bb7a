#include "protocol/codec/film/frame.h"

enum {
    LENGTH_BYTES = 4
};

static int code_number(coder *c, int bits, int value) {
    return (int)code_bits(c, bits, (uint32_t)value);
}

static sheet code_layout(coder *c, const sheet *given) {
    int use = SHEET_DYE + code_number(c, 1, given->use - SHEET_DYE);
    int channels = code_number(c, 2, given->channels);
    int width = 1 + code_number(c, 14, given->width - 1);
    int height = 1 + code_number(c, 14, given->height - 1);
    int pitch = 2 + code_number(c, 1, given->pitch - 2);
    coder_require(c, use == SHEET_DYE ? channels == 3 : channels > 0);
    return sheet_of_picture(use, channels, width, height, pitch);
}

void code_head(coder *c, film_head *head) {
    film_head coded = {.picture = code_layout(c, &head->picture)};
    coded.flow = sheet_of_flow(&coded.picture);
    coded.picture.is_fresh = code_number(c, 1, head->picture.is_fresh);
    coded.picture.step = code_number(c, 16, head->picture.step);
    coded.are_masks_fresh = code_number(c, 1, head->are_masks_fresh);
    coded.flow.step = code_number(c, 16, head->flow.step);
    coded.base = (uint16_t)code_number(c, 16, head->base);
    coded.serial = (uint16_t)code_number(c, 16, head->serial);
    if (coded.picture.use == SHEET_DYE) {
        coded.picture.loss = code_number(c, 12, head->picture.loss);
        coded.picture.dither = code_number(c, 12, head->picture.dither);
    } else {
        coded.scale = code_step(c, head->scale);
    }
    coder_require(c, coded.are_masks_fresh || !coded.picture.is_fresh);
    *head = coded;
}

static bool append_section(packet *frame, coder *c) {
    const packet *section = c->written;
    uint8_t *bytes =
        coder_finish(c) ? slab_reserve(&frame->bytes, frame->size + LENGTH_BYTES + section->size, 1)
                        : NULL;
    if (!bytes)
        return false;
    for (int i = 0; i < LENGTH_BYTES; i++)
        bytes[frame->size++] = (uint8_t)(section->size >> 8 * i);
    __builtin_memcpy(&bytes[frame->size], section->bytes.items, section->size);
    frame->size += section->size;
    return true;
}

bool film_write(const film_head *head, const sheet_symbols *picture, const sheet_symbols *flow,
                slab *scratch, packet *written) {
    packet section = {0};
    film_head own = *head;
    written->size = 0;
    coder c = coder_write(&section, FRAME_FILM_HEAD);
    code_head(&c, &own);
    code_mask(&c, &own.flow, own.are_masks_fresh, flow->earlier_mask, flow->mask);
    code_mask(&c, &own.picture, own.are_masks_fresh, picture->earlier_mask, picture->mask);
    code_symbols(&c, &own.flow, 0, flow->symbols, scratch);
    bool is_done = append_section(written, &c);

    for (int band = 0; is_done && band < sheet_band_count(&own.picture); band++) {
        c = coder_write(&section, FRAME_FILM_BAND);
        texel *first = &picture->symbols[sheet_row(&own.picture, band * own.picture.band_rows)];
        code_symbols(&c, &own.picture, band, first, scratch);
        is_done = append_section(written, &c);
    }
    slab_clear(&section.bytes);
    return is_done;
}

// Moves `*start` past one.
static bool skip_section(const uint8_t *bytes, size_t size, size_t *start) {
    if (size - *start < LENGTH_BYTES)
        return false;
    size_t length = 0;
    for (int i = 0; i < LENGTH_BYTES; i++)
        length |= (size_t)bytes[(*start)++] << 8 * i;
    if (length > size - *start)
        return false;
    *start += length;
    return true;
}

bool film_open_section(const uint8_t *bytes, size_t size, int index, coder *c) {
    size_t start = 0;
    size_t end = 0;
    for (int i = 0; i <= index; i++) {
        start = end + LENGTH_BYTES;
        if (!skip_section(bytes, size, &end))
            return false;
    }
    return coder_read(c, &bytes[start], end - start) == (index ? FRAME_FILM_BAND : FRAME_FILM_HEAD);
}

bool film_has_sections(const uint8_t *bytes, size_t size, int count) {
    size_t end = 0;
    for (int i = 0; i < count; i++) {
        if (!skip_section(bytes, size, &end))
            return false;
    }
    return end == size;
}
