#include "server/cli/bench/floor.h"

#include "server/cli/bench/trial.h"

enum {
    LAPS = 10,
    LEAST_BYTES = 16,
    EMPTY_DISPATCHES = 100,
};

typedef struct copying {
    copier *copier;
    int count;
} copying;

static bool copy(void *context, fault *f) {
    const copying *c = context;
    return copier_run(c->copier, c->count, f);
}

// The first laps only warm up.
static bool time_copy(device *d, size_t bytes, int count, double *each_ms, fault *f) {
    copying c = {copier_create(d, bytes, f), count};
    lap_time time = {0};
    bool is_timed = c.copier && time_laps(d, LAPS, copy, &c, &time, f) &&
                    time_laps(d, LAPS, copy, &c, &time, f);
    copier_destroy(c.copier);
    *each_ms = time.device_ms / count;
    return is_timed;
}

// A GPU's copy is too large for its caches. A processor's fits its last one, as its worlds do.
bool floor_measure(device *d, device_floor *found, fault *f) {
    size_t bytes = device_describe(d)->is_gpu ? 512 << 20 : 4 << 20;
    double copy_ms;
    if (!time_copy(d, bytes, 2, &copy_ms, f) ||
        !time_copy(d, LEAST_BYTES, EMPTY_DISPATCHES, &found->dispatch_ms, f))
        return false;
    found->bytes_per_ms = 2 * (double)bytes / copy_ms;
    return true;
}

void floor_set_figure(json_t *row, const device_floor *limits, double bytes, const lap_time *lap) {
    set_figure(row, "dispatches", lap->dispatches);
    set_figure(row, "floor_ms",
               bytes / limits->bytes_per_ms + lap->dispatches * limits->dispatch_ms);
}
