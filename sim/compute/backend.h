// What a back end is given, and what it provides.
#pragma once

#include "sim/compute/compute.h"

enum {
    ARENA_MAX_BUFFERS = 64
};

struct buffer {
    // Of a half, which has no memory of its own. It comes right after the whole in their arena.
    const buffer *whole;
    size_t first_byte;

    size_t bytes;
    void *handle; // These two are the back end's own.
    uint64_t address;
};

struct arena {
    device *device;
    buffer buffers[ARENA_MAX_BUFFERS];
    size_t buffer_count;
    bool is_fully_used;
    uint64_t committed_bytes;
    void *handle; // The back end's own.
};

typedef struct transfer {
    buffer *buffer;
    size_t offset;
    size_t bytes;
    void *host;
    bool is_upload;
} transfer;

typedef struct run {
    _Alignas(16) unsigned char params[KERNEL_MAX_PARAMS_BYTES];
    const kernel *kernel;
    int width;
    int height;
    buffer *buffers[KERNEL_MAX_BUFFERS];
} run;

struct batch {
    transfer *transfers;
    size_t transfer_count;
    size_t transfer_capacity;
    run *runs;
    size_t run_count;
    size_t run_capacity;
    fault failure;
};

typedef struct backend_ops {
    // `release` follows, whether or not this succeeds.
    bool (*allocate)(device *d, arena *a, fault *f);
    void (*release)(device *d, arena *a);
    bool (*submit)(device *d, batch *const *batches, size_t count, fault *f);
    void (*close)(device *d);
} backend_ops;

// A back end's own struct starts with this one.
struct device {
    const backend_ops *ops;
    const kernel_table *kernels;
    device_info info;
    uint64_t max_buffer_bytes;
    uint64_t used_bytes;
    double max_world_bytes; // Zero is no limit but the device's.
    double busy_ms;
    uint64_t wave_count;
    bool is_profiling;
    pass_time *profile; // One for each kernel.

    size_t batches_abreast; // How many it gains from running side by side. Zero is any number.
    interlude interlude;
    double slice_items;  // The work that has lately taken about one slice's time.
    double interlude_ms; // The time that interludes have taken, in all.
};

// Empties a batch, and has it take no more until it is cleared.
void batch_fail(batch *b, const fault *why);

// A rough measure of work.
int64_t run_items(const run *r);
double batch_items(const batch *b);

// Carries out batches in slices, with an interlude between them.
bool device_submit_in_slices(device *d, batch *const *batches, size_t count, fault *f);
// A back end may also call this in the middle of one long run.
void device_take_interlude(device *d);
// A clock that stands still during interludes.
double device_own_ms(const device *d);

// For a back end to call while the device is profiling.
void device_count_run(device *d, const kernel *k, double elapsed_ms);

// `device_open`, for any table of kernels.
device *device_open_with(const device_options *options, const kernel_table *kernels, fault *f);

void cpu_describe(device_info *info);
device *cpu_open(const device_options *options);

// Fills in the list's Vulkan devices, its choice and its reason.
void vulkan_survey(device_list *list);
device *vulkan_open(const device_options *options, const kernel_table *kernels, fault *f);
