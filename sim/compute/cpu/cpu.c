// The native back end. A large run is shared among the threads by rows, and many batches by batch.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include "sim/compute/backend.h"
#include "sim/compute/cpu/memory.h"
#include "sim/compute/cpu/team.h"

// With fewer items than this, waking another thread costs more than it saves.
enum {
    ITEMS_PER_BAND = 32768
};

// See shaders/common/language_native.h.
const float unseen_zero = 0;

typedef struct cpu_device {
    device base;
    team *team;
} cpu_device;

typedef struct shared_run {
    const run *run;
    int first_row;
    int end_row;
    int band_rows;
} shared_run;

// Fading values pass through the subnormal range, where arithmetic is many times slower. GPUs
// flush them to zero too.
static void call_without_subnormals(const run *r, void *const *pointers, band rows) {
#ifdef __SSE__
    const unsigned flush_to_zero = 0x8040;
    unsigned mode = _mm_getcsr();
    _mm_setcsr(mode | flush_to_zero);
    r->kernel->native(r->params, pointers, rows);
    _mm_setcsr(mode);
#else
    r->kernel->native(r->params, pointers, rows);
#endif
}

static void run_band(void *context, int index) {
    const shared_run *shared = context;
    const run *r = shared->run;
    void *pointers[KERNEL_MAX_BUFFERS];
    for (size_t i = 0; i < r->kernel->binding_count; i++)
        pointers[i] = r->buffers[i]->handle;

    int first_row = shared->first_row + index * shared->band_rows;
    band rows = {r->width, first_row, first_row + shared->band_rows};
    if (rows.end_row > shared->end_row)
        rows.end_row = shared->end_row;
    call_without_subnormals(r, pointers, rows);
}

static int divide_up(int a, int b) {
    return (a + b - 1) / b;
}

static void run_alone(const run *r) {
    run_band(&(shared_run){r, 0, r->height, r->height}, 0);
}

// The rows in each of so many parts, which are of whole tiles.
static int rows_per_part(const run *r, int rows, int parts) {
    int tile_rows = r->kernel->tile_height;
    return divide_up(divide_up(rows, tile_rows), parts) * tile_rows;
}

static void run_rows_together(team *t, const run *r, int first_row, int end_row) {
    int rows = end_row - first_row;
    int64_t bands = run_items(r) / r->height * rows / ITEMS_PER_BAND;
    if (bands < 2 || team_size(t) == 1) {
        run_band(&(shared_run){r, first_row, end_row, rows}, 0);
        return;
    }
    if (bands > 2 * team_size(t))
        bands = 2 * team_size(t);

    shared_run shared = {r, first_row, end_row, rows_per_part(r, rows, (int)bands)};
    team_run(t, run_band, &shared, divide_up(rows, shared.band_rows));
}

static void run_together(cpu_device *cpu, const run *r) {
    device *d = &cpu->base;
    double slices = d->interlude.play ? ceil((double)run_items(r) / d->slice_items) : 1;
    int rows = rows_per_part(r, r->height, (int)fmin(slices, r->height));
    for (int first = 0; first < r->height; first += rows) {
        if (first > 0)
            device_take_interlude(d);
        run_rows_together(cpu->team, r, first, first + rows < r->height ? first + rows : r->height);
    }
}

static void copy_transfers(const batch *b, bool uploads) {
    for (size_t i = 0; i < b->transfer_count; i++) {
        const transfer *t = &b->transfers[i];
        char *memory = (char *)t->buffer->handle + t->offset;
        if (t->is_upload && uploads)
            memcpy(memory, t->host, t->bytes);
        else if (!t->is_upload && !uploads)
            memcpy(t->host, memory, t->bytes);
    }
}

static void run_batch_alone(void *context, int index) {
    const batch *b = ((batch *const *)context)[index];
    copy_transfers(b, true);
    for (size_t i = 0; i < b->run_count; i++)
        run_alone(&b->runs[i]);
    copy_transfers(b, false);
}

static void run_batch_together(cpu_device *cpu, const batch *b) {
    copy_transfers(b, true);
    for (size_t i = 0; i < b->run_count; i++) {
        double start_ms = device_own_ms(&cpu->base);
        run_together(cpu, &b->runs[i]);
        if (cpu->base.is_profiling)
            device_count_run(&cpu->base, b->runs[i].kernel, device_own_ms(&cpu->base) - start_ms);
    }
    copy_transfers(b, false);
}

// Whole batches keep the threads busy when none is more than a thread's share of the work.
static bool divides_by_batch(const cpu_device *cpu, batch *const *batches, size_t count) {
    double total = 0;
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        double items = batch_items(batches[i]);
        total += items;
        largest = items > largest ? items : largest;
    }
    return count > 1 && largest * team_size(cpu->team) <= 1.5 * total;
}

static bool submit(device *d, batch *const *batches, size_t count, fault *f) {
    (void)f;
    cpu_device *cpu = (cpu_device *)d;
    double start_ms = device_own_ms(d);
    if (!d->is_profiling && divides_by_batch(cpu, batches, count)) {
        team_run(cpu->team, run_batch_alone, (void *)batches, (int)count);
    } else {
        for (size_t i = 0; i < count; i++)
            run_batch_together(cpu, batches[i]);
    }
    d->busy_ms += device_own_ms(d) - start_ms;
    return true;
}

static void close_device(device *d) {
    team_destroy(((cpu_device *)d)->team);
    free(d);
}

void cpu_describe(device_info *info) {
    *info = (device_info){.backend = BACKEND_CPU, .memory_bytes = uv_get_total_memory()};
    uint64_t allowed_bytes = uv_get_constrained_memory();
    if (allowed_bytes && allowed_bytes < info->memory_bytes)
        info->memory_bytes = allowed_bytes;

    uv_cpu_info_t *cores = NULL;
    int core_count = 0;
    uv_cpu_info(&cores, &core_count);
    snprintf(info->name, sizeof info->name, "%s", core_count ? cores[0].model : "the processor");
    uv_free_cpu_info(cores, core_count);
}

device *cpu_open(const device_options *options) {
    static const backend_ops ops = {cpu_allocate, cpu_release, submit, close_device};
    cpu_device *cpu = allocate(1, sizeof *cpu);
    cpu->base.ops = &ops;
    cpu->base.max_buffer_bytes = UINT64_MAX;
    cpu_describe(&cpu->base.info);
    cpu->team = team_create(options->threads ? options->threads : team_count_cores());
    cpu->base.batches_abreast = (size_t)team_size(cpu->team);
    return &cpu->base;
}
