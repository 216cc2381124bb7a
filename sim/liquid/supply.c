// Adds and removes particles. shaders/liquid/supply/kernels.h has the method.

#include "sim/liquid/liquid_parts.h"

enum {
    FIRST_CAPACITY = 4096,
    // Room for more than this is given back, so that a fill's does not stay for ever.
    KEPT_CAPACITY = 1 << 16,
};

void supply_create(supply *s, int capacity, arena *memory) {
    *s = (supply){
        .device_offers = store_create(memory, FIRST_CAPACITY, sizeof(vec4)),
        .device_sources = store_create(memory, 16, sizeof(source)),
        .marks = scanner_create(FIRST_CAPACITY, memory),
        .ranks = store_create(memory, FIRST_CAPACITY + 1, sizeof(int)),
        .crowded = store_create(memory, FIRST_CAPACITY, sizeof(int)),
        .free_ids = arena_buffer(memory, (size_t)capacity, sizeof(float)),
    };
}

void supply_destroy(supply *s) {
    offers_clear(&s->offers);
    store_destroy(&s->device_offers);
    store_destroy(&s->device_sources);
    scanner_destroy(&s->marks);
    store_destroy(&s->ranks);
    store_destroy(&s->crowded);
}

static bool has_open_drain(const cast *c) {
    bool is_open = false;
    for (int i = c->firsts[TROUPE_DRAINS]; i < c->firsts[TROUPE_ZONES]; i++)
        is_open |= c->parts[i].rate > 0;
    return is_open;
}

static void fit(store *s, size_t count, batch *b) {
    store_trim(s, count > KEPT_CAPACITY ? 2 * count : KEPT_CAPACITY);
    store_reserve(s, count, b);
}

// Liquid that is already there turns away at most about two offers for each of its particles.
void supply_plan(liquid *l, const stroke *strokes, size_t stroke_count, int substeps, batch *b) {
    supply *s = &l->supply;
    int capacity = liquid_settings_of(l)->capacity;
    offers_begin(&s->offers, capacity + 2 * l->bound, substeps);
    offers_lay(&s->offers, &l->cast, l->now, strokes, stroke_count);
    offers_emit(&s->offers, &l->cast, l->now, substeps);

    size_t count = (size_t)s->offers.count;
    int drainable = has_open_drain(&l->cast) ? min(l->bound + s->offers.count, capacity) : 0;
    size_t marked = (size_t)max(s->offers.count, drainable);
    fit(&s->device_offers, count, b);
    fit(&s->crowded, count, b);
    fit(&s->ranks, marked + 1, b);
    fit(&s->marks.counts, marked + 1, b);
    scanner_reserve(&s->marks, marked, b);
    store_upload(&s->device_offers, s->offers.places, count, b);
    store_upload(&s->device_sources, s->offers.sources, (size_t)s->offers.source_count, b);
}

void supply_add(liquid *l, batch *b) {
    supply *s = &l->supply;
    const cloud *c = &l->particles;
    int index = l->now.index;
    portion due =
        liquid_portion(l, index > 0 ? s->offers.ends[index - 1] : 0, s->offers.ends[index]);
    int count = due.end - due.first;
    if (count == 0)
        return;

    RUN_OVER(b, supply_vet, count, &due, .offers = s->device_offers.buffer,
             .sources = s->device_sources.buffer, .starts = c->starts,
             .positions = c->positions[0].buffer, .marks = s->marks.counts.buffer,
             .crowded = s->crowded.buffer);
    scanner_run(&s->marks, count, s->ranks.buffer, b);
    RUN_OVER(b, supply_admit, count, &due, .offers = s->device_offers.buffer,
             .sources = s->device_sources.buffer, .ranks = s->ranks.buffer,
             .crowded = s->crowded.buffer, .free_ids = s->free_ids, .census = c->census,
             .positions = c->positions[0].buffer, .velocities = c->velocities[0].buffer,
             .densities = l->densities, .ids = c->ids[0].buffer, .dye = l->dye);
    l->bound = min(l->bound + count, due.limit);
}

void supply_drain(liquid *l, batch *b) {
    supply *s = &l->supply;
    const cloud *c = &l->particles;
    if (!has_open_drain(&l->cast))
        return;
    portion all = liquid_portion(l, 0, l->bound);
    scanner_run(&s->marks, l->bound, s->ranks.buffer, b);
    RUN_OVER(b, supply_retire, l->bound, &all, .census = c->census, .ranks = s->ranks.buffer,
             .ids = c->ids[0].buffer, .positions = c->positions[0].buffer, .free_ids = s->free_ids,
             .dye = l->dye);
}
