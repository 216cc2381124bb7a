// A checkpoint's file or, to get past its checksums, what its frames hold: the JSON, and then the
// arrays' elements. It is loaded and run for a tick.

#include <stdlib.h>
#include <string.h>

#include "server/core/checkpoint_document.h"
#include "server/core/checkpoint_file.h"
#include "tests/fuzz/fuzz.h"

enum {
    MAX_ARRAY_BYTES = 1 << 18
};

static bool fill_arrays(checkpoint *c, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < c->arrays.array_count; i++) {
        named_array *array = &c->arrays.arrays[i];
        size_t wanted = named_array_bytes(array);
        if (wanted > MAX_ARRAY_BYTES)
            return false;
        size_t taken = wanted < size ? wanted : size;
        array->elements = memcpy(allocate(wanted + 1, 1), bytes, taken);
        bytes += taken;
        size -= taken;
    }
    return true;
}

static checkpoint *read_contents(const uint8_t *bytes, size_t size) {
    fault f;
    json_error_t end;
    json_t *document = json_loadb((const char *)bytes, size, JSON_DISABLE_EOF_CHECK, &end);
    checkpoint *c = document ? checkpoint_from_document(document, &f) : NULL;
    json_decref(document);
    byte_buffer file = {0};
    checkpoint *again = NULL;
    if (c && fill_arrays(c, bytes + end.position, size - (size_t)end.position)) {
        CHECK(checkpoint_encode(c, &file, &f));
        again = checkpoint_decode(file.data, file.length, &f);
        CHECK(again);
    }
    byte_buffer_clear(&file);
    checkpoint_destroy(c);
    return again;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fault f;
    checkpoint *c = size > 0 && bytes[0] == '{' ? read_contents(bytes, size)
                                                : checkpoint_decode(bytes, size, &f);
    if (c)
        fuzz_finish(fuzz_start(c));
    return 0;
}
