// The connection to Vulkan's loader, which is opened at run time so that none is needed to start.

#include <stdio.h>
#include <stdlib.h>

#include "sim/compute/vulkan/vulkan.h"

bool vulkan_check(VkResult result, const char *doing, fault *f) {
    switch (result) {
    case VK_SUCCESS:
    case VK_INCOMPLETE:
        return true;
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return fail(f, STATUS_RESOURCE_EXHAUSTED, "could not %s: out of memory", doing);
    case VK_ERROR_DEVICE_LOST:
        return fail(f, STATUS_UNAVAILABLE, "could not %s: the device was lost", doing);
    case VK_ERROR_INCOMPATIBLE_DRIVER:
        return fail(f, STATUS_UNAVAILABLE, "could not %s: no Vulkan driver is installed", doing);
    case VK_ERROR_LAYER_NOT_PRESENT:
        return fail(f, STATUS_UNAVAILABLE, "could not %s: the validation layer is missing", doing);
    default:
        return fail(f, STATUS_UNAVAILABLE, "could not %s: Vulkan error %d", doing, result);
    }
}

static VKAPI_ATTR VkBool32 VKAPI_CALL abort_on_message(
    VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT types,
    const VkDebugUtilsMessengerCallbackDataEXT *message, void *context) {
    (void)severity;
    (void)types;
    (void)context;
    fprintf(stderr, "sluice: Vulkan validation: %s\n", message->pMessage);
    abort();
}

static const VkDebugUtilsMessengerCreateInfoEXT messenger_info = {
    .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
    .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
    .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                   VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
    .pfnUserCallback = abort_on_message,
};

static void ask_for_validation(VkInstanceCreateInfo *info) {
    static const char *const layer = "VK_LAYER_KHRONOS_validation";
    static const char *const extensions[] = {
        VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
        VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME,
    };
    static const VkValidationFeatureEnableEXT synchronisation =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    static const VkValidationFeaturesEXT features = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .pNext = &messenger_info,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures = &synchronisation,
    };
    info->pNext = &features;
    info->enabledLayerCount = 1;
    info->ppEnabledLayerNames = &layer;
    info->enabledExtensionCount = COUNT_OF(extensions);
    info->ppEnabledExtensionNames = extensions;
}

bool vulkan_instance_open(vulkan_instance *instance, bool validate, fault *f) {
    *instance = (vulkan_instance){0};
    if (volkInitialize() != VK_SUCCESS)
        return fail(f, STATUS_UNAVAILABLE, "Vulkan's loader, libvulkan.so.1, is not installed");

    VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .pApplicationName = "sluice",
        .apiVersion = VK_API_VERSION_1_2,
    };
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &application,
    };
    if (validate)
        ask_for_validation(&info);
    if (!vulkan_check(vkCreateInstance(&info, NULL, &instance->handle), "start Vulkan", f))
        return false;
    volkLoadInstance(instance->handle);

    if (validate && !vulkan_check(vkCreateDebugUtilsMessengerEXT(instance->handle, &messenger_info,
                                                                 NULL, &instance->messenger),
                                  "listen to the validation layer", f))
        return false;

    uint32_t count = DEVICE_MAX_LISTED;
    VkResult listed = vkEnumeratePhysicalDevices(instance->handle, &count, instance->devices);
    // This is how the loader says that none of its drivers found a device.
    if (listed == VK_ERROR_INITIALIZATION_FAILED)
        return true;
    if (!vulkan_check(listed, "list Vulkan's devices", f))
        return false;
    instance->device_count = count;
    return true;
}

void vulkan_instance_close(vulkan_instance *instance) {
    if (instance->messenger)
        vkDestroyDebugUtilsMessengerEXT(instance->handle, instance->messenger, NULL);
    if (instance->handle)
        vkDestroyInstance(instance->handle, NULL);
}
