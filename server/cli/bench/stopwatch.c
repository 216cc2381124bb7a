#include "server/cli/bench/stopwatch.h"

#include <time.h>
#include <uv.h>

enum {
    WAKING_BYTES = 128 << 20
};

static const uint64_t waking_ns = 2000000000;

bool time_laps(device *d, int64_t count, lap_work *work, void *context, lap_time *mean, fault *f) {
    double busy_ms = device_busy_ms(d);
    uint64_t waves = device_wave_count(d);
    uint64_t start_ns = uv_hrtime();
    for (int64_t i = 0; i < count; i++) {
        if (!work(context, f))
            return false;
    }
    mean->wall_ms = (double)(uv_hrtime() - start_ns) / 1e6 / (double)count;
    mean->device_ms = (device_busy_ms(d) - busy_ms) / (double)count;
    mean->dispatches = (double)(device_wave_count(d) - waves) / (double)count;
    return true;
}

json_t *profile_laps(device *d, int64_t count, lap_work *work, void *context, fault *f) {
    lap_time unused;
    size_t pass_count;
    device_start_profile(d);
    bool is_done = time_laps(d, count, work, context, &unused, f);
    const pass_time *passes = device_end_profile(d, &pass_count);
    if (!is_done)
        return NULL;

    json_t *times = json_object();
    for (size_t i = 0; i < pass_count; i++) {
        if (passes[i].runs)
            json_object_set_new(times, passes[i].name,
                                json_real(passes[i].total_ms / (double)count));
    }
    return times;
}

double thread_time_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

bool wake_device(device *d, fault *f) {
    if (!device_describe(d)->is_gpu)
        return true;
    copier *c = copier_create(d, WAKING_BYTES, f);
    bool is_done = c != NULL;
    for (uint64_t start_ns = uv_hrtime(); is_done && uv_hrtime() - start_ns < waking_ns;)
        is_done = copier_run(c, 1, f);
    copier_destroy(c);
    return is_done;
}
