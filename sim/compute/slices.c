// Divides long work into slices, so that more urgent work can have the device in between.

#include <math.h>
#include <stdlib.h>

#include "sim/compute/backend.h"
#include "sim/compute/clock.h"

static const double slice_ms = 1.5;
static const double least_slice_items = 1 << 16;
// Runs differ in their time for an item, so a slice grows slowly and shrinks fast.
static const double growth = 1.05;

void device_set_interlude(device *d, interlude wanted) {
    d->interlude = wanted;
    d->slice_items = fmax(d->slice_items, least_slice_items);
}

double device_own_ms(const device *d) {
    return clock_ms() - d->interlude_ms;
}

void device_take_interlude(device *d) {
    const device before = *d;
    if (!before.interlude.play)
        return;
    double start_ms = clock_ms();
    d->interlude = (interlude){0};
    d->is_profiling = false;
    if (before.is_profiling)
        d->profile = allocate(d->kernels->count, sizeof(pass_time));

    before.interlude.play(before.interlude.context);

    if (before.is_profiling)
        free(d->profile);
    d->profile = before.profile;
    d->is_profiling = before.is_profiling;
    d->interlude = before.interlude;
    d->interlude_ms = before.interlude_ms + clock_ms() - start_ms;
}

// How far one batch has come.
typedef struct progress {
    const batch *whole;
    size_t done_runs;
    size_t chosen_runs; // For the next slice.
} progress;

// Takes a run from each in turn. One that is larger than a slice goes alone. Returns their items.
static double choose_runs(progress *abreast, size_t count, double most_items) {
    double items = 0;
    for (bool has_more = true; has_more;) {
        has_more = false;
        for (progress *p = abreast; p < abreast + count; p++) {
            size_t next = p->done_runs + p->chosen_runs;
            if (next == p->whole->run_count)
                continue;
            double more = (double)run_items(&p->whole->runs[next]);
            if (items > 0 && items + more > most_items)
                return items;
            items += more;
            p->chosen_runs++;
            has_more = true;
        }
    }
    return items;
}

// Uploads go with a batch's first runs, and downloads with its last.
static batch *cut_part(const progress *p) {
    const batch *whole = p->whole;
    batch *part = allocate(1, sizeof *part);
    part->runs = whole->run_count > 0 ? &whole->runs[p->done_runs] : NULL;
    part->run_count = p->chosen_runs;
    part->transfers = allocate(whole->transfer_count, sizeof(transfer));
    bool is_last = p->done_runs + p->chosen_runs == whole->run_count;
    for (size_t i = 0; i < whole->transfer_count; i++)
        if (whole->transfers[i].is_upload ? p->done_runs == 0 : is_last)
            part->transfers[part->transfer_count++] = whole->transfers[i];
    return part;
}

static bool submit_chosen(device *d, const progress *abreast, size_t count, fault *f) {
    batch **parts = allocate(count, sizeof(batch *));
    size_t part_count = 0;
    for (const progress *p = abreast; p < abreast + count; p++)
        if (p->chosen_runs > 0 || p->whole->run_count == 0)
            parts[part_count++] = cut_part(p);
    bool is_done = d->ops->submit(d, parts, part_count, f);
    for (size_t i = 0; i < part_count; i++) {
        free(parts[i]->transfers);
        free(parts[i]);
    }
    free((void *)parts);
    return is_done;
}

// Returns how many batches are left, which it has moved to the front.
static size_t drop_finished(progress *all, size_t count, size_t abreast) {
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        all[i].done_runs += all[i].chosen_runs;
        all[i].chosen_runs = 0;
        if (i >= abreast || all[i].done_runs < all[i].whole->run_count)
            all[left++] = all[i];
    }
    return left;
}

static void fit_slices(device *d, double items, double elapsed_ms) {
    if (items < d->slice_items / 2)
        return;
    double factor = fmin(fmax(slice_ms / elapsed_ms * items / d->slice_items, 0.7), growth);
    d->slice_items = fmax(d->slice_items * factor, least_slice_items);
}

bool device_submit_in_slices(device *d, batch *const *batches, size_t count, fault *f) {
    progress *all = allocate(count, sizeof *all);
    for (size_t i = 0; i < count; i++)
        all[i].whole = batches[i];
    bool is_done = true;
    while (is_done && count > 0) {
        size_t abreast =
            d->batches_abreast && d->batches_abreast < count ? d->batches_abreast : count;
        double items = choose_runs(all, abreast, d->slice_items);
        double start_ms = device_own_ms(d);
        is_done = submit_chosen(d, all, abreast, f);
        fit_slices(d, items, device_own_ms(d) - start_ms);
        count = drop_finished(all, count, abreast);
        if (is_done)
            device_take_interlude(d);
    }
    free(all);
    return is_done;
}
