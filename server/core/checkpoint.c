#include "server/core/checkpoint.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

checkpoint *checkpoint_create(edition *origin) {
    checkpoint *c = allocate(1, sizeof *c);
    c->origin = origin;
    c->edition = edition_copy(origin);
    c->watches = allocate(origin->scene->object_count, sizeof *c->watches);
    for (size_t i = 0; i < origin->scene->object_count; i++)
        c->watches[i].value = NAN;
    return c;
}

static bool copy_arrays(const sim_state *from, sim_state *to, fault *f) {
    to->arrays = allocate(from->array_count, sizeof *to->arrays);
    for (size_t i = 0; i < from->array_count; i++) {
        named_array copy = from->arrays[i];
        size_t size = named_array_bytes(&copy);
        copy.elements = malloc(size + 1);
        if (!copy.elements)
            return fail(f, STATUS_RESOURCE_EXHAUSTED, "there is no memory to copy a checkpoint");
        if (size > 0)
            memcpy(copy.elements, from->arrays[i].elements, size);
        to->arrays[to->array_count++] = copy;
    }
    return true;
}

checkpoint *checkpoint_copy(const checkpoint *c, fault *f) {
    size_t object_count = c->edition->scene->object_count;
    checkpoint *copy = allocate(1, sizeof *copy);
    *copy = (checkpoint){
        .epoch = c->epoch,
        .tick = c->tick,
        .seq = c->seq,
        .origin = edition_copy(c->origin),
        .edition = edition_copy(c->edition),
        .watches = allocate(object_count, sizeof *c->watches),
        .stroke_ends = allocate(c->stroke_count, sizeof *c->stroke_ends),
        .stroke_count = c->stroke_count,
    };
    memcpy(copy->watches, c->watches, object_count * sizeof *c->watches);
    for (size_t i = 0; i < c->stroke_count; i++)
        copy->stroke_ends[i] = c->stroke_ends[i];
    if (!copy_arrays(&c->arrays, &copy->arrays, f)) {
        checkpoint_destroy(copy);
        return NULL;
    }
    return copy;
}

checkpoint *checkpoint_share(checkpoint *c) {
    c->shares++;
    return c;
}

void checkpoint_destroy(checkpoint *c) {
    if (!c || c->shares-- > 0)
        return;
    edition_destroy(c->origin);
    edition_destroy(c->edition);
    free(c->watches);
    free(c->stroke_ends);
    sim_state_clear(&c->arrays);
    free(c);
}

sim *checkpoint_create_sim(const checkpoint *c, device *d, fault *f) {
    sim *s = sim_create(d, c->edition->scene, f);
    if (s && c->arrays.array_count > 0 && !sim_load(s, &c->arrays, f)) {
        sim_destroy(s);
        return NULL;
    }
    return s;
}
