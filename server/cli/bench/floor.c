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

static bool time_copy(device *d, copying c, double *each_ms, fault *f) {
    lap_time warm_up = {0};
    lap_time time = {0};
    bool is_timed =
        time_laps(d, LAPS, copy, &c, &warm_up, f) && time_laps(d, LAPS, copy, &c, &time, f);
    *each_ms = time.device_ms / c.count;
    return is_timed;
}

// A GPU's copy is too large for its caches. A processor's fits its last one, as its worlds do.
// Filling it leaves a GPU idle, so that is woken afterwards.
bool floor_measure(device *d, device_floor *found, fault *f) {
    size_t bytes = device_describe(d)->is_gpu ? 256 << 20 : 4 << 20;
    copying large = {copier_create(d, bytes, f), 2};
    copying empty = {large.copier ? copier_create(d, LEAST_BYTES, f) : NULL, EMPTY_DISPATCHES};
    double copy_ms;
    bool is_measured = empty.copier && wake_device(d, f) && time_copy(d, large, &copy_ms, f) &&
                       time_copy(d, empty, &found->dispatch_ms, f);
    if (is_measured)
        found->bytes_per_ms = 2 * (double)bytes / copy_ms;
    copier_destroy(empty.copier);
    copier_destroy(large.copier);
    return is_measured;
}

void floor_set_figure(json_t *row, const device_floor *limits, double bytes, const lap_time *lap) {
    set_figure(row, "dispatches", lap->dispatches);
    set_figure(row, "floor_ms",
               bytes / limits->bytes_per_ms + lap->dispatches * limits->dispatch_ms);
}
