#include "sim/strokes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A stroke in a checkpoint.
typedef struct saved_stroke {
    double ticks_left;
    double has_to;
    double at[3];
    double to[3];
    double radius;
    double velocity[3];
    double pull;
    double pours;
    double dye[3];
} saved_stroke;

enum {
    NUMBERS_PER_STROKE = sizeof(saved_stroke) / sizeof(double)
};

uint32_t stroke_ticks(const stroke *s, double tick_rate) {
    return (uint32_t)fmax(1, round(s->seconds * tick_rate));
}

static stroke *append(stroke_queue *q, uint32_t ticks) {
    CHECK(q->count < SIM_MAX_STROKES);
    if (q->count == q->capacity) {
        q->capacity = 2 * q->capacity + 16;
        q->strokes = reallocate(q->strokes, q->capacity, sizeof *q->strokes);
        q->ticks_left = reallocate(q->ticks_left, q->capacity, sizeof *q->ticks_left);
    }
    q->ticks_left[q->count] = ticks;
    return &q->strokes[q->count++];
}

void stroke_queue_add(stroke_queue *q, const stroke *added, double tick_rate) {
    uint32_t ticks = stroke_ticks(added, tick_rate);
    for (size_t i = 0; added->wipes && i < q->count; i++)
        memset(q->strokes[i].dye, 0, sizeof added->dye);
    stroke *share = append(q, ticks);
    *share = *added;
    share->pull /= ticks;
    for (int i = 0; i < 3; i++) {
        share->velocity[i] /= ticks;
        share->dye[i] /= ticks;
    }
}

void stroke_queue_advance(stroke_queue *q) {
    size_t kept = 0;
    for (size_t i = 0; i < q->count; i++) {
        if (q->ticks_left[i] > 1) {
            q->strokes[kept] = q->strokes[i];
            q->ticks_left[kept++] = q->ticks_left[i] - 1;
        }
    }
    q->count = kept;
}

void stroke_queue_clear(stroke_queue *q) {
    free(q->strokes);
    free(q->ticks_left);
    *q = (stroke_queue){0};
}

bool strokes_wipe(const stroke *strokes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strokes[i].wipes)
            return true;
    return false;
}

stroke_line stroke_near_world(const stroke *s, const scene *description, double reach) {
    vector way = s->has_to ? vector_minus(vector_of(s->to), vector_of(s->at)) : (vector){0};
    double first = 0;
    double last = 1;
    for (int axis = 0; axis < description->dimensions; axis++) {
        if (vector_part(way, axis) == 0)
            continue;
        double low = (-reach - s->at[axis]) / vector_part(way, axis);
        double high = (description->size[axis] + reach - s->at[axis]) / vector_part(way, axis);
        first = fmin(fmax(first, fmin(low, high)), 1);
        last = fmax(fmin(last, fmax(low, high)), 0);
    }
    return (stroke_line){
        .middle = vector_along(vector_of(s->at), way, 0.5 * (first + last)),
        .heading = vector_length(way) > 0 ? vector_unit(way) : (vector){.x = 1},
        .half_length = 0.5 * fmax(last - first, 0) * vector_length(way),
    };
}

void stroke_queue_save(const stroke_queue *q, named_array *array) {
    saved_stroke *saved = allocate(q->count, sizeof *saved);
    for (size_t i = 0; i < q->count; i++) {
        const stroke *s = &q->strokes[i];
        saved[i].ticks_left = q->ticks_left[i];
        saved[i].has_to = s->has_to;
        saved[i].radius = s->radius;
        saved[i].pull = s->pull;
        saved[i].pours = s->pours;
        memcpy(saved[i].at, s->at, sizeof s->at);
        memcpy(saved[i].to, s->to, sizeof s->to);
        memcpy(saved[i].velocity, s->velocity, sizeof s->velocity);
        memcpy(saved[i].dye, s->dye, sizeof s->dye);
    }
    *array = (named_array){"strokes", ELEMENT_FLOAT64, q->count * NUMBERS_PER_STROKE, saved};
}

bool stroke_queue_load(stroke_queue *q, const named_array *array, fault *f) {
    size_t count = array->count / NUMBERS_PER_STROKE;
    if (array->type != ELEMENT_FLOAT64 || array->count % NUMBERS_PER_STROKE ||
        count > SIM_MAX_STROKES)
        return fail(f, STATUS_INVALID_ARGUMENT, "the saved `strokes` are not a list of strokes");

    const saved_stroke *saved = array->elements;
    for (size_t i = 0; i < count; i++) {
        stroke *s = append(q, (uint32_t)fmin(fmax(saved[i].ticks_left, 1), UINT32_MAX));
        *s = (stroke){
            .has_to = saved[i].has_to != 0,
            .radius = saved[i].radius,
            .pull = saved[i].pull,
            .pours = saved[i].pours != 0,
        };
        memcpy(s->at, saved[i].at, sizeof s->at);
        memcpy(s->to, saved[i].to, sizeof s->to);
        memcpy(s->velocity, saved[i].velocity, sizeof s->velocity);
        memcpy(s->dye, saved[i].dye, sizeof s->dye);
    }
    return true;
}
