// Device memory for arenas, and for workspaces. Drivers limit both the number of allocations and
// their size, so an arena's buffers share as few blocks as fit.

#include <stdlib.h>

#include "sim/compute/vulkan/vulkan.h"

enum {
    BLOCK_BYTES = 1 << 30, // Every device can allocate this much at once.
    WORKSPACE_STEP_BYTES = 1 << 20,
};

typedef struct blocks {
    VkDeviceMemory memory[ARENA_MAX_BUFFERS];
    size_t count;
} blocks;

static bool create_buffer(vulkan_device *v, size_t bytes, VkBuffer *created, fault *f) {
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = bytes,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                 VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                 VK_BUFFER_USAGE_TRANSFER_DST_BIT,
    };
    return vulkan_check(vkCreateBuffer(v->handle, &info, NULL, created), "create a buffer", f);
}

// Returns the first allowed type that has the properties, or -1.
static int find_memory_type(vulkan_device *v, uint32_t allowed, VkMemoryPropertyFlags wanted) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(v->physical, &memory);
    for (uint32_t i = 0; i < memory.memoryTypeCount; i++) {
        if ((allowed >> i & 1) && (memory.memoryTypes[i].propertyFlags & wanted) == wanted)
            return (int)i;
    }
    return -1;
}

static bool allocate_memory(vulkan_device *v, VkDeviceSize bytes, int type, VkDeviceMemory *memory,
                            fault *f) {
    if (type < 0)
        return fail(f, STATUS_UNAVAILABLE, "the device has no memory of the kind that is needed");
    VkMemoryAllocateFlagsInfo addressed = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT,
    };
    VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .pNext = &addressed,
        .allocationSize = bytes,
        .memoryTypeIndex = (uint32_t)type,
    };
    return vulkan_check(vkAllocateMemory(v->handle, &info, NULL, memory), "allocate memory", f);
}

static bool bind_memory(vulkan_device *v, VkBuffer bound, VkDeviceMemory memory,
                        VkDeviceSize offset, VkDeviceAddress *address, fault *f) {
    if (!vulkan_check(vkBindBufferMemory(v->handle, bound, memory, offset), "bind memory", f))
        return false;
    VkBufferDeviceAddressInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
        .buffer = bound,
    };
    *address = vkGetBufferDeviceAddress(v->handle, &info);
    return true;
}

// Gives one block to the buffers from `*next` on that fit in it, and moves `*next` past them.
static bool place_in_block(vulkan_device *v, arena *a, size_t *next, fault *f) {
    VkDeviceSize offsets[ARENA_MAX_BUFFERS];
    VkDeviceSize bytes = 0;
    uint32_t allowed = UINT32_MAX;
    size_t first = *next;
    size_t end = first;
    for (; end < a->buffer_count; end++) {
        const buffer *whole = a->buffers[end].whole;
        if (whole) {
            offsets[end] = offsets[whole - a->buffers] + a->buffers[end].first_byte;
            continue;
        }
        VkMemoryRequirements needs;
        vkGetBufferMemoryRequirements(v->handle, a->buffers[end].handle, &needs);
        offsets[end] = round_up(bytes, needs.alignment);
        if (end > first && offsets[end] + needs.size > BLOCK_BYTES)
            break;
        bytes = offsets[end] + needs.size;
        allowed &= needs.memoryTypeBits;
    }
    *next = end;

    VkDeviceMemory block = VK_NULL_HANDLE;
    int type = find_memory_type(v, allowed, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    if (!allocate_memory(v, bytes, type, &block, f))
        return false;
    blocks *owned = a->handle;
    owned->memory[owned->count++] = block;

    for (size_t i = first; i < end; i++) {
        if (!bind_memory(v, a->buffers[i].handle, block, offsets[i], &a->buffers[i].address, f))
            return false;
    }
    return true;
}

bool vulkan_allocate(device *d, arena *a, fault *f) {
    vulkan_device *v = (vulkan_device *)d;
    a->handle = allocate(1, sizeof(blocks));
    for (size_t i = 0; i < a->buffer_count; i++) {
        VkBuffer created = VK_NULL_HANDLE;
        if (!create_buffer(v, a->buffers[i].bytes, &created, f))
            return false;
        a->buffers[i].handle = created;
    }
    for (size_t next = 0; next < a->buffer_count;) {
        if (!place_in_block(v, a, &next, f))
            return false;
    }

    if (!vulkan_begin(v, f))
        return false;
    for (size_t i = 0; i < a->buffer_count; i++) {
        if (!a->buffers[i].whole)
            vkCmdFillBuffer(v->commands, a->buffers[i].handle, 0, VK_WHOLE_SIZE, 0);
    }
    return vulkan_finish(v, f);
}

void vulkan_release(device *d, arena *a) {
    vulkan_device *v = (vulkan_device *)d;
    for (size_t i = 0; i < a->buffer_count; i++)
        vkDestroyBuffer(v->handle, a->buffers[i].handle, NULL);
    blocks *owned = a->handle;
    for (size_t i = 0; i < owned->count; i++)
        vkFreeMemory(v->handle, owned->memory[i], NULL);
    free(owned);
}

// The host reads uncached memory many times more slowly, but not every device has cached.
static int find_staging_type(vulkan_device *v, uint32_t allowed) {
    VkMemoryPropertyFlags reachable =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    int type = find_memory_type(v, allowed, reachable | VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    return type >= 0 ? type : find_memory_type(v, allowed, reachable);
}

bool vulkan_reserve(vulkan_device *v, workspace *space, size_t bytes, fault *f) {
    if (bytes <= space->bytes)
        return true;
    vulkan_destroy_workspace(v, space);
    // Allocating holds up a tick, so there is room to grow.
    bytes = round_up(bytes + bytes / 2, WORKSPACE_STEP_BYTES);
    if (!create_buffer(v, bytes, &space->buffer, f))
        return false;

    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(v->handle, space->buffer, &needs);
    bool is_staging = space == &v->staging;
    int type = is_staging
                   ? find_staging_type(v, needs.memoryTypeBits)
                   : find_memory_type(v, needs.memoryTypeBits, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    if (!allocate_memory(v, needs.size, type, &space->memory, f) ||
        !bind_memory(v, space->buffer, space->memory, 0, &space->address, f))
        return false;
    if (is_staging &&
        !vulkan_check(vkMapMemory(v->handle, space->memory, 0, bytes, 0, (void **)&space->mapped),
                      "map memory", f))
        return false;
    space->bytes = bytes;
    return true;
}

void vulkan_destroy_workspace(vulkan_device *v, workspace *space) {
    vkDestroyBuffer(v->handle, space->buffer, NULL);
    vkFreeMemory(v->handle, space->memory, NULL);
    *space = (workspace){0};
}
