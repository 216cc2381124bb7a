// The one place that names every kind of world.

#include "sim/kind.h"
#include "sim/scene/kind_schema.h"

extern const kind grid_kind;
extern const kind liquid_kind;
extern const kind pipes_kind;
extern const kind swarm_kind;

const kind *const kinds[] = {&grid_kind, &liquid_kind, &pipes_kind, &swarm_kind, NULL};

const kind *kind_of_document(const json_t *document, fault *f) {
    const char *names[COUNT_OF(kinds)] = {0};
    for (size_t i = 0; kinds[i]; i++)
        names[i] = kinds[i]->name;
    int index;
    return schema_read_tag(document, "kind", names, NULL, &index, f) ? kinds[index] : NULL;
}
