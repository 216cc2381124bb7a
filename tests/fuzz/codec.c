// Compact frames, one after another, each after its length in two bytes. Their checksums are put
// right first, or nothing would get past them.

#include <stdlib.h>
#include <string.h>

#include "protocol/codec/decoder.h"
#include "protocol/codec/film/frame.h"
#include "protocol/codec/film/projector.h"
#include "tests/fuzz/fuzz.h"

enum {
    WORD_BYTES = 4,
    MAX_QUICK_PIXELS = 320000,
};

static void seal(uint8_t *envelope, size_t size) {
    if (size < WORD_BYTES)
        return;
    uint32_t checksum = coder_checksum(envelope, size - WORD_BYTES);
    memcpy(&envelope[size - WORD_BYTES], &checksum, WORD_BYTES);
}

static void read_film(projector *p, uint8_t *frame, size_t size) {
    for (size_t start = 0; size - start >= WORD_BYTES;) {
        uint32_t length;
        memcpy(&length, &frame[start], WORD_BYTES);
        start += WORD_BYTES;
        if (length > size - start)
            break;
        seal(&frame[start], length);
        start += length;
    }
    coder c;
    film_head head = {0};
    if (film_open_section(frame, size, 0, &c))
        code_head(&c, &head);
    if (head.picture.width * head.picture.height <= MAX_QUICK_PIXELS)
        projector_read(p, frame, size);
}

static void read_particles(decoder *d, uint8_t *frame, size_t size) {
    seal(frame, size);
    if (frame[0] == FRAME_COLUMN_JOIN || frame[0] == FRAME_COLUMN_PREDICTED ||
        frame[0] == FRAME_SHELL_COLUMN)
        decoder_read_column(d, 0, frame, size);
    else
        decoder_read_positions(d, frame, size);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    decoder *d = decoder_create();
    projector *p = projector_create();
    while (size > 2) {
        size_t length = (size_t)(bytes[0] | bytes[1] << 8);
        if (length == 0 || length > size - 2)
            break;
        uint8_t *frame = malloc(length);
        memcpy(frame, &bytes[2], length);
        if (length > WORD_BYTES && frame[2] == 0 && frame[WORD_BYTES] == FRAME_FILM_HEAD)
            read_film(p, frame, length);
        else
            read_particles(d, frame, length);
        free(frame);
        bytes += 2 + length;
        size -= 2 + length;
    }
    projector_destroy(p);
    decoder_destroy(d);
    return 0;
}
