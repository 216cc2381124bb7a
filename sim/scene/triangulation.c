#include "sim/scene/triangulation.h"

#include <string.h>

#include "sim/space.h"

// The corners that are left.
typedef struct ring {
    const float (*vertices)[3];
    uint32_t corners[FACE_MAX_CORNERS];
    int count;
    vector normal;
} ring;

static uint32_t index_at(const ring *r, int place) {
    return r->corners[(place + r->count) % r->count];
}

static vector corner_at(const ring *r, int place) {
    const float *v = r->vertices[index_at(r, place)];
    return (vector){v[0], v[1], v[2]};
}

static vector span(vector a, vector b, vector c) {
    return vector_cross(vector_minus(b, a), vector_minus(c, a));
}

// Positive if the three go round the way that the face does.
static double winding(const ring *r, vector a, vector b, vector c) {
    return vector_dot(r->normal, span(a, b, c));
}

static double bend_at(const ring *r, int place) {
    return winding(r, corner_at(r, place - 1), corner_at(r, place), corner_at(r, place + 1));
}

static bool is_convex(const ring *r) {
    for (int i = 0; i < r->count; i++) {
        if (bend_at(r, i) < 0)
            return false;
    }
    return true;
}

static bool is_same(vector a, vector b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// A corner with no area is one too. A face with a hole visits the ends of its bridge twice, so a
// corner that lies on one of the ear's own does not spoil it.
static bool is_ear(const ring *r, int place) {
    double bend = bend_at(r, place);
    if (bend <= 0)
        return bend == 0;
    vector a = corner_at(r, place - 1);
    vector b = corner_at(r, place);
    vector c = corner_at(r, place + 1);
    for (int i = 2; i < r->count - 1; i++) {
        vector p = corner_at(r, place + i);
        if (winding(r, a, b, p) >= 0 && winding(r, b, c, p) >= 0 && winding(r, c, a, p) >= 0 &&
            !is_same(p, a) && !is_same(p, b) && !is_same(p, c))
            return false;
    }
    return true;
}

static void clip(ring *r, int place, uint32_t triangle[3]) {
    for (int i = 0; i < 3; i++)
        triangle[i] = index_at(r, place - 1 + i);
    r->count--;
    memmove(&r->corners[place], &r->corners[place + 1],
            (size_t)(r->count - place) * sizeof *r->corners);
}

bool triangulate(const float (*vertices)[3], const uint32_t *corners, int count,
                 uint32_t (*triangles)[3], int64_t *budget) {
    // Not zeroed: most faces use a few of its corners.
    ring r;
    r.vertices = vertices;
    r.count = count;
    r.normal = (vector){0};
    memcpy(r.corners, corners, (size_t)count * sizeof *corners);
    for (int i = 1; i + 1 < count; i++)
        r.normal =
            vector_plus(r.normal, span(corner_at(&r, 0), corner_at(&r, i), corner_at(&r, i + 1)));

    bool takes_any = is_convex(&r);
    for (int place = 1; r.count > 2; place %= r.count) {
        for (int tried = 0; !takes_any && tried < r.count && !is_ear(&r, place); tried++) {
            place = (place + 1) % r.count;
            *budget -= r.count;
        }
        *budget -= takes_any ? 0 : r.count;
        if (*budget < 0)
            return false;
        clip(&r, place, *triangles++);
    }
    return true;
}
