// Records batches into one command buffer. The first runs of all the batches go between one pair
// of barriers, then their second runs, and so on: many small worlds cost the barriers of one.

#include <string.h>

#include "sim/compute/vulkan/vulkan.h"

// Makes all that was written so far visible to the given stages.
static void record_barrier(vulkan_device *v, VkPipelineStageFlags stages, VkAccessFlags accesses) {
    VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = accesses,
    };
    vkCmdPipelineBarrier(v->commands,
                         VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT,
                         stages, 0, 1, &barrier, 0, NULL, 0, NULL);
}

static void wait_before_transfers(vulkan_device *v) {
    record_barrier(v, VK_PIPELINE_STAGE_TRANSFER_BIT,
                   VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT);
}

static void wait_before_runs(vulkan_device *v) {
    record_barrier(v, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                   VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT);
}

bool vulkan_begin(vulkan_device *v, fault *f) {
    VkCommandBufferBeginInfo begin = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    if (!vulkan_check(vkResetCommandPool(v->handle, v->command_pool, 0), "reset commands", f) ||
        !vulkan_check(vkBeginCommandBuffer(v->commands, &begin), "record commands", f))
        return false;
    wait_before_transfers(v);
    return true;
}

bool vulkan_finish(vulkan_device *v, fault *f) {
    record_barrier(v, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    v->submitted++;
    VkTimelineSemaphoreSubmitInfo timeline = {
        .sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
        .signalSemaphoreValueCount = 1,
        .pSignalSemaphoreValues = &v->submitted,
    };
    VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .pNext = &timeline,
        .commandBufferCount = 1,
        .pCommandBuffers = &v->commands,
        .signalSemaphoreCount = 1,
        .pSignalSemaphores = &v->timeline,
    };
    VkSemaphoreWaitInfo wait = {
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
        .semaphoreCount = 1,
        .pSemaphores = &v->timeline,
        .pValues = &v->submitted,
    };
    return vulkan_check(vkEndCommandBuffer(v->commands), "record commands", f) &&
           vulkan_check(vkQueueSubmit(v->queue, 1, &submit, VK_NULL_HANDLE), "submit work", f) &&
           vulkan_check(vkWaitSemaphores(v->handle, &wait, UINT64_MAX), "finish work", f);
}

// Transfers

typedef enum transfer_stage {
    STAGE_MEASURE,
    STAGE_UPLOAD,
    STAGE_DOWNLOAD,
    STAGE_DELIVER,
} transfer_stage;

static void advance_transfer(vulkan_device *v, const transfer *t, size_t at, transfer_stage stage) {
    if (stage == STAGE_UPLOAD && t->is_upload) {
        memcpy(v->staging.mapped + at, t->host, t->bytes);
        VkBufferCopy region = {at, t->offset, t->bytes};
        vkCmdCopyBuffer(v->commands, v->staging.buffer, t->buffer->handle, 1, &region);
    } else if (stage == STAGE_DOWNLOAD && !t->is_upload) {
        VkBufferCopy region = {t->offset, at, t->bytes};
        vkCmdCopyBuffer(v->commands, t->buffer->handle, v->staging.buffer, 1, &region);
    } else if (stage == STAGE_DELIVER && !t->is_upload) {
        memcpy(t->host, v->staging.mapped + at, t->bytes);
    }
}

// Each transfer has its own stretch of the staging buffer. Returns how much they take together.
static size_t advance_transfers(vulkan_device *v, batch *const *batches, size_t count,
                                transfer_stage stage) {
    size_t at = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < batches[i]->transfer_count; j++) {
            advance_transfer(v, &batches[i]->transfers[j], at, stage);
            at += (batches[i]->transfers[j].bytes + 63) / 64 * 64;
        }
    }
    return at;
}

// Runs

static void record_run(vulkan_device *v, const run *r) {
    const kernel *k = r->kernel;
    VkDescriptorBufferInfo buffers[KERNEL_MAX_BUFFERS];
    VkWriteDescriptorSet writes[KERNEL_MAX_BUFFERS];
    for (uint32_t i = 0; i < k->binding_count; i++) {
        buffers[i] = (VkDescriptorBufferInfo){r->buffers[i]->handle, 0, VK_WHOLE_SIZE};
        writes[i] = (VkWriteDescriptorSet){
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstBinding = i,
            .descriptorCount = 1,
            .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
            .pBufferInfo = &buffers[i],
        };
    }

    vkCmdBindPipeline(v->commands, VK_PIPELINE_BIND_POINT_COMPUTE, v->pipelines[k->shader->index]);
    vkCmdPushDescriptorSetKHR(v->commands, VK_PIPELINE_BIND_POINT_COMPUTE, v->pipeline_layout, 0,
                              (uint32_t)k->binding_count, writes);
    vkCmdPushConstants(v->commands, v->pipeline_layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                       sizeof r->params, r->params);
    vkCmdDispatch(v->commands, (uint32_t)((r->width + k->tile_width - 1) / k->tile_width),
                  (uint32_t)((r->height + k->tile_height - 1) / k->tile_height), 1);
}

static void record_timestamp(vulkan_device *v, size_t index) {
    vkCmdWriteTimestamp(v->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, v->timestamps,
                        (uint32_t)index);
}

// With `is_profiled`, timestamp `wave + 1` follows each wave of runs.
static void record_waves(vulkan_device *v, batch *const *batches, size_t count, bool is_profiled) {
    size_t waves = 0;
    for (size_t i = 0; i < count; i++)
        waves = batches[i]->run_count > waves ? batches[i]->run_count : waves;

    for (size_t wave = 0; wave < waves; wave++) {
        wait_before_runs(v);
        for (size_t i = 0; i < count; i++) {
            if (wave < batches[i]->run_count)
                record_run(v, &batches[i]->runs[wave]);
        }
        if (is_profiled)
            record_timestamp(v, wave + 1);
    }
}

static double elapsed_ms(const vulkan_device *v, uint64_t start, uint64_t end) {
    return (double)((end - start) & v->timestamp_mask) * v->timestamp_ms;
}

// The timestamps are the start, the end of each profiled run, and the end.
static bool count_time(vulkan_device *v, const run *profiled, size_t profiled_count, fault *f) {
    uint64_t stamps[VULKAN_MAX_TIMESTAMPS];
    VkResult result = vkGetQueryPoolResults(
        v->handle, v->timestamps, 0, (uint32_t)profiled_count + 2, sizeof stamps, stamps,
        sizeof *stamps, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
    if (!vulkan_check(result, "read timestamps", f))
        return false;

    v->base.busy_ms += elapsed_ms(v, stamps[0], stamps[profiled_count + 1]);
    for (size_t i = 0; i < profiled_count; i++)
        device_count_run(&v->base, profiled[i].kernel, elapsed_ms(v, stamps[i], stamps[i + 1]));
    return true;
}

bool vulkan_submit(device *d, batch *const *batches, size_t count, fault *f) {
    vulkan_device *v = (vulkan_device *)d;
    // Runs that overlap cannot be timed apart.
    bool is_profiled =
        d->is_profiling && count == 1 && batches[0]->run_count + 2 <= VULKAN_MAX_TIMESTAMPS;
    size_t profiled_count = is_profiled ? batches[0]->run_count : 0;

    size_t staged_bytes = advance_transfers(v, batches, count, STAGE_MEASURE);
    if (!vulkan_reserve_staging(v, staged_bytes, f) || !vulkan_begin(v, f))
        return false;

    vkCmdResetQueryPool(v->commands, v->timestamps, 0, (uint32_t)profiled_count + 2);
    record_timestamp(v, 0);
    advance_transfers(v, batches, count, STAGE_UPLOAD);
    record_waves(v, batches, count, is_profiled);
    wait_before_transfers(v);
    advance_transfers(v, batches, count, STAGE_DOWNLOAD);
    record_timestamp(v, profiled_count + 1);
    if (!vulkan_finish(v, f))
        return false;

    advance_transfers(v, batches, count, STAGE_DELIVER);
    return count_time(v, is_profiled ? batches[0]->runs : NULL, profiled_count, f);
}
