// An OBJ file.

#include "sim/scene/mesh.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fault f;
    mesh *m = mesh_decode(bytes, size, 1 << 16, &f);
    if (!m)
        return 0;
    for (uint32_t i = 0; i < 3 * m->triangle_count; i++)
        CHECK(m->triangles[i / 3][i % 3] < m->vertex_count);
    mesh_release(m);
    return 0;
}
