#include "sim/probe/patches.h"

#include <stdlib.h>

#include "sim/figures.h"

enum {
    CELLS_PER_PATCH = 2048,
    FIRST_CAPACITY = 256,
};

void patches_create(patch_list *list, arena *memory) {
    *list = (patch_list){
        .device_patches = store_create(memory, FIRST_CAPACITY, sizeof(probe_patch)),
        .device_results = store_create(memory, FIRST_CAPACITY, sizeof(vec4)),
    };
}

void patches_destroy(patch_list *list) {
    store_destroy(&list->device_patches);
    store_destroy(&list->device_results);
    free(list->patches);
    free(list->results);
}

void patches_add(patch_list *list, probe_patch added) {
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 16;
        list->patches = reallocate(list->patches, list->capacity, sizeof(probe_patch));
        list->results = reallocate(list->results, list->capacity, sizeof(vec4));
    }
    list->patches[list->count++] = added;
}

void patches_add_area(patch_list *list, probe_patch whole, int limit) {
    int rows = whole.reach.y1 - whole.reach.y0;
    int wanted = rows * (whole.reach.x1 - whole.reach.x0) / CELLS_PER_PATCH + 1;
    int count = min(min(wanted, limit), rows);
    for (int i = 0; i < count; i++) {
        probe_patch piece = whole;
        piece.reach = window_band(whole.reach, i, count);
        patches_add(list, piece);
    }
}

void patches_upload(patch_list *list, batch *b) {
    store_upload(&list->device_patches, list->patches, list->count, b);
    store_reserve(&list->device_results, list->count, b);
}

void patches_measure(patch_list *list, patch_range range, field_image image, buffer *pool,
                     batch *b) {
    patch_params params = {image.cell_size, image.view, (int)range.first, image.has_rooms};
    RUN(b, probe_measure, 1, (int)range.count, &params, .values = image.values,
        .cells = image.cells, .patches = list->device_patches.buffer, .pool = pool,
        .results = list->device_results.buffer);
}

void patches_download(patch_list *list, batch *b) {
    batch_download(b, list->device_results.buffer, list->results, list->count * sizeof(vec4));
}

double patches_combine(const patch_list *list, patch_range range, reduction reduce,
                       double cell_area) {
    double sum = 0;
    double cells = 0;
    double largest = -INFINITY;
    for (size_t i = range.first; i < range.first + range.count; i++) {
        vec4 found = list->results[i];
        sum += found[0];
        cells += found[1];
        largest = fmax(largest, found[3]);
    }

    if (cells == 0)
        return NAN;
    switch (reduce) {
    case REDUCE_MIN:
        return 0 - largest;
    case REDUCE_MAX:
        return largest;
    case REDUCE_INTEGRAL:
        return sum * cell_area;
    default:
        return sum / cells;
    }
}
