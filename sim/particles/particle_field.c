#include "sim/particles/particle_field.h"

#include <stdlib.h>

#include "sim/particles/cloud.h"

// For each id, one more than its place in the cloud, or zero.
static int *find_places(device *d, particle_set set, fault *f) {
    float *ids = buffer_copy_first(d, set.cloud->ids[0].buffer, (size_t)set.count * sizeof *ids, f);
    int *places = ids ? calloc((size_t)set.id_limit + 1, sizeof *places) : NULL;
    for (int i = 0; places && i < set.count; i++)
        places[min((int)ids[i], set.id_limit)] = i + 1;
    if (ids && !places)
        fail(f, STATUS_RESOURCE_EXHAUSTED, "there is not enough memory to order the particles");
    free(ids);
    return places;
}

// `stored` and `places` are NULL where the field's values and its cloud are.
static void gather(particle_field from, const float *stored, const int *places, int channels,
                   size_t most, float *values) {
    const float *end = values + most * (size_t)channels;
    for (int id = 0; id < from.set.id_limit && values < end; id++) {
        if (places && places[id] == 0)
            continue;
        size_t item = (size_t)(from.is_by_id || !places ? id : places[id] - 1);
        for (int c = 0; c < channels; c++) {
            float own =
                stored ? stored[item * (size_t)from.stride + (size_t)(from.first + c)] : (float)id;
            *values++ = from.scale * max(from.least, own + from.offset);
        }
    }
}

float *particle_field_read(device *d, particle_field from, int channels, size_t most, fault *f) {
    int *places = from.set.cloud ? find_places(d, from.set, f) : NULL;
    if (from.set.cloud && !places)
        return NULL;
    size_t items = !places ? most : (size_t)(from.is_by_id ? from.set.id_limit : from.set.count);
    size_t bytes = items * (size_t)from.stride * sizeof(float);
    float *stored = from.values ? buffer_copy_first(d, from.values, bytes, f) : NULL;
    bool is_copied = stored || !from.values;
    float *values = is_copied ? calloc(most * (size_t)channels + 1, sizeof *values) : NULL;
    if (values)
        gather(from, stored, places, channels, most, values);
    else if (is_copied)
        fail(f, STATUS_RESOURCE_EXHAUSTED, "there is not enough memory to read the particles");
    free(places);
    free(stored);
    return values;
}
