// Carries the last sheet along the flow.

#include "protocol/codec/film/sheet.h"

enum {
    STRETCH = 256, // Pixels at a time. It is a multiple of every pitch.
    ROWS_AHEAD = 32,
};

// Two texels side by side, anywhere in memory.
typedef int16_t pair __attribute__((vector_size(16), aligned(8), may_alias));

// Where the pixels of a stretch come from.
typedef struct departures {
    int x[STRETCH];
    int y[STRETCH];
    int index[STRETCH];
    // The offset to the right in the low half, and upwards in the high. A pair's load reads on.
    _Alignas(8) int offsets[STRETCH + 2];
} departures;

FILM_FORMULA void fill_between_nodes(const sheet *s, const texel *flow, int first, int count, int y,
                                     departures *d, const int pitch) {
    int nodes = flow_nodes(s->width, pitch);
    const texel *below = &flow[(y >> pitch) * nodes + (first >> pitch)];
    const texel *above = below + nodes;
    int up = y & ((1 << pitch) - 1);
    int ends[2][STRETCH / 4 + 1] = {0};
    for (int node = 0; node <= level_length(count, pitch); node++) {
        ends[0][node] = between_nodes(below[node].at[0], above[node].at[0], up, pitch);
        ends[1][node] = between_nodes(below[node].at[1], above[node].at[1], up, pitch);
    }
    for (int node = 0; node < level_length(count, pitch); node++) {
        for (int i = 0; i < 1 << pitch; i++) {
            int at = (node << pitch) + i;
            d->x[at] =
                flow_rounded(between_nodes(ends[0][node], ends[0][node + 1], i, pitch), pitch);
            d->y[at] =
                flow_rounded(between_nodes(ends[1][node], ends[1][node + 1], i, pitch), pitch);
        }
    }
}

FILM_FORMULA void find_flow(const sheet *s, const texel *flow, int first, int count, int y,
                            departures *d) {
    if (s->pitch == 2)
        fill_between_nodes(s, flow, first, count, y, d, 2);
    else
        fill_between_nodes(s, flow, first, count, y, d, 3);
}

FILM_FORMULA void locate(int width, int height, int first, int count, int y, departures *d) {
    for (int i = 0; i < count; i++) {
        int from_x = departure(first + i, d->x[i], width);
        int from_y = departure(y, d->y[i], height);
        d->index[i] = (from_y >> FLOW_BITS) * width + (from_x >> FLOW_BITS);
        d->offsets[i] = (from_x & 31) | (from_y & 31) << 16;
    }
}

// `between_pixels`, with its product split so that it fits in 16 bits.
FILM_FORMULA pair between_pairs(pair before, pair after, pair offset) {
    pair rise = after - before;
    return before + (rise >> FLOW_BITS) * offset + (((rise & 31) * offset + 16) >> FLOW_BITS);
}

FILM_FORMULA pair along_rows(const texel *one, const texel *other, pair right) {
    pair a = *(const pair *)one;
    pair b = *(const pair *)other;
    return between_pairs(__builtin_shufflevector(a, b, 0, 1, 2, 3, 8, 9, 10, 11),
                         __builtin_shufflevector(a, b, 4, 5, 6, 7, 12, 13, 14, 15), right);
}

FILM_FORMULA pair gather_pair(const texel *earlier, int width, const departures *d, int i,
                              int next) {
    const texel *one = &earlier[d->index[i]];
    const texel *other = &earlier[d->index[next]];
    pair both = *(const pair *)&d->offsets[i];
    pair right = __builtin_shufflevector(both, both, 0, 0, 0, 0, 2, 2, 2, 2);
    pair up = __builtin_shufflevector(both, both, 1, 1, 1, 1, 3, 3, 3, 3);
    return between_pairs(along_rows(one, other, right),
                         along_rows(one + width, other + width, right), up);
}

// The last picture has left the cache since, and the processor cannot foresee where paths lead. So
// it is asked for a row that is some way ahead.
FILM_FORMULA void gather(const texel *earlier, const texel *ahead, int width, departures *d,
                         int count, texel *row) {
    for (int i = 0; i + 1 < count; i += 2) {
        __builtin_prefetch(&ahead[i], 0, 2);
        *(pair *)&row[i] = gather_pair(earlier, width, d, i, i + 1);
    }
    if (count % 2) {
        pair last = gather_pair(earlier, width, d, count - 1, count - 1);
        row[count - 1] = (texel){{last[0], last[1], last[2], last[3]}};
    }
}

FILM_TARGETS void sheet_predict_row(const sheet *s, const texel *earlier, const texel *flow, int y,
                                    texel *row) {
    const sheet own = *s;
    if (own.is_fresh) {
        __builtin_memset(row, 0, (size_t)own.width * sizeof *row);
        return;
    }
    departures d = {0};
    const texel *ahead = &earlier[sheet_row(&own, film_clamp(y + ROWS_AHEAD, 0, own.height - 1))];
    for (int first = 0; first < own.width; first += STRETCH) {
        int count = film_clamp(own.width - first, 1, STRETCH);
        find_flow(&own, flow, first, count, y, &d);
        locate(own.width, own.height, first, count, y, &d);
        gather(earlier, &ahead[first], own.width, &d, count, &row[first]);
    }
    int16_t *elements = (int16_t *)row;
    for (int i = 0; own.loss > 0 && i < 4 * own.width; i++)
        elements[i] = (int16_t)decayed(elements[i], (int16_t)own.loss, own.dither);
}

void sheet_find_reach(const sheet *s, const texel *flow, int band, int *first_row, int *end_row) {
    int first = band * s->band_rows;
    int last = first + sheet_band_height(s, band) - 1;
    int nodes = flow_nodes(s->width, s->pitch);
    int least = 0;
    int most = 0;
    for (int i = (first >> s->pitch) * nodes; i < ((last >> s->pitch) + 2) * nodes; i++) {
        least = flow[i].at[1] < least ? flow[i].at[1] : least;
        most = flow[i].at[1] > most ? flow[i].at[1] : most;
    }
    *first_row = departure(first, most, s->height) >> FLOW_BITS;
    *end_row = (departure(last, least, s->height) + 63) >> FLOW_BITS;
}
