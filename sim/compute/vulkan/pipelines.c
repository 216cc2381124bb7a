// Compiles every kernel when the device opens, so that no tick waits for a compiler. They share one
// layout: a pushed descriptor of the dispatch's table.

#include <stdlib.h>

#include "sim/compute/vulkan/vulkan.h"

static const uint32_t move_spirv[] =
#include "move.spirv.inc"
    ;

static bool create_layout(vulkan_device *v, fault *f) {
    VkDescriptorSetLayoutBinding table = {
        .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
        .descriptorCount = 1,
        .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT,
    };
    VkDescriptorSetLayoutCreateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
        .bindingCount = 1,
        .pBindings = &table,
    };
    if (!vulkan_check(vkCreateDescriptorSetLayout(v->handle, &set, NULL, &v->set_layout),
                      "create a descriptor layout", f))
        return false;

    VkPipelineLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &v->set_layout,
    };
    return vulkan_check(vkCreatePipelineLayout(v->handle, &layout, NULL, &v->pipeline_layout),
                        "create a pipeline layout", f);
}

static bool compile(vulkan_device *v, const shader *code, VkPipeline *compiled, fault *f) {
    VkShaderModuleCreateInfo source = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = code->spirv_bytes,
        .pCode = code->spirv,
    };
    VkShaderModule module;
    if (!vulkan_check(vkCreateShaderModule(v->handle, &source, NULL, &module), "load a shader", f))
        return false;

    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage.stage = VK_SHADER_STAGE_COMPUTE_BIT,
        .stage.module = module,
        .stage.pName = "main",
        .layout = v->pipeline_layout,
    };
    VkResult result = vkCreateComputePipelines(v->handle, VK_NULL_HANDLE, 1, &info, NULL, compiled);
    vkDestroyShaderModule(v->handle, module, NULL);
    return vulkan_check(result, "compile a shader", f);
}

bool vulkan_create_pipelines(vulkan_device *v, const kernel_table *kernels, fault *f) {
    v->pipelines = allocate(kernels->count, sizeof(VkPipeline));
    v->pipeline_count = kernels->count;
    if (!create_layout(v, f))
        return false;
    for (size_t i = 0; i < kernels->count; i++) {
        if (!compile(v, kernels->kernels[i]->shader, &v->pipelines[i], f))
            return false;
    }
    return compile(v, &(shader){.spirv = move_spirv, .spirv_bytes = sizeof move_spirv}, &v->mover,
                   f);
}

void vulkan_destroy_pipelines(vulkan_device *v) {
    for (size_t i = 0; i < v->pipeline_count; i++)
        vkDestroyPipeline(v->handle, v->pipelines[i], NULL);
    free((void *)v->pipelines);
    vkDestroyPipeline(v->handle, v->mover, NULL);
    vkDestroyPipelineLayout(v->handle, v->pipeline_layout, NULL);
    vkDestroyDescriptorSetLayout(v->handle, v->set_layout, NULL);
}

void vulkan_dispatch(vulkan_device *v, VkPipeline pipeline, VkDescriptorBufferInfo rows,
                     VkExtent3D workgroups) {
    VkWriteDescriptorSet table = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .descriptorCount = 1,
        .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
        .pBufferInfo = &rows,
    };
    vkCmdBindPipeline(v->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdPushDescriptorSetKHR(v->commands, VK_PIPELINE_BIND_POINT_COMPUTE, v->pipeline_layout, 0, 1,
                              &table);
    vkCmdDispatch(v->commands, workgroups.width, workgroups.height, workgroups.depth);
}
