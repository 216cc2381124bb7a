#include <stdlib.h>

#include "sim/compute/backend.h"

const char *backend_name(backend b) {
    static const char *const names[] = {
        [BACKEND_AUTO] = "auto",
        [BACKEND_VULKAN] = "vulkan",
        [BACKEND_CPU] = "cpu",
    };
    return names[b];
}

void device_survey(device_list *list) {
    *list = (device_list){.chosen = -1};
    cpu_describe(&list->cpu);
    vulkan_survey(list);
}

static device *open_backend(device_options options, const kernel_table *kernels, fault *f) {
    if (options.backend == BACKEND_CPU)
        return cpu_open(&options);

    if (options.backend == BACKEND_AUTO && !options.has_index) {
        device_list list;
        device_survey(&list);
        if (list.chosen < 0)
            return cpu_open(&options);
    }
    return vulkan_open(&options, kernels, f);
}

device *device_open_with(const device_options *options, const kernel_table *kernels, fault *f) {
    device *d = open_backend(*options, kernels, f);
    if (!d)
        return NULL;
    d->kernels = kernels;
    d->max_world_bytes = options->max_world_bytes;
    d->profile = allocate(kernels->count, sizeof(pass_time));
    return d;
}

void device_close(device *d) {
    if (!d)
        return;
    CHECK(d->used_bytes == 0);
    free(d->profile);
    d->ops->close(d);
}

const device_info *device_describe(const device *d) {
    return &d->info;
}

double device_busy_ms(const device *d) {
    return d->busy_ms;
}

uint64_t device_wave_count(const device *d) {
    return d->wave_count;
}

uint64_t device_used_bytes(const device *d) {
    return d->used_bytes;
}

void device_start_profile(device *d) {
    for (size_t i = 0; i < d->kernels->count; i++)
        d->profile[i] = (pass_time){.name = d->kernels->kernels[i]->name};
    d->is_profiling = true;
}

void device_count_run(device *d, const kernel *k, double elapsed_ms) {
    d->profile[k->shader->index].runs++;
    d->profile[k->shader->index].total_ms += elapsed_ms;
}

const pass_time *device_end_profile(device *d, size_t *count) {
    d->is_profiling = false;
    *count = d->kernels->count;
    return d->profile;
}
