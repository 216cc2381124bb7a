#include "protocol/codec/coder.h"

enum {
    WINDOW_BYTES = 4,
    CHECKSUM_BYTES = 4,
    EVEN_CHANCE = 32768,
};

bool packet_grow(packet *p) {
    return slab_reserve(&p->bytes, p->size + 1, 1) != NULL;
}

static void put_byte(coder *c, uint8_t byte) {
    packet *p = c->written;
    if (p->size < p->bytes.bytes || coder_require(c, packet_grow(p)))
        ((uint8_t *)p->bytes.items)[p->size++] = byte;
}

static uint8_t take_byte(coder *c) {
    return coder_require(c, c->next < c->end) ? *c->next++ : 0;
}

uint32_t coder_checksum(const uint8_t *bytes, size_t size) {
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * 16777619u;
    return hash;
}

coder coder_write(packet *written, frame_kind kind) {
    coder c = {.high = UINT32_MAX, .written = written};
    written->size = 0;
    put_byte(&c, (uint8_t)kind);
    return c;
}

frame_kind coder_read(coder *c, const uint8_t *bytes, size_t size) {
    if (size < 1 + WINDOW_BYTES + CHECKSUM_BYTES || bytes[0] > FRAME_FILM_BAND)
        return FRAME_INVALID;
    size -= CHECKSUM_BYTES;
    uint32_t checksum = 0;
    for (int i = 0; i < CHECKSUM_BYTES; i++)
        checksum |= (uint32_t)bytes[size + i] << 8 * i;
    if (checksum != coder_checksum(bytes, size))
        return FRAME_INVALID;

    *c = (coder){.high = UINT32_MAX, .is_reading = true, .next = bytes + 1, .end = bytes + size};
    for (int i = 0; i < WINDOW_BYTES; i++)
        c->window = c->window << 8 | take_byte(c);
    return (frame_kind)bytes[0];
}

bool coder_finish(coder *c) {
    if (c->is_reading)
        return coder_require(c, c->next == c->end);
    for (int i = 0; i < WINDOW_BYTES; i++)
        coder_shift(c);
    uint32_t checksum = coder_checksum(c->written->bytes.items, c->written->size);
    for (int i = 0; i < CHECKSUM_BYTES; i++)
        put_byte(c, (uint8_t)(checksum >> 8 * i));
    return !c->has_failed;
}

uint32_t code_bits(coder *c, int count, uint32_t value) {
    uint32_t coded = 0;
    for (int i = count - 1; i >= 0; i--)
        coded = coded << 1 | code_with_chance(c, EVEN_CHANCE, value >> i & 1);
    return coded;
}

float code_step(coder *c, float step) {
    union {
        float number;
        uint32_t bits;
    } both = {step};
    both.bits = code_bits(c, 32, both.bits);
    coder_require(c, both.number > 0 && both.number < 1e30f);
    return both.number;
}

// A sign, the count of digits in unary, and the digits after the first.
int32_t code_nonzero(coder *c, integer_model *m, int32_t value) {
    bool is_negative = code_bit(c, &m->is_negative, value < 0);
    uint32_t size = (uint32_t)magnitude_of(value);
    int exponent = 0;
    while (exponent < MAX_EXPONENT && code_bit(c, &m->is_longer[exponent], size >> exponent > 1))
        exponent++;

    uint32_t coded = 1;
    if (exponent > 0) {
        int rest = exponent - 1;
        coded = 2u | code_bit(c, &m->second_digit[exponent], size >> rest & 1);
        coded = coded << rest | code_bits(c, rest, size);
    }
    return is_negative ? -(int32_t)coded : (int32_t)coded;
}
