// The envelope of a compact frame, and the binary arithmetic coder inside it:
//
//     kind (1 byte) | coded bits | FNV-1a of all that came before (4 bytes, little-endian)
//
// A coder either writes or reads, through the same calls: each takes the value to write, which a
// reader ignores, and returns the value in the stream. So each format is written down once.
#pragma once

#include <stdint.h>

#include "protocol/codec/slab.h"

typedef enum frame_kind {
    FRAME_INVALID,
    FRAME_CLOUD_JOIN,
    FRAME_CLOUD_PREDICTED,
    FRAME_COLUMN_JOIN,
    FRAME_COLUMN_PREDICTED,
    FRAME_SHELL,
    FRAME_SHELL_COLUMN,
    FRAME_FILM_HEAD,
    FRAME_FILM_BAND,
} frame_kind;

enum {
    CODEC_MAX_POINTS = 1 << 22,
    CODEC_MAX_CHANNELS = 3,
    CODEC_MAX_ELEMENT = 1 << 26, // Every quantised number lies within ± this.
    MAX_EXPONENT = 30,
};

// A frame's `data`. Its owner clears the slab.
typedef struct packet {
    slab bytes;
    size_t size;
} packet;

typedef struct coder {
    uint32_t low;
    uint32_t high;
    uint32_t window; // A reader's next four bytes.
    bool is_reading;
    bool has_failed; // It may still be used, and gives values of no meaning.
    const uint8_t *next;
    const uint8_t *end;
    packet *written;
} coder;

// What has been learnt of one bit. Zero is nothing yet.
typedef struct bit_model {
    int16_t lean; // The chance of a one, in 65536ths above a half.
    uint16_t seen;
} bit_model;

typedef struct integer_model {
    bit_model is_zero;
    bit_model is_negative;
    bit_model is_longer[MAX_EXPONENT];
    bit_model second_digit[MAX_EXPONENT + 1];
} integer_model;

coder coder_write(packet *written, frame_kind kind);
// Gives FRAME_INVALID for bytes that fail their checksum.
frame_kind coder_read(coder *c, const uint8_t *bytes, size_t size);
// Whether all went well. A reader must have come exactly to the end.
bool coder_finish(coder *c);
uint32_t coder_checksum(const uint8_t *bytes, size_t size);

// Fails the coder unless the condition holds, and returns whether it is still sound.
static inline bool coder_require(coder *c, bool condition) {
    c->has_failed |= !condition;
    return !c->has_failed;
}

// Makes room for another byte, unless there is no memory.
bool packet_grow(packet *p);

// It is inline, and passes on no pointer to the coder, so that a copy of one can live in registers.
static inline void coder_shift(coder *c) {
    packet *p = c->written;
    if (c->is_reading)
        c->window = c->window << 8 | (coder_require(c, c->next < c->end) ? *c->next++ : 0);
    else if (p->size < p->bytes.bytes || coder_require(c, packet_grow(p)))
        ((uint8_t *)p->bytes.items)[p->size++] = (uint8_t)(c->low >> 24);
    c->low <<= 8;
    c->high = c->high << 8 | 0xff;
}

static inline bool code_with_chance(coder *c, uint32_t chance_of_one, bool bit) {
    uint32_t middle = c->low + (uint32_t)((uint64_t)(c->high - c->low) * chance_of_one >> 16);
    if (c->is_reading)
        bit = c->window <= middle;
    c->high = bit ? middle : c->high;
    c->low = bit ? c->low : middle + 1;
    while ((c->low ^ c->high) >> 24 == 0)
        coder_shift(c);
    return bit;
}

// A model learns fast at first, since each frame starts with none.
static inline bool code_bit(coder *c, bit_model *m, bool bit) {
    bit = code_with_chance(c, (uint32_t)(32768 + m->lean), bit);
    int slowness = 31 - __builtin_clz(m->seen + 2u);
    m->lean = (int16_t)(m->lean + (((bit ? 32767 : -32704) - m->lean) >> slowness));
    m->seen += m->seen < 62;
    return bit;
}

// These have even chances. The highest bit goes first.
uint32_t code_bits(coder *c, int count, uint32_t value);
// A step of quantisation, which must be positive and finite.
float code_step(coder *c, float step);

int32_t code_nonzero(coder *c, integer_model *m, int32_t value);

// Any value but INT32_MIN. Small ones cost least.
static inline int32_t code_integer(coder *c, integer_model *m, int32_t value) {
    return code_bit(c, &m->is_zero, value == 0) ? 0 : code_nonzero(c, m, value);
}

// Fails the coder, and gives zero, for a value past CODEC_MAX_ELEMENT.
static inline int32_t coder_element(coder *c, int64_t value) {
    return coder_require(c, value >= -CODEC_MAX_ELEMENT && value <= CODEC_MAX_ELEMENT)
               ? (int32_t)value
               : 0;
}

// The count of binary digits in a value, up to a limit: a context for what is coded next.
static inline int size_class(uint64_t value, int limit) {
    int digits = value ? 64 - __builtin_clzll(value) : 0;
    return digits < limit ? digits : limit;
}

static inline int64_t magnitude_of(int64_t value) {
    return value < 0 ? -value : value;
}
