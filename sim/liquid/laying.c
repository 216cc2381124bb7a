// The offers of fills and pours. They all lie on one lattice, so those that overlap add no site
// twice.

#include <stdlib.h>

#include "shaders/liquid/distance.h"
#include "sim/liquid/offers.h"

typedef struct site_map {
    int counts[3];
    uint8_t *bits; // Allocated when the first is claimed.
} site_map;

typedef struct laying {
    offers *offers;
    const cast *cast;
    substep now;
    vec4 pitch; // Between sites.
    site_map claimed;
} laying;

static size_t site_index(const site_map *m, int x, int y, int z) {
    return ((size_t)y * (size_t)m->counts[2] + (size_t)z) * (size_t)m->counts[0] + (size_t)x;
}

static bool is_claimed(const site_map *m, int x, int y, int z) {
    size_t i = site_index(m, x, y, z);
    return m->bits && m->bits[i / 8] >> i % 8 & 1;
}

static void claim(site_map *m, int x, int y, int z) {
    if (!m->bits)
        m->bits = allocate(site_index(m, 0, m->counts[1], 0) / 8 + 1, 1);
    size_t i = site_index(m, x, y, z);
    m->bits[i / 8] |= (uint8_t)(1 << i % 8);
}

static vec4 site_at(const laying *l, int x, int y, int z) {
    return vec4(x + 0.5f, y + 0.5f, l->now.grid.layers > 1 ? z + 0.5f : 0, 0) * l->pitch;
}

// Its axes are x, z and y, so that what does not fit is the top.
static node_box sites_near(const laying *l, const part *p) {
    node_box box;
    for (int i = 0; i < 3; i++) {
        int axis = (3 - i) % 3;
        float count = (float)l->claimed.counts[axis];
        box.first[i] =
            (int)clamp(floorf((p->center[axis] - p->center[3]) / l->pitch[axis]), 0.0f, count);
        box.end[i] =
            (int)clamp(floorf((p->center[axis] + p->center[3]) / l->pitch[axis]) + 1, 0.0f, count);
    }
    return box;
}

// A site on a box's face belongs to it on one side only, so that it holds its true volume.
static bool covers(const laying *l, const part *p, vec4 site) {
    vec4 nudge = vec4(1e-3f, 1e-3f, l->now.grid.layers > 1 ? 1e-3f : 0, 0);
    return part_contains(l->cast->pool, *p, site + nudge);
}

// Liquid that stands on the floor starts as compressed as its weight will keep it, and so at rest.
static vec4 settled(const laying *l, vec4 site, int layers) {
    float height = site[1];
    float depth = (float)layers * l->pitch[1];
    if (height < depth && l->now.gravity[1] < 0)
        site[1] += l->now.gravity[1] / l->now.stiffness * height * (depth - height / 2);
    return site;
}

// For each column, how many sites the fills cover from the floor up. NULL after the first tick.
static int *find_depths(const laying *l) {
    const cast *c = l->cast;
    const int *counts = l->claimed.counts;
    if (c->stage->steps > 0)
        return NULL;
    int *depths = allocate((size_t)counts[0] * (size_t)counts[2], sizeof *depths);
    for (int column = 0; column < counts[0] * counts[2]; column++) {
        for (bool is_wet = true; is_wet && depths[column] < counts[1]; depths[column] += is_wet) {
            vec4 site = site_at(l, column % counts[0], depths[column], column / counts[0]);
            is_wet = false;
            for (int i = c->firsts[TROUPE_ZONES]; i < c->count && !is_wet; i++)
                is_wet = cast_object(c, i)->type == OBJECT_FILL && covers(l, &c->parts[i], site);
        }
    }
    return depths;
}

static void lay_part(laying *l, const part *p, const double velocity[3], const double dye[3],
                     const int *depths) {
    double spacing = l->cast->stage->scene->settings.liquid.spacing;
    int from =
        offers_add_source(l->offers, vector_times(vector_of(velocity), 1 / spacing), dye, false);
    node_box box = sites_near(l, p);
    vec4 middle = p->center / l->pitch;
    for_each_node (x, z, y, box) {
        if (l->offers->count == l->offers->limit)
            return;
        vec4 site = site_at(l, x, y, z);
        // However small it is, it has the site that its centre is in.
        bool is_central =
            p->center[3] < 1 && x == (int)middle[0] && y == (int)middle[1] && z == (int)middle[2];
        if (is_claimed(&l->claimed, x, y, z) || !(is_central || covers(l, p, site)))
            continue;
        claim(&l->claimed, x, y, z);
        int depth = depths ? depths[z * l->claimed.counts[0] + x] : 0;
        offers_add(l->offers, l->cast, l->now, from, settled(l, site, depth), false);
    }
}

static bool is_new_fill(const cast *c, int index) {
    return cast_object(c, index)->type == OBJECT_FILL &&
           c->stage->placements[c->members[index].object].is_new;
}

// As on a grid, the last by name is on top.
static void lay_fills(laying *l) {
    const cast *c = l->cast;
    int *depths = NULL;
    for (int i = c->count - 1; i >= c->firsts[TROUPE_ZONES]; i--) {
        if (!is_new_fill(c, i))
            continue;
        const emitter *own = &cast_object(c, i)->emitter;
        depths = depths ? depths : find_depths(l);
        lay_part(l, &c->parts[i], own->velocity, own->dye, depths);
    }
    free(depths);
}

static void lay_pour(laying *l, const stroke *s) {
    double spacing = l->cast->stage->scene->settings.liquid.spacing;
    double radius = s->radius / spacing;
    part ball = {
        .shape.half_size = vec4(0, 0, 0, radius),
        .center = vec4_of(vector_times(vector_of(s->at), 1 / spacing), radius),
        .turn = vec4(0, 0, 0, 1),
    };
    lay_part(l, &ball, s->velocity, s->dye, NULL);
}

// It is stretched to reach from wall to wall, and squashed to give each site the same volume. So a
// pool starts at rest in a tank of any size.
static void fit_lattice(laying *l) {
    int *counts = l->claimed.counts;
    l->pitch = vec4(1, 1, 1, 1);
    counts[2] = 1;
    for (int axis = 0; axis < l->cast->stage->scene->dimensions; axis += 2) {
        counts[axis] = (int)(l->now.tank[axis] + 0.5f);
        l->pitch[axis] = l->now.tank[axis] / (float)counts[axis];
        l->pitch[1] /= l->pitch[axis];
    }
    counts[1] = (int)(l->now.tank[1] / l->pitch[1] + 0.002f);
}

void offers_lay(offers *o, const cast *c, substep now, const stroke *strokes, size_t stroke_count) {
    laying l = {.offers = o, .cast = c, .now = now};
    fit_lattice(&l);
    lay_fills(&l);
    for (size_t i = 0; i < stroke_count; i++) {
        if (strokes[i].pours)
            lay_pour(&l, &strokes[i]);
    }
    free(l.claimed.bits);
    o->ends[0] = o->count;
}
