// Saves, loads and hashes a sim's state, as arrays without ghosts or padding.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "sim/sim_parts.h"

static size_t array_count(const state_array *a) {
    return a->rows * a->columns * a->channels;
}

// From the start of its buffer to its last value.
static size_t array_bytes(const state_array *a) {
    if (array_count(a) == 0)
        return 0;
    size_t last_item = (a->rows - 1) * a->row_stride + (a->columns - 1) * a->item_stride;
    return (a->first + last_item + a->channels) * sizeof(float);
}

static void copy_items(const state_array *a, float *stored, float *packed, bool is_packing) {
    for (size_t y = 0; y < a->rows; y++) {
        for (size_t x = 0; x < a->columns; x++) {
            float *item = &stored[a->first + y * a->row_stride + x * a->item_stride];
            for (size_t c = 0; c < a->channels; c++, packed++) {
                if (is_packing)
                    *packed = item[c];
                else
                    item[c] = *packed;
            }
        }
    }
}

// The solver's buffers as they lie, one after another.
struct sim_copy {
    char *bytes;
    size_t capacity;
    size_t count;
    state_array arrays[SOLVER_MAX_ARRAYS];
    size_t offsets[SOLVER_MAX_ARRAYS];
    size_t lengths[SOLVER_MAX_ARRAYS]; // Zero for one whose buffer an earlier array has too.
    named_array strokes;
    named_array stage;
};

static size_t first_in_buffer(const sim_copy *copy, size_t index) {
    size_t first = 0;
    const buffer *wanted = copy->arrays[index].buffer;
    while (first < index && (!wanted || copy->arrays[first].buffer != wanted))
        first++;
    return first;
}

// Returns how many bytes it takes.
static size_t lay_out(const sim *s, sim_copy *copy) {
    copy->count = s->type->list_state(s->solver, copy->arrays);
    memset(copy->lengths, 0, sizeof copy->lengths);
    for (size_t i = 0; i < copy->count; i++) {
        size_t *length = &copy->lengths[first_in_buffer(copy, i)];
        size_t needed = array_bytes(&copy->arrays[i]);
        *length = needed > *length ? needed : *length;
    }
    size_t total = 0;
    for (size_t i = 0; i < copy->count; i++) {
        size_t first = first_in_buffer(copy, i);
        copy->offsets[i] = first < i ? copy->offsets[first] : total;
        total += copy->lengths[i];
    }
    return total;
}

size_t sim_copy_bytes(const sim *s) {
    return lay_out(s, &(sim_copy){0});
}

sim_copy *sim_copy_create(size_t bytes) {
    const size_t page_bytes = 4096;
    sim_copy *copy = allocate(1, sizeof *copy);
    // A liquid may grow by the time that it is copied.
    size_t roomy = bytes + bytes / 16 + 1;
    copy->bytes = malloc(roomy);
    copy->capacity = copy->bytes ? roomy : 0;
    for (size_t i = 0; i < copy->capacity; i += page_bytes)
        copy->bytes[i] = 1;
    return copy;
}

static bool refuse_for_memory(fault *f) {
    return fail(f, STATUS_RESOURCE_EXHAUSTED, "there is not enough memory to save the world");
}

bool sim_copy_out(sim *s, sim_copy *copy, fault *f) {
    size_t total = lay_out(s, copy);
    if (total >= copy->capacity) {
        free(copy->bytes);
        copy->bytes = malloc(total + 1);
    }
    if (!copy->bytes)
        return refuse_for_memory(f);
    for (size_t i = 0; i < copy->count; i++) {
        const state_array *a = &copy->arrays[i];
        char *target = copy->bytes + copy->offsets[i];
        if (a->on_host)
            memcpy(target, a->on_host, copy->lengths[i]);
        else if (!buffer_copy_to(s->device, a->buffer, target, copy->lengths[i], f))
            return false;
    }
    stroke_queue_save(&s->strokes, &copy->strokes);
    stage_save(&s->stage, &copy->stage);
    return true;
}

bool sim_copy_pack(sim_copy *copy, sim_state *state, fault *f) {
    size_t count = copy->count;
    *state = (sim_state){allocate(count + 2, sizeof(named_array)), count + 2};
    state->arrays[count] = copy->strokes;
    state->arrays[count + 1] = copy->stage;
    copy->strokes = copy->stage = (named_array){0};
    for (size_t i = 0; i < count; i++) {
        const state_array *a = &copy->arrays[i];
        named_array *saved = &state->arrays[i];
        *saved = (named_array){.type = ELEMENT_FLOAT32, .count = array_count(a)};
        snprintf(saved->name, sizeof saved->name, "%s", a->name);
        saved->elements = malloc((saved->count + 1) * sizeof(float));
        if (!saved->elements) {
            sim_state_clear(state);
            return refuse_for_memory(f);
        }
        copy_items(a, (float *)(copy->bytes + copy->offsets[i]), saved->elements, true);
    }
    return true;
}

void sim_copy_destroy(sim_copy *copy) {
    if (!copy)
        return;
    free(copy->bytes);
    free(copy->strokes.elements);
    free(copy->stage.elements);
    free(copy);
}

bool sim_save(sim *s, sim_state *state, fault *f) {
    sim_copy *copy = sim_copy_create(0);
    bool is_saved = sim_copy_out(s, copy, f) && sim_copy_pack(copy, state, f);
    sim_copy_destroy(copy);
    return is_saved;
}

static const named_array *find_array(const sim_state *state, const char *name, fault *f) {
    for (size_t i = 0; i < state->array_count; i++) {
        if (strcmp(state->arrays[i].name, name) == 0)
            return &state->arrays[i];
    }
    fail(f, STATUS_INVALID_ARGUMENT, "the saved state has no `%s`", name);
    return NULL;
}

static bool is_in_room(const state_array *a, size_t channel, float value) {
    return !a->room || channel >= 3 || (value >= 0 && value <= a->room[channel]);
}

static bool fits(const state_array *a, const named_array *saved) {
    bool is_fitting = saved->type == ELEMENT_FLOAT32 && saved->count == array_count(a);
    const float *values = saved->elements;
    float limit = a->is_indices || a->limit > 0 ? a->limit : INFINITY;
    for (size_t i = 0; is_fitting && i < saved->count; i++)
        is_fitting = fabsf(values[i]) < limit && (values[i] >= 0 || !a->is_indices) &&
                     is_in_room(a, i % a->channels, values[i]);
    return is_fitting;
}

static bool load_array(sim *s, const state_array *a, const sim_state *state, fault *f) {
    const named_array *saved = find_array(state, a->name, f);
    if (!saved)
        return false;
    if (!fits(a, saved))
        return fail(f, STATUS_INVALID_ARGUMENT, "the saved `%s` does not fit the scene", a->name);
    if (a->on_host) {
        copy_items(a, a->on_host, saved->elements, false);
        return true;
    }

    float *stored = buffer_copy_first(s->device, a->buffer, array_bytes(a), f);
    if (!stored)
        return false;
    copy_items(a, stored, saved->elements, false);
    bool is_written = buffer_copy_in(s->device, a->buffer, stored, array_bytes(a), f);
    free(stored);
    return is_written;
}

static bool check_finite(const named_array *array, fault *f) {
    const double *numbers = array->elements;
    for (size_t i = 0; array->type == ELEMENT_FLOAT64 && i < array->count; i++) {
        if (!(fabs(numbers[i]) <= 0x1p53))
            return fail(f, STATUS_INVALID_ARGUMENT, "the saved `%s` has a number out of range",
                        array->name);
    }
    return true;
}

bool sim_load(sim *s, const sim_state *state, fault *f) {
    state_array arrays[SOLVER_MAX_ARRAYS];
    for (size_t i = 0; i < s->type->list_state(s->solver, arrays); i++) {
        if (!load_array(s, &arrays[i], state, f))
            return false;
    }
    const named_array *strokes = find_array(state, "strokes", f);
    const named_array *placements = find_array(state, "stage", f);
    return strokes && placements && check_finite(strokes, f) && check_finite(placements, f) &&
           stroke_queue_load(&s->strokes, strokes, f) && stage_load(&s->stage, placements, f) &&
           sim_start(s, f);
}

size_t named_array_bytes(const named_array *array) {
    return array->count * (array->type == ELEMENT_FLOAT64 ? sizeof(double) : sizeof(float));
}

void sim_state_clear(sim_state *state) {
    for (size_t i = 0; i < state->array_count; i++)
        free(state->arrays[i].elements);
    free(state->arrays);
    *state = (sim_state){0};
}

uint64_t sim_state_hash(const sim_state *state) {
    uint64_t hash = 0;
    for (size_t i = 0; i < state->array_count; i++) {
        const named_array *array = &state->arrays[i];
        hash = XXH3_64bits_withSeed(array->elements, named_array_bytes(array), hash);
    }
    return hash;
}
