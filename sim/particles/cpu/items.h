// The items of a list that one call of a native body covers.
#pragma once

#include "shaders/sort/cells.h"
#include "sim/compute/native.h"

NATIVE_PART span items_of(band rows, int count) {
    return (span){rows.first_row * ITEMS_PER_ROW, min(rows.end_row * ITEMS_PER_ROW, count)};
}

#define for_each_item(i, rows, count)                                                              \
    for (int i = items_of(rows, count).first, end_of_items = items_of(rows, count).end;            \
         i < end_of_items; i++)
