// A scene's file, read and run for a tick.

#include "sim/scene/load.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fault f;
    scene *s = scene_load(&(document_source){"scene", bytes, size}, &(load_options){0}, &f);
    if (s)
        fuzz_finish(fuzz_start(checkpoint_create(edition_create(s, NULL))));
    return 0;
}
