// Subbands are coded from the coarsest, each in raster order. Flags skip the empty rows of blocks
// and the empty blocks. A texel's models are chosen by the activity of those around it, of its
// parent in the level above, and of its sibling in the subband before.

#include "protocol/codec/film/symbols.h"

enum {
    BLOCK = 4,
    MARGIN = 2, // Of an activity map, before and after each row and before the first.
    MAX_ACTIVITY = 15,
    NEAR_CLASSES = 10,
    FAR_CLASSES = 5,
    UNARY_SIZES = 12,
};

typedef struct models {
    bit_model has_row[2];
    bit_model has_block[2][3][4][2];
    bit_model has_texel[2][NEAR_CLASSES][FAR_CLASSES];
    bit_model has_channel[3][NEAR_CLASSES / 2][3][3];
    bit_model is_larger[2][NEAR_CLASSES][3][3];
    bit_model leading_sign[4][3][3];
    bit_model following_sign[3][3][2];
    integer_model excess[2];
} models;

// For each texel of a subband, the sum of its symbols' sizes.
typedef struct activity_map {
    uint8_t *first;
    int stride;
} activity_map;

typedef struct subband {
    texel *first;
    size_t stride;
    int width;
    int height;
    int orientation; // 1 is high along x, 2 along y and 3 along both.
    bool is_finest;
    activity_map own;
    activity_map parent;
    activity_map sibling;
} subband;

typedef struct coding {
    coder bits; // A copy, which can stay in registers.
    models *learnt;
    int channels;
    texel last; // That was not zero.
} coding;

FILM_FORMULA uint64_t bits_of(const texel *t) {
    uint64_t bits;
    __builtin_memcpy(&bits, t, sizeof bits);
    return bits;
}

FILM_FORMULA int sign_of(int value) {
    return (value > 0) - (value < 0);
}

FILM_FORMULA int at_most(int value, int limit) {
    return value < limit ? value : limit;
}

FILM_FORMULA int near_class(const uint8_t *own, int stride) {
    static const uint8_t classes[32] = {0, 1, 2, 3, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 7, 7,
                                        7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 9};
    const uint8_t *before = own - stride;
    int sum = 2 * (own[-1] + before[0]) + before[-1] + before[1] + own[-2] + before[-stride];
    return classes[at_most(sum, 31)];
}

// Of a symbol that is not zero.
FILM_FORMULA int code_size(coding *c, bool is_leading, int near, int so_far, int size) {
    bit_model *larger = c->learnt->is_larger[is_leading][near][so_far];
    int coded = 1;
    while (coded < UNARY_SIZES && code_bit(&c->bits, &larger[at_most(coded - 1, 2)], size > coded))
        coded++;
    if (coded < UNARY_SIZES)
        return coded;

    coder lent = c->bits;
    int32_t excess = code_integer(&lent, &c->learnt->excess[is_leading], size - UNARY_SIZES);
    bool is_sound = coder_require(&lent, excess >= 0 && excess <= INT16_MAX - UNARY_SIZES);
    c->bits = lent;
    return is_sound ? UNARY_SIZES + excess : 1;
}

// What is known around a texel.
typedef struct surroundings {
    int near;
    int orientation;
    texel left;
    texel below;
} surroundings;

// Neighbours tend to be of one hue, so a guide's channels say which are there, and with what signs.
// Returns the texel's activity.
FILM_FORMULA int code_texel(coding *c, texel *t, const surroundings *around) {
    const texel guide =
        bits_of(&around->below) && !bits_of(&around->left) ? around->below : c->last;
    models *m = c->learnt;
    texel coded = {0};
    int total = 0;
    int lead = 0;
    int agreement = 0;
    for (int channel = 0; channel < c->channels; channel++) {
        int value = t->at[channel];
        int so_far = at_most(total, 2);
        int guiding = at_most((int)magnitude_of(guide.at[channel]), 2);
        bit_model *has = &m->has_channel[channel][around->near / 2][so_far][guiding];
        if ((total > 0 || channel < c->channels - 1) && !code_bit(&c->bits, has, value != 0))
            continue;

        int size = code_size(c, total == 0, around->near,
                             total ? size_class((uint64_t)total, 3) - 1 : guiding,
                             (int)magnitude_of(value));
        bool is_negative;
        if (total == 0) {
            bit_model *sign =
                &m->leading_sign[around->orientation][1 + sign_of(around->left.at[channel])]
                                [1 + sign_of(around->below.at[channel])];
            is_negative = code_bit(&c->bits, sign, value < 0);
            lead = channel;
            agreement = sign_of(guide.at[channel]);
        } else {
            int expected = 1 + agreement * sign_of(guide.at[channel]);
            bit_model *sign = &m->following_sign[lead + channel - 1][expected][guiding > 1];
            bool is_lead_negative = coded.at[lead] < 0;
            is_negative =
                code_bit(&c->bits, sign, (value < 0) != is_lead_negative) != is_lead_negative;
        }
        coded.at[channel] = (int16_t)(is_negative ? -size : size);
        total += size;
    }
    c->last = coded;
    if (c->bits.is_reading)
        *t = coded;
    return at_most(total, MAX_ACTIVITY);
}

FILM_FORMULA void code_run(coding *c, const subband *b, int y, int first, int end) {
    texel *row = &b->first[(size_t)y * b->stride];
    uint8_t *own = &b->own.first[y * b->own.stride];
    const uint8_t *parent = &b->parent.first[y / 2 * b->parent.stride];
    const uint8_t *sibling = &b->sibling.first[y * b->sibling.stride];
    for (int x = first; x < end; x++) {
        int near = near_class(&own[x], b->own.stride);
        int far = at_most(parent[x / 2], 2) + at_most(sibling[x], 2);
        if (!code_bit(&c->bits, &c->learnt->has_texel[b->is_finest][near][far],
                      bits_of(&row[x]) != 0))
            continue;
        surroundings around = {.near = near, .orientation = b->orientation};
        if (x > 0)
            around.left = row[x - 1];
        if (y > 0)
            around.below = (row - b->stride)[x];
        own[x] = (uint8_t)code_texel(c, &row[x], &around);
    }
}

// For a writer: which blocks of a row have a symbol. Returns whether any has.
FILM_FORMULA bool find_blocks(const subband *b, int first_row, int end_row, uint8_t *found) {
    uint64_t any = 0;
    for (int first = 0; first < b->width; first += BLOCK) {
        uint64_t own = 0;
        for (int y = first_row; y < end_row; y++) {
            const texel *row = &b->first[(size_t)y * b->stride + (size_t)first];
            if (first + BLOCK <= b->width)
                own |= bits_of(&row[0]) | bits_of(&row[1]) | bits_of(&row[2]) | bits_of(&row[3]);
            for (int x = 0; first + BLOCK > b->width && x < b->width - first; x++)
                own |= bits_of(&row[x]);
        }
        found[first / BLOCK] = own != 0;
        any |= own;
    }
    return any != 0;
}

FILM_FORMULA uint32_t four_bytes(const uint8_t *at) {
    uint32_t bytes;
    __builtin_memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

// `blocks` has the flags of the row before, and is given this row's.
FILM_FORMULA void code_blocks(coding *c, const subband *b, int y, const uint8_t *found,
                              uint8_t *blocks) {
    const uint8_t *parent = &b->parent.first[y / 2 * b->parent.stride];
    const uint8_t *sibling = &b->sibling.first[(y + 1) * b->sibling.stride];
    int left = 0;
    for (int i = 0; i * BLOCK < b->width; i++) {
        const uint8_t *above = &parent[i * BLOCK / 2];
        int parents = above[0] + above[1] + above[b->parent.stride] + above[b->parent.stride + 1];
        const uint8_t *beside = &sibling[i * BLOCK];
        bool has_sibling = (four_bytes(beside) | four_bytes(beside + b->sibling.stride)) != 0;
        bit_model *model = &c->learnt->has_block[b->is_finest][left + blocks[i]]
                                                [size_class((uint64_t)parents, 3)][has_sibling];
        left = blocks[i] = code_bit(&c->bits, model, found[i]);
    }
}

FILM_FORMULA bool code_subband(coding *c, const subband *b) {
    uint8_t found[FILM_MAX_SIDE / 2 / BLOCK] = {0};
    uint8_t blocks[FILM_MAX_SIDE / 2 / BLOCK];
    int across = (b->width + BLOCK - 1) / BLOCK;
    bool had_row = false;
    bool has_any = false;
    for (int first_row = 0; across > 0 && first_row < b->height; first_row += BLOCK) {
        int end_row = at_most(first_row + BLOCK, b->height);
        if (!had_row)
            __builtin_memset(blocks, 0, (size_t)across);
        bool has_row = !c->bits.is_reading && find_blocks(b, first_row, end_row, found);
        had_row = code_bit(&c->bits, &c->learnt->has_row[had_row], has_row);
        if (!had_row || c->bits.has_failed)
            continue;

        has_any = true;
        code_blocks(c, b, first_row, found, blocks);
        for (int y = first_row; y < end_row; y++) {
            for (int i = 0; i < across; i++) {
                if (blocks[i])
                    code_run(c, b, y, i * BLOCK, at_most((i + 1) * BLOCK, b->width));
            }
        }
    }
    return has_any;
}

// Each of a level's maps is large enough for its widest subband, in whole blocks.
static int map_stride(const sheet *s, int level) {
    return level_length(s->width, level + 1) + BLOCK + 2 * MARGIN;
}

static size_t map_bytes(const sheet *s, int level) {
    return (size_t)map_stride(s, level) *
           (size_t)(level_length(s->band_rows, level + 1) + BLOCK + MARGIN);
}

static size_t bytes_before_level(const sheet *s, int level) {
    size_t bytes = 0;
    for (int finer = 0; finer < level; finer++)
        bytes += 4 * map_bytes(s, finer);
    return bytes;
}

// Only the last level has a subband of orientation 0, so the others' stay empty, as do all the maps
// of the level past the last.
static activity_map map_of(const sheet *s, uint8_t *maps, int level, int orientation) {
    int stride = map_stride(s, level);
    size_t start = bytes_before_level(s, level) + (size_t)orientation * map_bytes(s, level);
    return (activity_map){&maps[start + (size_t)(MARGIN * stride + MARGIN)], stride};
}

static subband subband_of(const sheet *s, int band, texel *symbols, uint8_t *maps, int level,
                          int orientation) {
    int low_width = level_length(s->width, level + 1);
    int rows = level_length(sheet_band_height(s, band), level);
    bool is_high_row = orientation >= 2;
    subband b = {
        .first = &symbols[orientation % 2 ? low_width : 0],
        .stride = sheet_row(s, 2 << level),
        .width = orientation % 2 ? level_length(s->width, level) - low_width : low_width,
        .height = (rows + !is_high_row) / 2,
        .orientation = orientation,
        .is_finest = level == 0,
        .own = map_of(s, maps, level, orientation),
        .parent = map_of(s, maps, level + 1, orientation),
        .sibling = map_of(s, maps, level, (orientation + 3) % 4),
    };
    b.first += is_high_row && b.height > 0 ? b.stride / 2 : 0;
    return b;
}

FILM_FORMULA bool code_subbands(coder *bits, const sheet *s, int band, texel *symbols,
                                uint8_t *maps, bool is_reading) {
    models learnt = {0};
    coding c = {*bits, &learnt, .channels = s->channels};
    bool has_any = false;
    for (int level = s->levels - 1; level >= 0; level--) {
        for (int orientation = level < s->levels - 1; orientation < 4; orientation++) {
            subband b = subband_of(s, band, symbols, maps, level, orientation);
            c.bits.is_reading = is_reading;
            has_any |= code_subband(&c, &b);
        }
    }
    *bits = c.bits;
    return has_any;
}

FILM_TARGETS bool code_symbols(coder *c, const sheet *s, int band, texel *symbols, slab *scratch) {
    size_t bytes = bytes_before_level(s, s->levels + 1);
    uint8_t *maps = slab_reserve(scratch, bytes, 1);
    if (!coder_require(c, maps != NULL))
        return false;
    __builtin_memset(maps, 0, bytes);
    if (!c->is_reading)
        return code_subbands(c, s, band, symbols, maps, false);
    __builtin_memset(symbols, 0, sheet_row(s, sheet_band_height(s, band)) * sizeof *symbols);
    return code_subbands(c, s, band, symbols, maps, true);
}
