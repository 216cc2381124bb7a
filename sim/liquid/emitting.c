// The offers of emitters. Each lets out a layer of particles, the size of its shadow along its jet,
// whenever the last layer has gone one spacing.

#include <stdlib.h>

#include "shaders/liquid/distance.h"
#include "sim/liquid/offers.h"

typedef struct nozzle {
    const part *part;
    double *progress; // Towards its next layer.
    double rate;      // In layers a second.
    vec4 *sites;      // From its centre.
    int count;
    int source;
    bool is_crowded; // By another emitter.
} nozzle;

typedef struct aim {
    const cast *cast;
    const part *part;
    vec4 way;
    vec4 across[2];
    int dimensions;
} aim;

// The point of a line along the jet that is in the shape, and nearest to its middle plane.
static bool find_site(const aim *a, vec4 offset, vec4 *site) {
    float along = 0;
    while (along <= a->part->center[3]) {
        float nearest = INFINITY;
        for (int sign = -1; sign <= 1; sign += 2) {
            *site = offset + a->way * ((float)sign * along);
            nearest =
                min(nearest, part_distance(a->cast->pool, *a->part, a->part->center + *site, 1));
            if (nearest <= 0)
                return true;
        }
        along += max(nearest, 0.25f);
    }
    return false;
}

// Counts the lines of a lattice that meet the shape. `sites` may be NULL.
static int cast_shadow(const aim *a, float shift_u, float shift_v, vec4 *sites) {
    int most_u = (int)a->part->center[3] + 1;
    int most_v = a->dimensions == 3 ? most_u : 0;
    int count = 0;
    for (int v = -most_v; v <= most_v; v++) {
        for (int u = -most_u; u <= most_u; u++) {
            vec4 site;
            vec4 offset = a->across[0] * ((float)u + shift_u) + a->across[1] * ((float)v + shift_v);
            if (!find_site(a, offset, &site))
                continue;
            if (sites)
                sites[count] = site;
            count++;
        }
    }
    return count;
}

static aim aim_of(const cast *c, const part *p) {
    aim a = {c, p, spatial(p->jet) / length3(p->jet), .dimensions = c->stage->scene->dimensions};
    a.across[0] = cross3(a.way, along_axis(fabsf(a.way[2]) < 0.9f ? 2 : 0, 1));
    a.across[0] /= length3(a.across[0]);
    a.across[1] = a.dimensions == 3 ? cross3(a.way, a.across[0]) : NOTHING;
    return a;
}

// Of the lattices that are symmetric about its centre, it takes the one whose count is nearest to
// the shadow's area. The rate makes up for the difference.
static void shape_nozzle(nozzle *n, const cast *c) {
    aim a = aim_of(c, n->part);
    double area = 0;
    for (int i = 0; i < 5; i++)
        area +=
            cast_shadow(&a, 0.1f + 0.2f * (float)i, 0.1f + 0.2f * (float)(2 * i % 5), NULL) / 5.0;

    vec2 best = {0};
    for (int i = 0; i < 2 * (a.dimensions - 1); i++) {
        vec2 shift = vec2(i & 1 ? 0.5f : 0, i & 2 ? 0.5f : 0);
        int count = cast_shadow(&a, shift.x, shift.y, NULL);
        if (count > 0 && (n->count == 0 || fabs(count - area) < fabs(n->count - area))) {
            n->count = count;
            best = shift;
        }
    }
    n->sites = allocate((size_t)n->count, sizeof *n->sites);
    cast_shadow(&a, best.x, best.y, n->sites);
    n->rate = length3(n->part->jet) * fmin(area / fmax(n->count, 1), 1.25);
}

static bool meets_another(const cast *c, int index) {
    const part *own = &c->parts[index];
    for (int i = c->firsts[TROUPE_EMITTERS]; i < index; i++) {
        const part *other = &c->parts[i];
        if (other->jet[3] > 0 &&
            length3(other->center - own->center) < other->center[3] + own->center[3])
            return true;
    }
    return false;
}

static nozzle nozzle_of(offers *o, const cast *c, int index) {
    const object *own = cast_object(c, index);
    nozzle n = {
        .part = &c->parts[index],
        .progress = &c->stage->placements[c->members[index].object].state.poured,
    };
    if (length3(n.part->jet) > 0) {
        shape_nozzle(&n, c);
        n.source = offers_add_source(o, cast_jet(c, own), own->emitter.dye, true);
        n.is_crowded = meets_another(c, index);
    }
    return n;
}

// A layer that was due a moment ago starts as far on as it would have got.
static void emit(offers *o, const cast *c, substep now, int index, nozzle *n) {
    if (*n->progress >= 1 && n->rate > 0) {
        *n->progress = fmod(*n->progress, 1);
        vec4 center = n->part->center + n->part->velocity * (now.seconds * (float)index) +
                      n->part->jet * (float)(*n->progress / n->rate);
        for (int i = 0; i < n->count; i++)
            offers_add(o, c, now, n->source, center + n->sites[i], n->is_crowded);
    }
    *n->progress += n->rate * now.seconds;
}

void offers_emit(offers *o, const cast *c, substep now, int substeps) {
    int count = substeps > 0 ? cast_count(c, TROUPE_EMITTERS) : 0;
    nozzle *nozzles = allocate((size_t)count, sizeof *nozzles);
    for (int i = 0; i < count; i++)
        nozzles[i] = nozzle_of(o, c, c->firsts[TROUPE_EMITTERS] + i);
    for (int index = 0; index < substeps; index++) {
        for (int i = 0; i < count; i++)
            emit(o, c, now, index, &nozzles[i]);
        o->ends[index] = o->count;
    }
    for (int i = 0; i < count; i++)
        free(nozzles[i].sites);
    free(nozzles);
}
