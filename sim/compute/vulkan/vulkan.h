// What the parts of the Vulkan back end share.
#pragma once

#include <volk.h>

#include "sim/compute/backend.h"
#include "sim/compute/cpu/team.h"

typedef struct vulkan_instance {
    VkInstance handle;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice devices[DEVICE_MAX_LISTED];
    uint32_t device_count;
} vulkan_instance;

// A buffer of the back end's own, which grows as submissions need it to.
typedef struct workspace {
    VkBuffer buffer;
    VkDeviceMemory memory;
    VkDeviceAddress address;
    char *mapped; // If the host reaches it.
    size_t bytes;
} workspace;

typedef struct vulkan_device {
    device base;
    vulkan_instance instance;
    VkPhysicalDevice physical;
    VkDevice handle;
    uint32_t queue_family;
    VkQueue queue;

    VkDescriptorSetLayout set_layout;
    VkPipelineLayout pipeline_layout;
    VkPipeline *pipelines; // One for each kernel.
    size_t pipeline_count;
    VkPipeline mover; // See shaders/common/move.comp.

    VkCommandPool command_pool;
    VkCommandBuffer commands;
    VkSemaphore timeline;
    uint64_t submitted;
    VkQueryPool timestamps;
    double timestamp_ms;
    uint64_t timestamp_mask;
    workspace staging; // The host and the device both reach it.
    workspace table;   // See shaders/common/table.h.
    team *porters;     // They copy downloads out of the staging buffer.
} vulkan_device;

enum {
    VULKAN_MAX_TIMESTAMPS = 4096,
    VULKAN_ALIGNMENT = 256, // Of a uniform buffer's offset, on any device.
};

static inline size_t round_up(size_t bytes, size_t step) {
    return (bytes + step - 1) / step * step;
}

// instance.c

// Returns whether the result is success, and else fills the fault. `doing` completes "could not".
bool vulkan_check(VkResult result, const char *doing, fault *f);
bool vulkan_instance_open(vulkan_instance *instance, bool validate, fault *f);
void vulkan_instance_close(vulkan_instance *instance);

// choice.c

bool vulkan_choose(vulkan_device *v, const device_options *options, fault *f);

// pipelines.c

bool vulkan_create_pipelines(vulkan_device *v, const kernel_table *kernels, fault *f);
void vulkan_destroy_pipelines(vulkan_device *v);
// Records a dispatch, whose table is that part of a buffer.
void vulkan_dispatch(vulkan_device *v, VkPipeline pipeline, VkDescriptorBufferInfo rows,
                     VkExtent3D workgroups);

// memory.c

bool vulkan_allocate(device *d, arena *a, fault *f);
void vulkan_release(device *d, arena *a);
bool vulkan_reserve(vulkan_device *v, workspace *space, size_t bytes, fault *f);
void vulkan_destroy_workspace(vulkan_device *v, workspace *space);

// transfers.c. They take the start of the staging buffer.

size_t vulkan_transfer_bytes(batch *const *batches, size_t count);
void vulkan_record_transfers(vulkan_device *v, batch *const *batches, size_t count, bool uploads);
// Once the device has finished.
void vulkan_deliver_downloads(vulkan_device *v, batch *const *batches, size_t count);

// waves.c

size_t vulkan_table_bytes(batch *const *batches, size_t count);
// Writes the table to `rows`, from where it must reach the device's before the first wave. With
// `is_profiled`, timestamp `n + 1` follows the nth.
void vulkan_record_waves(vulkan_device *v, batch *const *batches, size_t count, char *rows,
                         bool is_profiled);

// submit.c

// Records a barrier between runs.
void vulkan_wait_for_runs(vulkan_device *v);
void vulkan_record_timestamp(vulkan_device *v, size_t index);
bool vulkan_begin(vulkan_device *v, fault *f);
// Submits what was recorded since `vulkan_begin`, and waits for it.
bool vulkan_finish(vulkan_device *v, fault *f);
bool vulkan_submit(device *d, batch *const *batches, size_t count, fault *f);
