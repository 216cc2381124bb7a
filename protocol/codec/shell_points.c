// Where a shell's points are, given which cells are filled.

#include "protocol/codec/shell.h"

typedef struct seen_word {
    uint32_t bits;
    uint32_t first_point;
} seen_word;

// For each of a word's cells, whether the next cell is an empty one: before and after on each axis.
typedef struct surroundings {
    uint32_t is_open[6];
    uint32_t is_at_tank;
} surroundings;

size_t shell_row_words(const shell_lattice *l) {
    return ((size_t)l->cells[0] + 31) / 32;
}

size_t shell_words(const shell_lattice *l) {
    return shell_row_words(l) * (size_t)l->cells[1] * (size_t)l->cells[2];
}

static surroundings look_around(const shell *s, size_t word) {
    const shell_lattice *l = &s->lattice;
    const uint32_t *filled = s->filled.items;
    size_t across = shell_row_words(l);
    size_t layer = across * (size_t)l->cells[2];
    size_t x = word % across;
    size_t y = word / layer;
    size_t z = word % layer / across;
    uint32_t first = x == 0;
    uint32_t last = x == across - 1 ? 1u << (l->cells[0] - 1) % 32 : 0;
    bool is_top = y + 1 == (size_t)l->cells[1];
    bool is_front = z + 1 == (size_t)l->cells[2];
    return (surroundings){
        .is_open =
            {
                ~(filled[word] << 1 | (first ? first : filled[word - 1] >> 31)),
                ~(filled[word] >> 1 | (last ? last : filled[word + 1] << 31)),
                y == 0 ? 0 : ~filled[word - layer],
                is_top ? 0 : ~filled[word + layer],
                z == 0 ? 0 : ~filled[word - across],
                is_front ? 0 : ~filled[word + across],
            },
        .is_at_tank = y == 0 || is_top || z == 0 || is_front ? UINT32_MAX : first | last,
    };
}

static size_t mark_seen(const shell *s, seen_word *seen) {
    const uint32_t *filled = s->filled.items;
    size_t words = shell_words(&s->lattice);
    size_t count = 0;
    for (size_t word = 0; word < words; word++) {
        seen[word] = (seen_word){.first_point = (uint32_t)count};
        if (!filled[word])
            continue;
        surroundings around = look_around(s, word);
        uint32_t is_bare = around.is_at_tank;
        for (int side = 0; side < 6; side++)
            is_bare |= around.is_open[side];
        seen[word].bits = filled[word] & is_bare;
        count += (size_t)__builtin_popcount(seen[word].bits);
    }
    return count;
}

// Cells are counted straight through, so at a row's end a neighbour may be a far one. That costs a
// few bits and no harm.
static void find_neighbours(const seen_word *seen, const uint32_t *distances, int distance_count,
                            uint32_t index, shell_point *p) {
    int found = 0;
    for (int i = 0; i < distance_count && found < 2; i++) {
        if (distances[i] == 0 || distances[i] > p->cell)
            continue;
        uint32_t cell = p->cell - distances[i];
        seen_word word = seen[cell / 32];
        uint32_t bit = 1u << cell % 32;
        if (word.bits & bit)
            p->neighbours[found++] =
                word.first_point + (uint32_t)__builtin_popcount(word.bits & (bit - 1));
    }
    if (found == 0)
        p->neighbours[0] = index > 0 ? index - 1 : 0;
    if (found < 2)
        p->neighbours[1] = p->neighbours[0];
}

bool shell_find_points(shell *s, size_t limit) {
    size_t words = shell_words(&s->lattice);
    seen_word *seen = slab_reserve(&s->seen, words, sizeof *seen);
    s->count = seen ? mark_seen(s, seen) : 0;
    shell_point *points =
        s->count <= limit ? slab_reserve(&s->points, s->count, sizeof *points) : NULL;
    if (!seen || !points)
        return false;

    uint32_t row = 32 * (uint32_t)shell_row_words(&s->lattice);
    uint32_t layer = row * (uint32_t)s->lattice.cells[2];
    const uint32_t distances[] = {1,           row,         layer,   layer + 1, layer - 1,
                                  layer + row, layer - row, row + 1, row - 1};
    uint32_t index = 0;
    for (size_t word = 0; word < words; word++) {
        if (!seen[word].bits)
            continue;
        surroundings around = look_around(s, word);
        for (uint32_t rest = seen[word].bits; rest; rest &= rest - 1, index++) {
            int bit = __builtin_ctz(rest);
            shell_point *p = &points[index];
            *p = (shell_point){.cell = (uint32_t)(32 * word) + (uint32_t)bit};
            for (int side = 0; side < 6; side++)
                p->open_sides |= (uint8_t)((around.is_open[side] >> bit & 1) << side);
            find_neighbours(seen, distances, sizeof distances / sizeof *distances, index, p);
        }
    }
    return true;
}

float shell_widest_cell(const shell_lattice *l) {
    float widest = 0;
    for (int axis = 0; axis < l->dimensions && axis < 3; axis++)
        widest = l->cell_size[axis] > widest ? l->cell_size[axis] : widest;
    return widest;
}

void shell_locate(const shell *s, const shell_point *p, float *position) {
    const shell_lattice *l = &s->lattice;
    uint32_t row_cells = 32 * (uint32_t)shell_row_words(l);
    uint32_t row = p->cell / row_cells;
    uint32_t depth = (uint32_t)l->cells[2];
    const uint32_t cell[3] = {p->cell % row_cells, row / depth, row % depth};
    for (int axis = 0; axis < l->dimensions && axis < 3; axis++)
        position[axis] = ((float)cell[axis] + 0.5f + (float)p->offset[axis] / SHELL_OFFSET_STEPS) *
                         l->cell_size[axis];
}
