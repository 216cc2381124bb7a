// Uploads and downloads, through the staging buffer. Each has its own stretch of that, after a
// table for the uploads and one for the downloads. A copy command costs far more than a few bytes
// do, so the small transfers of many batches are rows of those tables, and share a dispatch.

#include <string.h>

#include "shaders/common/table.h"
#include "sim/compute/vulkan/vulkan.h"

enum {
    STRETCH_ALIGNMENT = 64,
    MAX_MOVED_BYTES = 64 << 10,
    SHARE_BYTES = 1 << 20, // Of the staging buffer, that one thread delivers at a time.
};

// As in shaders/common/move.comp.
typedef struct move {
    _Alignas(16) VkDeviceAddress source;
    VkDeviceAddress target;
    uint32_t word_count;
} move;

static size_t moves_bytes(batch *const *batches, size_t count) {
    size_t transfer_count = 0;
    for (size_t i = 0; i < count; i++)
        transfer_count += batches[i]->transfer_count;
    return round_up(transfer_count * sizeof(move), VULKAN_ALIGNMENT);
}

static size_t stretch_bytes(const transfer *t) {
    return round_up(t->bytes, STRETCH_ALIGNMENT);
}

size_t vulkan_transfer_bytes(batch *const *batches, size_t count) {
    size_t bytes = 2 * moves_bytes(batches, count);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < batches[i]->transfer_count; j++)
            bytes += stretch_bytes(&batches[i]->transfers[j]);
    return bytes;
}

static bool is_movable(const transfer *t) {
    return t->bytes <= MAX_MOVED_BYTES && t->bytes % sizeof(uint32_t) == 0 && t->offset == 0;
}

static move move_for(const vulkan_device *v, const transfer *t, size_t at) {
    VkDeviceAddress staged = v->staging.address + at;
    uint32_t word_count = (uint32_t)(t->bytes / sizeof(uint32_t));
    return t->is_upload ? (move){staged, t->buffer->address, word_count}
                        : (move){t->buffer->address, staged, word_count};
}

static void record_moves(vulkan_device *v, size_t table_at, size_t count) {
    for (size_t done = 0; done < count; done += MOVE_ROWS) {
        uint32_t depth = count - done < MOVE_ROWS ? (uint32_t)(count - done) : MOVE_ROWS;
        VkDescriptorBufferInfo rows = {v->staging.buffer, table_at + done * sizeof(move),
                                       depth * sizeof(move)};
        vulkan_dispatch(v, v->mover, rows, (VkExtent3D){1, 1, depth});
    }
}

static void record_copy(vulkan_device *v, const transfer *t, size_t at) {
    if (t->is_upload)
        vkCmdCopyBuffer(v->commands, v->staging.buffer, t->buffer->handle, 1,
                        &(VkBufferCopy){at, t->offset, t->bytes});
    else
        vkCmdCopyBuffer(v->commands, t->buffer->handle, v->staging.buffer, 1,
                        &(VkBufferCopy){t->offset, at, t->bytes});
}

void vulkan_record_transfers(vulkan_device *v, batch *const *batches, size_t count, bool uploads) {
    size_t table_bytes = moves_bytes(batches, count);
    size_t table_at = uploads ? 0 : table_bytes;
    size_t move_count = 0;
    size_t at = 2 * table_bytes;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < batches[i]->transfer_count; j++) {
            const transfer *t = &batches[i]->transfers[j];
            if (uploads && t->is_upload)
                memcpy(v->staging.mapped + at, t->host, t->bytes);
            if (t->is_upload == uploads && count > 1 && is_movable(t))
                ((move *)(v->staging.mapped + table_at))[move_count++] = move_for(v, t, at);
            else if (t->is_upload == uploads)
                record_copy(v, t, at);
            at += stretch_bytes(t);
        }
    }
    record_moves(v, table_at, move_count);
}

typedef struct delivery {
    const char *staged;
    batch *const *batches;
    size_t count;
} delivery;

static void deliver_share(void *context, int index) {
    const delivery *d = context;
    size_t share_start = (size_t)index * SHARE_BYTES;
    size_t share_end = share_start + SHARE_BYTES;
    size_t at = 2 * moves_bytes(d->batches, d->count);
    for (size_t i = 0; i < d->count; i++) {
        for (size_t j = 0; j < d->batches[i]->transfer_count; j++) {
            const transfer *t = &d->batches[i]->transfers[j];
            size_t start = at > share_start ? at : share_start;
            size_t end = at + t->bytes < share_end ? at + t->bytes : share_end;
            if (!t->is_upload && start < end)
                memcpy((char *)t->host + (start - at), d->staged + start, end - start);
            at += stretch_bytes(t);
        }
    }
}

// One core copies more slowly than the bus does.
void vulkan_deliver_downloads(vulkan_device *v, batch *const *batches, size_t count) {
    size_t shares = round_up(vulkan_transfer_bytes(batches, count), SHARE_BYTES) / SHARE_BYTES;
    team_run(v->porters, deliver_share, &(delivery){v->staging.mapped, batches, count},
             (int)shares);
}
