#include "sim/particles/particle_field.h"

#include <stdlib.h>

#include "sim/particles/cloud.h"

// `places` has one more than the place of each id, or zero.
static void gather(particle_field from, const float *stored, const int *places, int channels,
                   float *values) {
    for (int id = 0; id < from.set.id_limit; id++) {
        if (places[id] == 0)
            continue;
        size_t item = (size_t)(from.is_by_id ? id : places[id] - 1);
        const float *own = &stored[item * (size_t)from.stride + (size_t)from.first];
        for (int c = 0; c < channels; c++)
            *values++ = from.scale * max(from.least, own[c] + from.offset);
    }
}

float *particle_field_read(device *d, particle_field from, int channels, fault *f) {
    size_t count = (size_t)from.set.count;
    size_t items = from.is_by_id ? (size_t)from.set.id_limit : count;
    float *ids = buffer_copy_first(d, from.set.cloud->ids[0].buffer, count * sizeof(float), f);
    float *stored =
        ids ? buffer_copy_first(d, from.values, items * (size_t)from.stride * sizeof(float), f)
            : NULL;
    int *places = calloc((size_t)from.set.id_limit + 1, sizeof *places);
    float *values = stored && places ? calloc(count * (size_t)channels + 1, sizeof *values) : NULL;
    if (values) {
        for (int i = 0; i < from.set.count; i++)
            places[min((int)ids[i], from.set.id_limit)] = i + 1;
        gather(from, stored, places, channels, values);
    } else if (stored) {
        fail(f, STATUS_RESOURCE_EXHAUSTED, "there is not enough memory to read the particles");
    }
    free(places);
    free(stored);
    free(ids);
    return values;
}
