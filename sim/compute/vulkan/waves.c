// Records the runs of many batches. Their first runs make one wave, between a pair of barriers,
// their second runs the next, and so on. The runs of a wave that have the same kernel and size
// share a dispatch, so many small worlds cost the device about what one large world does.

#include <stdlib.h>
#include <string.h>

#include "shaders/common/table.h"
#include "sim/compute/vulkan/vulkan.h"

enum {
    ADDRESSES_BYTES = TABLE_ADDRESSES * sizeof(VkDeviceAddress),
    ROW_ALIGNMENT = 16,
};

_Static_assert(TABLE_ADDRESSES == KERNEL_MAX_BUFFERS, "a row has an address for every buffer");
_Static_assert(ADDRESSES_BYTES + KERNEL_MAX_PARAMS_BYTES <= VULKAN_ALIGNMENT,
               "a row and its padding take no more than `vulkan_table_bytes` allows");

typedef struct table_writer {
    char *rows;
    size_t used_bytes;
} table_writer;

size_t vulkan_table_bytes(batch *const *batches, size_t count) {
    size_t run_count = 0;
    for (size_t i = 0; i < count; i++)
        run_count += batches[i]->run_count;
    return run_count * VULKAN_ALIGNMENT;
}

static void write_row(table_writer *table, const run *r) {
    char *row = table->rows + table->used_bytes;
    for (size_t i = 0; i < r->kernel->binding_count; i++)
        memcpy(row + i * sizeof(VkDeviceAddress), &r->buffers[i]->address, sizeof(VkDeviceAddress));
    memcpy(row + ADDRESSES_BYTES, r->params, r->kernel->params_bytes);
    table->used_bytes += round_up(ADDRESSES_BYTES + r->kernel->params_bytes, ROW_ALIGNMENT);
}

static bool are_alike(const run *a, const run *b) {
    return a->kernel == b->kernel && a->width == b->width && a->height == b->height;
}

// Dispatches the first run with others like it. Returns how many are left, at the front.
static size_t dispatch_first(vulkan_device *v, table_writer *table, const run **runs,
                             size_t count) {
    const run *first = runs[0];
    const kernel *k = first->kernel;
    VkExtent3D workgroups = {
        .width = (uint32_t)((first->width + k->tile_width - 1) / k->tile_width),
        .height = (uint32_t)((first->height + k->tile_height - 1) / k->tile_height),
    };
    size_t start = table->used_bytes;
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        if (workgroups.depth < TABLE_ROWS && are_alike(runs[i], first)) {
            write_row(table, runs[i]);
            workgroups.depth++;
        } else {
            runs[left++] = runs[i];
        }
    }
    table->used_bytes = round_up(table->used_bytes, VULKAN_ALIGNMENT);
    VkDescriptorBufferInfo rows = {v->table.buffer, start, table->used_bytes - start};
    vulkan_dispatch(v, v->pipelines[k->shader->index], rows, workgroups);
    return left;
}

static size_t gather_wave(batch *const *batches, size_t count, size_t wave, const run **runs) {
    size_t gathered = 0;
    for (size_t i = 0; i < count; i++)
        if (wave < batches[i]->run_count)
            runs[gathered++] = &batches[i]->runs[wave];
    return gathered;
}

void vulkan_record_waves(vulkan_device *v, batch *const *batches, size_t count, char *rows,
                         bool is_profiled) {
    table_writer table = {rows, 0};
    const run **runs = allocate(count, sizeof(run *));
    for (size_t wave = 0, left; (left = gather_wave(batches, count, wave, runs)) > 0; wave++) {
        if (wave > 0)
            vulkan_wait_for_runs(v);
        while (left > 0)
            left = dispatch_first(v, &table, runs, left);
        if (is_profiled)
            vulkan_record_timestamp(v, wave + 1);
    }
    free((void *)runs);
}
