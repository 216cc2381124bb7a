// A list of regions and stations, which the device reduces to four numbers each. They are all that
// is read back.
#pragma once

#include "shaders/liquid/gauge/kernels.h"
#include "sim/compute/compute.h"

struct liquid;

typedef struct survey_list {
    void *items;
    vec4 *results;
    int count;
    int capacity;
    store device_items;
    store device_results;
} survey_list;

typedef struct survey {
    survey_list regions;
    survey_list stations;
} survey;

void survey_create(survey *s, arena *memory);
void survey_destroy(survey *s);
void survey_clear(survey *s);

void survey_add_region(survey *s, region added);
void survey_add_station(survey *s, vec4 at, int reading);
void survey_record(survey *s, const struct liquid *l, batch *b);

typedef struct region_sum {
    double sum;
    double count;
    double count_above;
    double largest;
} region_sum;

// Once the batch has run.
region_sum survey_sum_regions(const survey *s, span regions);
