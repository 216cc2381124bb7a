// The figures that a kind of world gives about its last tick.
#pragma once

#include <stddef.h>

typedef enum statistic_type {
    STAT_NUMBER, // NaN is none.
    STAT_COUNT,
    STAT_FLAG,
} statistic_type;

typedef struct statistic {
    const char *name; // A constant.
    double value;
    statistic_type type;
} statistic;

enum {
    MAX_STATS = 16
};

// It ends at the first that has no name.
typedef struct stat_list {
    statistic items[MAX_STATS + 1];
} stat_list;

// NaN if there is no such figure.
double stats_find(const stat_list *list, const char *name);
