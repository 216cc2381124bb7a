// A list of pieces of fields, which the device reduces to four numbers each. They are all that is
// read back.
#pragma once

#include "shaders/probe/kernels.h"
#include "sim/solver.h"

typedef struct patch_list {
    probe_patch *patches;
    vec4 *results;
    size_t count;
    size_t capacity;
    store device_patches;
    store device_results;
} patch_list;

typedef struct patch_range {
    size_t first;
    size_t count;
} patch_range;

void patches_create(patch_list *list, arena *memory);
void patches_destroy(patch_list *list);

void patches_add(patch_list *list, probe_patch added);
// Cuts it into at most `limit` bands of rows, so that a large one keeps a GPU busy.
void patches_add_area(patch_list *list, probe_patch whole, int limit);

void patches_upload(patch_list *list, batch *b);
void patches_measure(patch_list *list, patch_range range, field_image image, buffer *pool,
                     batch *b);
void patches_download(patch_list *list, batch *b);

// NaN if they held no fluid.
double patches_combine(const patch_list *list, patch_range range, reduction reduce,
                       double cell_area);
