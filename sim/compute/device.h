// Where fluid is computed: a Vulkan device, or the native kernels.
#pragma once

#include <stdint.h>

#include "protocol/fault.h"

typedef enum backend {
    BACKEND_AUTO, // A hardware Vulkan device, else the native kernels.
    BACKEND_VULKAN,
    BACKEND_CPU,
} backend;

typedef struct device_options {
    backend backend;
    bool has_index;
    int index;              // Among the Vulkan devices, as `device_survey` lists them.
    int threads;            // For the native kernels. Zero is one for each core.
    double max_world_bytes; // For all worlds together. Zero is what the device can spare.
    bool validate;          // Loads Vulkan's validation layer, and aborts on any message from it.
} device_options;

typedef struct device_info {
    char name[256];
    backend backend; // Never BACKEND_AUTO.
    bool is_gpu;     // False for the native kernels and for software Vulkan.
    uint64_t memory_bytes;
} device_info;

enum {
    DEVICE_MAX_LISTED = 16
};

typedef struct device_list {
    device_info vulkan[DEVICE_MAX_LISTED];
    int vulkan_count;
    device_info cpu;
    int chosen;       // The Vulkan device that BACKEND_AUTO takes, or -1 for the native kernels.
    char reason[512]; // Why, as a sentence.
} device_list;

typedef struct device device;

void device_survey(device_list *list);
device *device_open(const device_options *options, fault *f);
// Its sims must have been destroyed.
void device_close(device *d);
// Constant while the device is open, so any thread may read it.
const device_info *device_describe(const device *d);
const char *backend_name(backend b);

// What to do every few milliseconds in the midst of long work. It may use the device, for any sim
// but those that are at work, and it never changes their results.
typedef struct interlude {
    void (*play)(void *context); // NULL is none, and then work is not divided.
    void *context;
} interlude;

// There is none during an interlude, unless that sets another.
void device_set_interlude(device *d, interlude wanted);

// Time that the device has spent on work, leaving out the host's share and any waiting.
double device_busy_ms(const device *d);

// How many times its runs have had to wait for those before. Batches side by side share the waits.
uint64_t device_wave_count(const device *d);

// The memory that its worlds hold.
uint64_t device_used_bytes(const device *d);
// That as a share of what they may hold.
double device_used_share(const device *d);

// While a profile is on, each kernel run is timed, which slows it a little.
typedef struct pass_time {
    const char *name;
    uint64_t runs;
    double total_ms;
} pass_time;

void device_start_profile(device *d);
// Returns a row for each kernel. They last until the next profile starts.
const pass_time *device_end_profile(device *d, size_t *count);
