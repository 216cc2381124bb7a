#include "sim/codec/shell_finder.h"

#include <stdlib.h>

#include "protocol/codec/shell.h"
#include "shaders/codec/kernels.h"

// Every device can run 65,535 rows of items.
enum {
    MAX_WORDS = 65535 * CODEC_ROW / 32
};

_Static_assert((int)MAX_WORDS <= SHELL_MAX_WORDS, "a decoder must accept every lattice");

// A tank that is a whole number of spacings long should not gain a cell by it.
static const double rounding = 1e-6;

struct shell_finder {
    device *device;
    arena *memory;
    batch *batch;
    store claims;
    store filled;
    store cells;
    store offsets;
    store claimants;

    size_t count;
    slab host_words; // The cells on their way up, and then the offsets on their way down.
    slab host_claimants;
};

shell_finder *shell_finder_create(device *d, fault *f) {
    shell_finder *finder = allocate(1, sizeof *finder);
    finder->device = d;
    finder->memory = arena_create(d);
    finder->batch = batch_create();
    finder->claims = store_create(finder->memory, 1, sizeof(uint));
    finder->filled = store_create(finder->memory, 1, sizeof(uint));
    finder->cells = store_create(finder->memory, 1, sizeof(uint));
    finder->offsets = store_create(finder->memory, 1, sizeof(uint));
    finder->claimants = store_create(finder->memory, 1, sizeof(vec4));
    if (arena_commit(finder->memory, f))
        return finder;
    shell_finder_destroy(finder);
    return NULL;
}

void shell_finder_destroy(shell_finder *finder) {
    if (!finder)
        return;
    store_destroy(&finder->claims);
    store_destroy(&finder->filled);
    store_destroy(&finder->cells);
    store_destroy(&finder->offsets);
    store_destroy(&finder->claimants);
    slab_clear(&finder->host_words);
    slab_clear(&finder->host_claimants);
    batch_destroy(finder->batch);
    arena_destroy(finder->memory);
    free(finder);
}

static bool fail_for_memory(fault *f) {
    return fail(f, STATUS_RESOURCE_EXHAUSTED, "there is not enough memory for a frame");
}

static bool submit(shell_finder *finder, fault *f) {
    if (!batch_failure(finder->batch))
        return device_submit(finder->device, &finder->batch, 1, f);
    *f = *batch_failure(finder->batch);
    return false;
}

// Fails if it would be too large.
static bool plan_lattice(const shell_source *source, int pitch, shell_lattice *l) {
    *l = (shell_lattice){.dimensions = source->dimensions, .cells = {1, 1, 1}};
    for (int axis = 0; axis < source->dimensions; axis++) {
        double cells = ceil(source->size[axis] / (pitch * source->spacing) * (1 - rounding));
        if (cells > SHELL_MAX_SIDE)
            return false;
        l->cells[axis] = (int)cells;
        l->cell_size[axis] = (float)(source->size[axis] / cells);
    }
    return shell_words(l) <= MAX_WORDS;
}

static claim_lattice over_items(const shell_lattice *l, double spacing, size_t count) {
    claim_lattice items = {
        .columns = l->cells[0],
        .rows = l->cells[1],
        .layers = l->cells[2],
        .row_words = (int)shell_row_words(l),
        .is_flat = l->dimensions == 2,
        .count = (int)count,
    };
    for (int axis = 0; axis < l->dimensions; axis++)
        items.cells_in_spacing[axis] = (float)spacing / l->cell_size[axis];
    return items;
}

static int rows_for(claim_lattice items) {
    return (items.count + CODEC_ROW - 1) / CODEC_ROW;
}

static bool find_filled(shell_finder *finder, const shell_source *source, const shell_lattice *l,
                        shell *found, fault *f) {
    uint32_t *filled = shell_begin(found, l);
    if (!filled)
        return fail_for_memory(f);
    size_t word_count = shell_words(l);
    claim_lattice cells = over_items(l, source->spacing, 32 * word_count);
    claim_lattice particles = over_items(l, source->spacing, (size_t)source->count);
    claim_lattice words = over_items(l, source->spacing, word_count);

    batch *b = finder->batch;
    batch_clear(b);
    store_reserve(&finder->claims, 32 * word_count, b);
    store_reserve(&finder->filled, word_count, b);
    buffer *claims = finder->claims.buffer;
    RUN(b, codec_clear, CODEC_ROW, rows_for(cells), &cells, .claims = claims);
    RUN(b, codec_claim, source->count, 1, &particles, .positions = source->positions,
        .claims = claims);
    RUN(b, codec_fill, CODEC_ROW, rows_for(words), &words, .claims = claims,
        .filled = finder->filled.buffer);
    batch_download(b, finder->filled.buffer, filled, word_count * sizeof *filled);
    return submit(finder, f);
}

static bool read_points(shell_finder *finder, const shell_source *source, shell *found, fault *f) {
    size_t count = found->count;
    uint32_t *words = slab_reserve(&finder->host_words, count, sizeof *words);
    vec4 *claimants = slab_reserve(&finder->host_claimants, count, sizeof *claimants);
    if (!words || !claimants)
        return fail_for_memory(f);
    shell_point *points = found->points.items;
    for (size_t i = 0; i < count; i++)
        words[i] = points[i].cell;

    batch *b = finder->batch;
    batch_clear(b);
    store_reserve(&finder->offsets, count, b);
    store_reserve(&finder->claimants, count, b);
    store_upload(&finder->cells, words, count, b);
    claim_lattice items = over_items(&found->lattice, source->spacing, count);
    RUN(b, codec_point, CODEC_ROW, rows_for(items), &items, .cells = finder->cells.buffer,
        .claims = finder->claims.buffer, .positions = source->positions, .ids = source->ids,
        .dye = source->dye, .offsets = finder->offsets.buffer,
        .claimants = finder->claimants.buffer);
    batch_download(b, finder->offsets.buffer, words, count * sizeof *words);
    batch_download(b, finder->claimants.buffer, claimants, count * sizeof *claimants);
    if (!submit(finder, f))
        return false;

    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            points[i].offset[axis] = (int8_t)(words[i] >> 8 * axis);
    finder->count = count;
    return true;
}

bool shell_finder_run(shell_finder *finder, const shell_source *source, int *pitch,
                      size_t max_points, shell *found, fault *f) {
    finder->count = 0;
    for (*pitch = max(*pitch, 1);; ++*pitch) {
        shell_lattice l;
        if (!plan_lattice(source, *pitch, &l))
            continue;
        if (!find_filled(finder, source, &l, found, f))
            return false;
        if (shell_find_points(found, max_points))
            return read_points(finder, source, found, f);
        if (found->count <= max_points)
            return fail_for_memory(f);
    }
}

const vec4 *shell_finder_claimants(const shell_finder *finder, size_t *count) {
    *count = finder->count;
    return finder->host_claimants.items;
}
