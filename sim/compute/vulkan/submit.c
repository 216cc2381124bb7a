// Records batches into one command buffer, submits it, and waits.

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

static void wait_for_all(vulkan_device *v) {
    record_barrier(v, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT,
                   VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT |
                       VK_ACCESS_UNIFORM_READ_BIT | VK_ACCESS_SHADER_READ_BIT |
                       VK_ACCESS_SHADER_WRITE_BIT);
}

void vulkan_wait_for_runs(vulkan_device *v) {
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
    wait_for_all(v);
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

void vulkan_record_timestamp(vulkan_device *v, size_t index) {
    vkCmdWriteTimestamp(v->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, v->timestamps,
                        (uint32_t)index);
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

    // The table is staged after the transfers.
    VkBufferCopy table = {
        .srcOffset = vulkan_transfer_bytes(batches, count),
        .size = vulkan_table_bytes(batches, count),
    };
    if (!vulkan_reserve(v, &v->staging, table.srcOffset + table.size, f) ||
        !vulkan_reserve(v, &v->table, table.size, f) || !vulkan_begin(v, f))
        return false;

    vkCmdResetQueryPool(v->commands, v->timestamps, 0, (uint32_t)profiled_count + 2);
    vulkan_record_timestamp(v, 0);
    vulkan_record_transfers(v, batches, count, true);
    if (table.size > 0) {
        vkCmdCopyBuffer(v->commands, v->staging.buffer, v->table.buffer, 1, &table);
        wait_for_all(v);
        vulkan_record_waves(v, batches, count, v->staging.mapped + table.srcOffset, is_profiled);
    }
    wait_for_all(v);
    vulkan_record_transfers(v, batches, count, false);
    vulkan_record_timestamp(v, profiled_count + 1);
    if (!vulkan_finish(v, f))
        return false;

    vulkan_deliver_downloads(v, batches, count);
    return count_time(v, is_profiled ? batches[0]->runs : NULL, profiled_count, f);
}
