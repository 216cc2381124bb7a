// What is joined to what, and the cells' words that probes, strokes and films read.

#include <stdlib.h>

#include "shaders/common/cell.h"
#include "sim/pipes/layout.h"

int layout_find_parts(const layout *l, face_test *is_open, const void *context, int *parts) {
    int *stack = allocate((size_t)l->count, sizeof *stack);
    int count = 0;
    for (int i = 0; i < l->count; i++)
        parts[i] = NONE;
    for (int seed = 0; seed < l->count; seed++) {
        if (parts[seed] != NONE)
            continue;
        parts[seed] = count++;
        stack[0] = seed;
        for (int height = 1; height > 0;) {
            int cell = stack[--height];
            for (int face = 0; face < 4; face++) {
                int next = l->cells[cell].neighbours[face];
                if (next == NONE || parts[next] != NONE ||
                    (is_open && !is_open(context, cell, face)))
                    continue;
                parts[next] = parts[seed];
                stack[height++] = next;
            }
        }
    }
    free(stack);
    return count;
}

// One of the two passes of a distance transform. `way` is 1 upwards and -1 downwards.
static void limit_clearances(const layout *l, lattice on, int way, uint *words) {
    for (int i = way > 0 ? 0 : l->count - 1; i >= 0 && i < l->count; i += way) {
        uint *word = &words[l->cells[i].index];
        int least = cell_clearance(word[-way]);
        for (int x = -1; x <= 1; x++)
            least = min(least, cell_clearance(word[x - way * on.stride]));
        *word = cell_with_clearance(*word, min(cell_clearance(*word), least + 1));
    }
}

uint *layout_find_words(const layout *l, lattice on) {
    uint *words = allocate((size_t)lattice_size(on), sizeof *words);
    int *parts = allocate((size_t)l->count, sizeof *parts);
    layout_find_parts(l, NULL, NULL, parts);
    for (int i = 0; i < l->count; i++)
        words[l->cells[i].index] = cell_make(cell_owner_for_room(l->cells[i].room),
                                             min(parts[i] + 1, MAX_REGION), MAX_CLEARANCE);
    limit_clearances(l, on, 1, words);
    limit_clearances(l, on, -1, words);
    free(parts);
    return words;
}
