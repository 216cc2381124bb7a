#include "sim/scene/mesh.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "sim/scene/obj.h"
#include "sim/space.h"

static vector vertex_at(const obj_geometry *read, uint32_t index) {
    const float *v = read->vertices[index];
    return (vector){v[0], v[1], v[2]};
}

static bool has_area(const obj_geometry *read, const uint32_t triangle[3]) {
    vector first = vertex_at(read, triangle[0]);
    return vector_length(vector_cross(vector_minus(vertex_at(read, triangle[1]), first),
                                      vector_minus(vertex_at(read, triangle[2]), first))) > 0;
}

// Numbers the vertices in the order of their first use, which leaves out any strays.
static void keep_used(const obj_geometry *read, mesh *m) {
    float(*vertices)[3] = allocate(read->vertex_count, sizeof *vertices);
    uint32_t(*triangles)[3] = allocate(read->triangle_count, sizeof *triangles);
    uint32_t *numbers = allocate(read->vertex_count, sizeof *numbers); // From 1. Zero is unused.
    for (size_t i = 0; i < read->triangle_count; i++) {
        if (!has_area(read, read->triangles[i]))
            continue;
        for (int corner = 0; corner < 3; corner++) {
            uint32_t old = read->triangles[i][corner];
            if (numbers[old] == 0) {
                memcpy(vertices[m->vertex_count], read->vertices[old], sizeof *vertices);
                numbers[old] = ++m->vertex_count;
            }
            triangles[m->triangle_count][corner] = numbers[old] - 1;
        }
        m->triangle_count++;
    }
    free(numbers);
    m->vertices = reallocate(vertices, m->vertex_count, sizeof *vertices);
    m->triangles = reallocate(triangles, m->triangle_count, sizeof *triangles);
}

static void survey(mesh *m) {
    for (int axis = 0; axis < 3; axis++) {
        m->low[axis] = INFINITY;
        m->high[axis] = -INFINITY;
        for (uint32_t i = 0; i < m->vertex_count; i++) {
            m->low[axis] = fminf(m->low[axis], m->vertices[i][axis]);
            m->high[axis] = fmaxf(m->high[axis], m->vertices[i][axis]);
        }
    }
    for (uint32_t i = 0; i < m->triangle_count; i++) {
        for (int corner = 0; corner < 3; corner++)
            m->digest = XXH3_64bits_withSeed(m->vertices[m->triangles[i][corner]],
                                             sizeof *m->vertices, m->digest);
    }
}

static mesh *make_mesh(const obj_geometry *read, fault *f) {
    mesh *m = allocate(1, sizeof *m);
    atomic_init(&m->holders, 1);
    keep_used(read, m);
    survey(m);
    if (m->triangle_count > 0)
        return m;
    mesh_release(m);
    fail(f, STATUS_INVALID_ARGUMENT, "the OBJ has no faces%s",
         read->triangle_count > 0 ? " with an area" : ", which are lines that start with \"f\"");
    return NULL;
}

mesh *mesh_decode(const void *obj, size_t length, size_t triangle_room, fault *f) {
    obj_geometry read = {0};
    mesh *m = obj_read(obj, length, triangle_room, &read, f) ? make_mesh(&read, f) : NULL;
    free(read.vertices);
    free(read.triangles);
    return m;
}

void mesh_hold(mesh *m) {
    atomic_fetch_add(&m->holders, 1);
}

void mesh_release(mesh *m) {
    if (!m || atomic_fetch_sub(&m->holders, 1) > 1)
        return;
    free((void *)m->vertices);
    free((void *)m->triangles);
    free(m);
}
