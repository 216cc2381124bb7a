// What the parts of the Vulkan back end share.
#pragma once

#include <volk.h>

#include "sim/compute/backend.h"

typedef struct vulkan_instance {
    VkInstance handle;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice devices[DEVICE_MAX_LISTED];
    uint32_t device_count;
} vulkan_instance;

// Memory that the host and the device both reach.
typedef struct staging {
    VkBuffer buffer;
    VkDeviceMemory memory;
    char *mapped;
    size_t bytes;
} staging;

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

    VkCommandPool command_pool;
    VkCommandBuffer commands;
    VkSemaphore timeline;
    uint64_t submitted;
    VkQueryPool timestamps;
    double timestamp_ms;
    uint64_t timestamp_mask;
    staging staging;
} vulkan_device;

enum {
    VULKAN_MAX_TIMESTAMPS = 4096
};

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

// memory.c

bool vulkan_allocate(device *d, arena *a, fault *f);
void vulkan_release(device *d, arena *a);
bool vulkan_reserve_staging(vulkan_device *v, size_t bytes, fault *f);
void vulkan_destroy_staging(vulkan_device *v);

// submit.c

bool vulkan_begin(vulkan_device *v, fault *f);
// Submits what was recorded since `vulkan_begin`, and waits for it.
bool vulkan_finish(vulkan_device *v, fault *f);
bool vulkan_submit(device *d, batch *const *batches, size_t count, fault *f);
