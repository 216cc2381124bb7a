// Opens and closes a Vulkan device.

#include <stdlib.h>

#include "sim/compute/vulkan/vulkan.h"

enum {
    CORES_FOR_A_PORTER = 4,
    MAX_PORTERS = 4,
};

static bool create_device(vulkan_device *v, fault *f) {
    const char *extension = VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
    VkPhysicalDeviceVulkan12Features features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        .uniformBufferStandardLayout = VK_TRUE,
        .timelineSemaphore = VK_TRUE,
        .bufferDeviceAddress = VK_TRUE,
    };
    VkDeviceQueueCreateInfo queue = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = v->queue_family,
        .queueCount = 1,
        .pQueuePriorities = &(float){1},
    };
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &features,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = 1,
        .ppEnabledExtensionNames = &extension,
    };
    if (!vulkan_check(vkCreateDevice(v->physical, &info, NULL, &v->handle), "open the device", f))
        return false;
    vkGetDeviceQueue(v->handle, v->queue_family, 0, &v->queue);
    return true;
}

static bool create_commands(vulkan_device *v, fault *f) {
    VkCommandPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
        .queueFamilyIndex = v->queue_family,
    };
    if (!vulkan_check(vkCreateCommandPool(v->handle, &pool, NULL, &v->command_pool),
                      "create a command pool", f))
        return false;

    VkCommandBufferAllocateInfo commands = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = v->command_pool,
        .commandBufferCount = 1,
    };
    return vulkan_check(vkAllocateCommandBuffers(v->handle, &commands, &v->commands),
                        "create a command buffer", f);
}

static bool create_clocks(vulkan_device *v, fault *f) {
    VkSemaphoreTypeCreateInfo timeline = {
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
        .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE,
    };
    VkSemaphoreCreateInfo semaphore = {
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO,
        .pNext = &timeline,
    };
    VkQueryPoolCreateInfo queries = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = VK_QUERY_TYPE_TIMESTAMP,
        .queryCount = VULKAN_MAX_TIMESTAMPS,
    };
    return vulkan_check(vkCreateSemaphore(v->handle, &semaphore, NULL, &v->timeline),
                        "create a semaphore", f) &&
           vulkan_check(vkCreateQueryPool(v->handle, &queries, NULL, &v->timestamps),
                        "create a query pool", f);
}

static void close_device(device *d) {
    vulkan_device *v = (vulkan_device *)d;
    if (v->handle) {
        vkDeviceWaitIdle(v->handle);
        vulkan_destroy_workspace(v, &v->staging);
        vulkan_destroy_workspace(v, &v->table);
        vulkan_destroy_pipelines(v);
        vkDestroyQueryPool(v->handle, v->timestamps, NULL);
        vkDestroySemaphore(v->handle, v->timeline, NULL);
        vkDestroyCommandPool(v->handle, v->command_pool, NULL);
        vkDestroyDevice(v->handle, NULL);
    }
    vulkan_instance_close(&v->instance);
    team_destroy(v->porters);
    free(v);
}

device *vulkan_open(const device_options *options, const kernel_table *kernels, fault *f) {
    static const backend_ops ops = {vulkan_allocate, vulkan_release, vulkan_submit, close_device};
    vulkan_device *v = allocate(1, sizeof *v);
    v->base.ops = &ops;
    int porters = (team_count_cores() + CORES_FOR_A_PORTER - 1) / CORES_FOR_A_PORTER;
    v->porters = team_create(porters < MAX_PORTERS ? porters : MAX_PORTERS);
    if (vulkan_instance_open(&v->instance, options->validate, f) && vulkan_choose(v, options, f) &&
        create_device(v, f) && create_commands(v, f) && create_clocks(v, f) &&
        vulkan_create_pipelines(v, kernels, f))
        return &v->base;
    close_device(&v->base);
    return NULL;
}
