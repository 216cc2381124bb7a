#include "sim/stats.h"

#include <math.h>
#include <string.h>

double stats_find(const stat_list *list, const char *name) {
    for (const statistic *s = list->items; s->name; s++) {
        if (strcmp(s->name, name) == 0)
            return s->value;
    }
    return NAN;
}
