#include "protocol/codec/shell.h"

enum {
    SIDE_BITS = 16,
    OFFSET_BITS = 4,
    OFFSETS = 1 << OFFSET_BITS,
};

// The words that have been coded around one, each zero where there is none. Those that are 64 bits
// wide hold the word from bit 1 on, with the cell before it and the cell after it.
typedef struct known_words {
    uint32_t before; // The last two cells of the word before, in bits 0 and 1.
    uint64_t behind;
    uint64_t below;
    uint32_t below_behind;
    uint32_t below_ahead;
} known_words;

typedef struct filling_models {
    bit_model is_as_below[8];
    bit_model cells[1 << 10];
} filling_models;

void shell_clear(shell *s) {
    slab_clear(&s->filled);
    slab_clear(&s->seen);
    slab_clear(&s->points);
    *s = (shell){0};
}

uint32_t *shell_begin(shell *s, const shell_lattice *l) {
    s->lattice = *l;
    return slab_reserve(&s->filled, shell_words(l), sizeof(uint32_t));
}

static uint64_t widen(const uint32_t *row, size_t x, size_t across) {
    if (!row)
        return 0;
    uint64_t after = x + 1 < across ? row[x + 1] & 1 : 0;
    return (x > 0 ? row[x - 1] >> 31 : 0) | (uint64_t)row[x] << 1 | after << 33;
}

static uint32_t code_cells(coder *k, filling_models *m, const known_words *known, int count,
                           uint32_t word) {
    uint64_t coded = known->before;
    for (int i = 0; i < count; i++) {
        uint64_t context = (coded >> i & 3) | (known->behind >> i & 7) << 2 |
                           (known->below >> i & 7) << 5 | (known->below_behind >> i & 1) << 8 |
                           (known->below_ahead >> i & 1) << 9;
        coded |= code_bit(k, &m->cells[context], word >> i & 1) ? UINT64_C(4) << i : 0;
    }
    return (uint32_t)(coded >> 2);
}

// Most words are the same as the one below, deep in the liquid or in the air, and cost one bit.
static void code_row(const shell *s, coder *k, filling_models *m, int y, int z) {
    const shell_lattice *l = &s->lattice;
    size_t across = shell_row_words(l);
    size_t layer = across * (size_t)l->cells[2];
    uint32_t *row = (uint32_t *)s->filled.items + (size_t)y * layer + (size_t)z * across;
    const uint32_t *behind = z > 0 ? row - across : NULL;
    const uint32_t *below = y > 0 ? row - layer : NULL;
    bool was_as_below = true;
    for (size_t x = 0; x < across; x++) {
        uint32_t under = y > 0 ? below[x] : 0;
        uint32_t below_behind = y > 0 && z > 0 ? (below - across)[x] : 0;
        int context = was_as_below | (z == 0 || behind[x] == below_behind) << 1 | (under == 0) << 2;
        uint32_t word = k->is_reading ? 0 : row[x];
        was_as_below = code_bit(k, &m->is_as_below[context], word == under);
        if (was_as_below) {
            row[x] = under;
            continue;
        }
        known_words known = {
            .before = x > 0 ? row[x - 1] >> 30 : 0,
            .behind = widen(behind, x, across),
            .below = widen(below, x, across),
            .below_behind = below_behind,
            .below_ahead = y > 0 && z + 1 < l->cells[2] ? below[x + across] : 0,
        };
        row[x] = code_cells(k, m, &known, x + 1 < across ? 32 : l->cells[0] - 32 * (int)x, word);
    }
}

// Each is coded by its digits, knowing the last offset on that axis with the same sides open.
static void code_offsets(shell *s, coder *k) {
    bit_model models[3][4][OFFSETS][OFFSETS] = {0};
    unsigned last[3][4] = {0};
    shell_point *points = s->points.items;
    for (size_t i = 0; i < s->count && !k->has_failed; i++) {
        for (int axis = 0; axis < 3; axis++) {
            int sides = points[i].open_sides >> 2 * axis & 3;
            if (!sides) {
                points[i].offset[axis] = 0;
                continue;
            }
            bit_model *tree = models[axis][sides][last[axis][sides]];
            unsigned given = (unsigned)(points[i].offset[axis] + SHELL_OFFSET_STEPS);
            unsigned node = 1;
            for (int digit = OFFSET_BITS - 1; digit >= 0; digit--)
                node = 2 * node + code_bit(k, &tree[node], given >> digit & 1);
            last[axis][sides] = node - OFFSETS;
            points[i].offset[axis] = (int8_t)((int)node - OFFSETS - SHELL_OFFSET_STEPS);
        }
    }
}

static bool code_shell(shell *s, coder *k) {
    shell_lattice l = s->lattice;
    s->tick = code_bits(k, 32, s->tick);
    l.dimensions = 2 + (int)code_bits(k, 1, l.dimensions == 3);
    for (int axis = 0; axis < l.dimensions && axis < 3; axis++) {
        l.cell_size[axis] = code_step(k, l.cell_size[axis]);
        l.cells[axis] = 1 + (int)code_bits(k, SIDE_BITS, (uint32_t)l.cells[axis] - 1);
    }
    if (l.dimensions == 2)
        l.cells[2] = 1;
    uint64_t words = (uint64_t)shell_row_words(&l) * (uint64_t)l.cells[1] * (uint64_t)l.cells[2];
    if (!coder_require(k, words <= SHELL_MAX_WORDS) || !shell_begin(s, &l))
        return false;

    filling_models models = {0};
    for (int y = 0; y < l.cells[1]; y++)
        for (int z = 0; z < l.cells[2] && !k->has_failed; z++)
            code_row(s, k, &models, y, z);
    if (k->has_failed || (k->is_reading && !shell_find_points(s, CODEC_MAX_POINTS)))
        return false;
    code_offsets(s, k);
    return coder_finish(k);
}

bool shell_read(shell *s, coder *from) {
    s->is_valid = code_shell(s, from);
    return s->is_valid;
}

bool shell_write(shell *s, uint32_t tick, packet *written) {
    coder k = coder_write(written, FRAME_SHELL);
    s->tick = tick;
    s->is_valid = code_shell(s, &k);
    return s->is_valid;
}
