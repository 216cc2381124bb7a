#include "tests/sim/twin.h"

#include "shaders/common/fixed.h"
#include "sim/compute/backend.h"
#include "tests/sim/worlds.h"

extern const kernel_table all_kernels;

enum {
    NATIVE,
    VULKAN,
    BODIES,
};

// A share of the largest value in a buffer, before or after the run.
static const double tolerance = 2e-4;
// A last place of a half-precision float whose lowest bit is a flag.
static const double half_tolerance = 2e-3;
// Small differences of ordinary values have their rounding, not their own.
static const double least_scale = 5e-3;

typedef struct twin {
    device base;
    device *devices[BODIES];
    bool *is_tried; // For each kernel.
} twin;

typedef struct buffer_pair {
    buffer *on[BODIES];
} buffer_pair;

typedef struct arena_pair {
    arena *on[BODIES];
    buffer_pair buffers[ARENA_MAX_BUFFERS];
} arena_pair;

// One buffer before a run, and after each body.
typedef struct outcome {
    const char *kernel;
    const binding *binding;
    size_t bytes;
    void *before;
    void *after[BODIES];
} outcome;

static buffer *buffer_for(const buffer *b, int body) {
    return ((const buffer_pair *)b->handle)->on[body];
}

static bool has_type(const binding *b, const char *type) {
    return strcmp(b->type, type) == 0;
}

// The shape of a forest, and the order of arrival in a cell, depend on timing. Each body keeps its
// own, and is judged by what it later reads from it.
static bool is_private(const binding *b) {
    return has_type(b, "parent_link") || has_type(b, "arrival");
}

static bool is_of_shorts(const binding *b) {
    return has_type(b, "element_pair") || has_type(b, "texel") || has_type(b, "rounded_texel") ||
           has_type(b, "dark_block");
}

static double element(const binding *b, const void *memory, size_t i) {
    if (has_type(b, "fixed_sum"))
        return fixed_to_float(((const fixed_sum *)memory)[i]);
    if (has_type(b, "packed_path"))
        return float_of_half(((const uint16_t *)memory)[i]);
    if (is_of_shorts(b))
        return ((const int16_t *)memory)[i];
    if (has_type(b, "uint") || has_type(b, "int"))
        return ((const int32_t *)memory)[i];
    return ((const float *)memory)[i];
}

static size_t element_count(const outcome *o) {
    if (is_of_shorts(o->binding) || has_type(o->binding, "packed_path"))
        return o->bytes / sizeof(int16_t);
    return o->bytes / (has_type(o->binding, "fixed_sum") ? sizeof(fixed_sum) : sizeof(float));
}

// The members of a vector or a struct each have a scale of their own.
static size_t member_count(const outcome *o) {
    if (has_type(o->binding, "vec4"))
        return 4;
    return has_type(o->binding, "solve_progress") ? element_count(o) : 1;
}

static double allowed_difference(const outcome *o, size_t member) {
    if (has_type(o->binding, "uint") || has_type(o->binding, "int"))
        return 0;
    if (is_of_shorts(o->binding))
        return has_type(o->binding, "element_pair") || has_type(o->binding, "rounded_texel");

    double largest = least_scale;
    for (size_t i = member; i < element_count(o); i += member_count(o)) {
        double before = element(o->binding, o->before, i);
        double after = element(o->binding, o->after[NATIVE], i);
        bool is_changed = after != before || element(o->binding, o->after[VULKAN], i) != before;
        if (has_type(o->binding, "packed_path") || has_type(o->binding, "path_then_float"))
            before = 0;
        // Huge values stand for "nothing", and what a run leaves alone may be of another type.
        if (is_changed && fabs(after) < 1e30)
            largest = fmax(largest, fmax(fabs(after), fabs(before) < 1e30 ? fabs(before) : 0));
    }
    return (has_type(o->binding, "packed_path") ? half_tolerance : tolerance) * largest;
}

static void compare(const outcome *o) {
    for (size_t member = 0; member < member_count(o); member++) {
        double allowed = allowed_difference(o, member);
        for (size_t i = member; i < element_count(o); i += member_count(o)) {
            double native = element(o->binding, o->after[NATIVE], i);
            double vulkan = element(o->binding, o->after[VULKAN], i);
            bool was_left_alone =
                isnan(native) && isnan(vulkan) && isnan(element(o->binding, o->before, i));
            if (!was_left_alone && !(fabs(native - vulkan) <= allowed))
                fail_msg("%s: element %zu of `%s` is %.7g natively and %.7g on Vulkan", o->kernel,
                         i, o->binding->name, native, vulkan);
        }
    }
}

static void submit_to(twin *t, int body, batch *b) {
    fault f;
    if (!device_submit(t->devices[body], &b, 1, &f))
        fail_msg("%s", f.message);
    batch_destroy(b);
}

static bool is_bound_earlier(const run *r, size_t index) {
    for (size_t i = 0; i < index; i++) {
        if (r->buffers[i] == r->buffers[index])
            return true;
    }
    return false;
}

static void run_on(twin *t, int body, const run *r, outcome *outcomes) {
    batch *b = batch_create();
    buffer *buffers[KERNEL_MAX_BUFFERS];
    for (size_t i = 0; i < r->kernel->binding_count; i++) {
        outcome *o = &outcomes[i];
        buffers[i] = buffer_for(r->buffers[i], body);
        if (body == VULKAN && !is_private(&r->kernel->bindings[i]) && !is_bound_earlier(r, i))
            batch_upload(b, buffers[i], o->before, o->bytes);
        if (r->kernel->bindings[i].is_written) {
            o->after[body] = allocate(o->bytes, 1);
            batch_download(b, buffers[i], o->after[body], o->bytes);
        }
    }
    batch_run(b, r->kernel, r->width, r->height, r->params, (const void *)buffers);
    submit_to(t, body, b);
}

static void run_both(twin *t, const run *r) {
    const kernel *k = r->kernel;
    outcome outcomes[KERNEL_MAX_BUFFERS] = {0};
    for (size_t i = 0; i < k->binding_count; i++) {
        fault f;
        outcomes[i] = (outcome){k->name, &k->bindings[i], .bytes = r->buffers[i]->bytes};
        outcomes[i].before =
            buffer_copy_out(t->devices[NATIVE], buffer_for(r->buffers[i], NATIVE), &f);
    }
    run_on(t, VULKAN, r, outcomes);
    run_on(t, NATIVE, r, outcomes);

    for (size_t i = 0; i < k->binding_count; i++) {
        outcome *o = &outcomes[i];
        if (o->after[NATIVE] && o->after[VULKAN]) {
            t->is_tried[k->shader->index] |= memcmp(o->before, o->after[NATIVE], o->bytes) != 0;
            if (!is_private(o->binding) &&
                memcmp(o->after[NATIVE], o->after[VULKAN], o->bytes) != 0)
                compare(o);
        }
        free(o->before);
        free(o->after[NATIVE]);
        free(o->after[VULKAN]);
    }
}

static void transfer_natively(const batch *b, bool uploads) {
    for (size_t i = 0; i < b->transfer_count; i++) {
        const transfer *moved = &b->transfers[i];
        char *memory = (char *)buffer_for(moved->buffer, NATIVE)->handle + moved->offset;
        if (moved->is_upload && uploads)
            memcpy(memory, moved->host, moved->bytes);
        else if (!moved->is_upload && !uploads)
            memcpy(moved->host, memory, moved->bytes);
    }
}

static bool submit(device *d, batch *const *batches, size_t count, fault *f) {
    (void)f;
    for (size_t i = 0; i < count; i++) {
        transfer_natively(batches[i], true);
        for (size_t j = 0; j < batches[i]->run_count; j++)
            run_both((twin *)d, &batches[i]->runs[j]);
        transfer_natively(batches[i], false);
    }
    return true;
}

static bool allocate_arena(device *d, arena *a, fault *f) {
    arena_pair *pair = allocate(1, sizeof *pair);
    a->handle = pair;
    for (int body = 0; body < BODIES; body++) {
        pair->on[body] = arena_create(((twin *)d)->devices[body]);
        for (size_t i = 0; i < a->buffer_count; i++) {
            pair->buffers[i].on[body] = arena_buffer(pair->on[body], a->buffers[i].bytes, 1);
            a->buffers[i].handle = &pair->buffers[i];
        }
        if (!arena_commit(pair->on[body], f))
            return false;
    }
    return true;
}

static void release_arena(device *d, arena *a) {
    (void)d;
    arena_pair *pair = a->handle;
    arena_destroy(pair->on[NATIVE]);
    arena_destroy(pair->on[VULKAN]);
    free(pair);
}

static void close_twin(device *d) {
    twin *t = (twin *)d;
    device_close(t->devices[NATIVE]);
    device_close(t->devices[VULKAN]);
    free(t->is_tried);
    free(t);
}

device *twin_open(bool validate) {
    static const backend_ops ops = {allocate_arena, release_arena, submit, close_twin};
    fault f;
    twin *t = allocate(1, sizeof *t);
    t->is_tried = allocate(all_kernels.count, sizeof *t->is_tried);
    t->devices[NATIVE] = device_open(&(device_options){.backend = BACKEND_CPU}, &f);
    t->devices[VULKAN] =
        device_open(&(device_options){.backend = BACKEND_VULKAN, .validate = validate}, &f);
    if (!t->devices[VULKAN]) {
        print_error("%s\n", f.message);
        close_twin(&t->base);
        return NULL;
    }
    t->base = (device){&ops, &all_kernels, t->devices[VULKAN]->info,
                       .max_buffer_bytes = t->devices[VULKAN]->max_buffer_bytes};
    t->base.profile = allocate(all_kernels.count, sizeof(pass_time));
    return &t->base;
}

const char *twin_untried_kernel(const device *d) {
    for (size_t i = 0; i < all_kernels.count; i++) {
        if (!((const twin *)d)->is_tried[i])
            return all_kernels.kernels[i]->name;
    }
    return NULL;
}
