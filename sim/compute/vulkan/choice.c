// Which Vulkan devices can run the kernels, and which of them is best.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/compute/vulkan/vulkan.h"

// What the largest kernels need.
enum {
    WORKGROUP_INVOCATIONS = 256,
    WORKGROUP_BYTES = 32768,
};

#define CONTAINER_HINT "in a container, NVIDIA's driver needs the `graphics` capability and libEGL"

typedef struct candidate {
    device_info info;
    VkPhysicalDeviceProperties properties;
    const char *lack; // What it would need to run the kernels, or NULL.
    uint32_t queue_family;
    uint32_t timestamp_bits;
} candidate;

static bool has_push_descriptors(VkPhysicalDevice physical) {
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(physical, NULL, &count, NULL);
    VkExtensionProperties *extensions = allocate(count, sizeof *extensions);
    vkEnumerateDeviceExtensionProperties(physical, NULL, &count, extensions);
    bool found = false;
    for (uint32_t i = 0; i < count; i++)
        found |= strcmp(extensions[i].extensionName, VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME) == 0;
    free(extensions);
    return found;
}

static bool has_buffer_addresses(VkPhysicalDevice physical) {
    VkPhysicalDeviceVulkan12Features newer = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
    };
    VkPhysicalDeviceFeatures2 features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
        .pNext = &newer,
    };
    vkGetPhysicalDeviceFeatures2(physical, &features);
    return newer.bufferDeviceAddress;
}

static bool has_subgroup_arithmetic(VkPhysicalDevice physical) {
    VkPhysicalDeviceSubgroupProperties subgroups = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES,
    };
    VkPhysicalDeviceProperties2 properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
        .pNext = &subgroups,
    };
    vkGetPhysicalDeviceProperties2(physical, &properties);
    return subgroups.supportedOperations & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT;
}

static bool find_queue_family(VkPhysicalDevice physical, candidate *c) {
    VkQueueFamilyProperties families[16];
    uint32_t count = COUNT_OF(families);
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (uint32_t i = 0; i < count; i++) {
        if ((families[i].queueFlags & VK_QUEUE_COMPUTE_BIT) && families[i].timestampValidBits) {
            c->queue_family = i;
            c->timestamp_bits = families[i].timestampValidBits;
            return true;
        }
    }
    return false;
}

static const char *find_lack(VkPhysicalDevice physical, candidate *c) {
    const VkPhysicalDeviceLimits *limits = &c->properties.limits;
    if (c->properties.apiVersion < VK_API_VERSION_1_2)
        return "Vulkan 1.2";
    if (limits->maxComputeWorkGroupInvocations < WORKGROUP_INVOCATIONS ||
        limits->maxComputeSharedMemorySize < WORKGROUP_BYTES)
        return "workgroups of 256 invocations with 32 KiB of shared memory";
    if (!has_buffer_addresses(physical))
        return "buffer device addresses";
    if (!has_push_descriptors(physical))
        return VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
    if (!has_subgroup_arithmetic(physical))
        return "subgroup arithmetic";
    if (!find_queue_family(physical, c))
        return "a compute queue with timestamps";
    return NULL;
}

static uint64_t largest_local_heap(VkPhysicalDevice physical) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(physical, &memory);
    uint64_t largest = 0;
    for (uint32_t i = 0; i < memory.memoryHeapCount; i++) {
        VkMemoryHeap heap = memory.memoryHeaps[i];
        if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) && heap.size > largest)
            largest = heap.size;
    }
    return largest;
}

static candidate examine(VkPhysicalDevice physical) {
    candidate c = {.info.backend = BACKEND_VULKAN};
    vkGetPhysicalDeviceProperties(physical, &c.properties);
    snprintf(c.info.name, sizeof c.info.name, "%s", c.properties.deviceName);
    c.info.is_gpu = c.properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
    c.info.memory_bytes = largest_local_heap(physical);
    c.lack = find_lack(physical, &c);
    return c;
}

// Zero for one that cannot be used.
static int rank(const candidate *c) {
    if (c->lack)
        return 0;
    if (!c->info.is_gpu)
        return 1;
    return c->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? 3 : 2;
}

// Examines every device, and returns the first of the best, or -1 if none can be used.
static int find_best(const vulkan_instance *instance, candidate *candidates) {
    int best = -1;
    int best_rank = 0;
    for (uint32_t i = 0; i < instance->device_count; i++) {
        candidates[i] = examine(instance->devices[i]);
        if (rank(&candidates[i]) > best_rank) {
            best = (int)i;
            best_rank = rank(&candidates[i]);
        }
    }
    return best;
}

static void explain_no_gpu(const candidate *candidates, uint32_t count, char *text, size_t size) {
    for (uint32_t i = 0; i < count; i++) {
        if (candidates[i].lack) {
            snprintf(text, size, "%s lacks %s", candidates[i].info.name, candidates[i].lack);
            return;
        }
    }
    snprintf(text, size, "%s (" CONTAINER_HINT ")",
             count ? "Vulkan has only a software device, far slower than the native kernels"
                   : "Vulkan found no device");
}

void vulkan_survey(device_list *list) {
    vulkan_instance instance;
    fault f;
    if (!vulkan_instance_open(&instance, false, &f)) {
        snprintf(list->reason, sizeof list->reason, "%.400s (" CONTAINER_HINT ")", f.message);
        vulkan_instance_close(&instance);
        return;
    }

    candidate candidates[DEVICE_MAX_LISTED];
    int best = find_best(&instance, candidates);
    for (uint32_t i = 0; i < instance.device_count; i++)
        list->vulkan[list->vulkan_count++] = candidates[i].info;

    if (best >= 0 && candidates[best].info.is_gpu) {
        list->chosen = best;
        snprintf(list->reason, sizeof list->reason,
                 "it is the first %s GPU that has what is needed",
                 rank(&candidates[best]) == 3 ? "discrete" : "integrated or virtual");
    } else {
        explain_no_gpu(candidates, instance.device_count, list->reason, sizeof list->reason);
    }
    vulkan_instance_close(&instance);
}

bool vulkan_choose(vulkan_device *v, const device_options *options, fault *f) {
    candidate candidates[DEVICE_MAX_LISTED];
    uint32_t count = v->instance.device_count;
    int index = find_best(&v->instance, candidates);
    if (options->has_index) {
        index = options->index;
        if (index < 0 || (uint32_t)index >= count)
            return fail(f, STATUS_INVALID_ARGUMENT,
                        "there is no Vulkan device %d: `sluice devices` lists the %u there are",
                        index, count);
    } else if (index < 0) {
        char reason[400];
        explain_no_gpu(candidates, count, reason, sizeof reason);
        return fail(f, STATUS_UNAVAILABLE, "%s", reason);
    }

    const candidate *chosen = &candidates[index];
    if (chosen->lack)
        return fail(f, STATUS_UNAVAILABLE, "%s lacks %s", chosen->info.name, chosen->lack);
    v->physical = v->instance.devices[index];
    v->queue_family = chosen->queue_family;
    v->timestamp_ms = chosen->properties.limits.timestampPeriod * 1e-6;
    v->timestamp_mask = UINT64_MAX >> (64 - chosen->timestamp_bits);
    v->base.info = chosen->info;
    v->base.max_buffer_bytes = chosen->properties.limits.maxStorageBufferRange;
    return true;
}
