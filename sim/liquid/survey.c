#include "sim/liquid/survey.h"

#include <stdlib.h>

#include "sim/liquid/liquid_parts.h"

enum {
    FIRST_CAPACITY = 64
};

static survey_list list_create(size_t item_bytes, arena *memory) {
    return (survey_list){
        .device_items = store_create(memory, FIRST_CAPACITY, item_bytes),
        .device_results = store_create(memory, FIRST_CAPACITY, sizeof(vec4)),
    };
}

static void list_destroy(survey_list *list) {
    store_destroy(&list->device_items);
    store_destroy(&list->device_results);
    free(list->items);
    free(list->results);
}

static void list_add(survey_list *list, const void *item) {
    size_t bytes = list->device_items.item_bytes;
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + FIRST_CAPACITY;
        list->items = reallocate(list->items, (size_t)list->capacity, bytes);
        list->results = reallocate(list->results, (size_t)list->capacity, sizeof(vec4));
    }
    memcpy((char *)list->items + (size_t)list->count++ * bytes, item, bytes);
}

static void list_transfer(survey_list *list, batch *b) {
    size_t count = (size_t)list->count;
    store_upload(&list->device_items, list->items, count, b);
    store_reserve(&list->device_results, count, b);
    batch_download(b, list->device_results.buffer, list->results, count * sizeof(vec4));
}

void survey_create(survey *s, arena *memory) {
    *s = (survey){list_create(sizeof(region), memory), list_create(sizeof(vec4), memory)};
}

void survey_destroy(survey *s) {
    list_destroy(&s->regions);
    list_destroy(&s->stations);
}

void survey_clear(survey *s) {
    s->regions.count = 0;
    s->stations.count = 0;
}

void survey_add_region(survey *s, region added) {
    list_add(&s->regions, &added);
}

void survey_add_station(survey *s, vec4 at, int reading) {
    vec4 station = with_fourth(at, (float)reading);
    list_add(&s->stations, &station);
}

void survey_record(survey *s, const liquid *l, batch *b) {
    const cloud *c = &l->particles;
    list_transfer(&s->regions, b);
    list_transfer(&s->stations, b);
    RUN(b, gauge_region, 1, s->regions.count, &c->grid, .regions = s->regions.device_items.buffer,
        .parts = l->cast.device_parts.buffer, .pool = l->cast.device_pool.buffer,
        .starts = c->starts, .positions = c->positions[0].buffer,
        .velocities = c->velocities[0].buffer, .densities = l->densities, .ids = c->ids[0].buffer,
        .dye = l->dye, .results = s->regions.device_results.buffer);

    portion all = liquid_portion(l, 0, s->stations.count);
    RUN_OVER(b, gauge_station, all.end, &all, .stations = s->stations.device_items.buffer,
             .starts = c->starts, .positions = c->positions[0].buffer,
             .velocities = c->velocities[0].buffer, .densities = l->densities,
             .ids = c->ids[0].buffer, .dye = l->dye, .wall_starts = l->walls.cloud.starts,
             .wall_positions = l->walls.cloud.positions[0].buffer,
             .results = s->stations.device_results.buffer);
}

region_sum survey_sum_regions(const survey *s, span regions) {
    region_sum total = {.largest = -INFINITY};
    for (int i = regions.first; i < regions.end; i++) {
        vec4 found = s->regions.results[i];
        total.sum += found[0];
        total.count += found[1];
        total.count_above += found[2];
        total.largest = fmax(total.largest, found[3]);
    }
    return total;
}
