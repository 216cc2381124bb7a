// NumPy's .npy format, version 1.0: a header, then the values as they lie in memory.

#include "protocol/byte_buffer.h"
#include "server/export/export.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "arrays are sent as they lie in memory");

enum {
    HEADER_SIZE = 128,
    PREAMBLE_SIZE = 10,
    TEXT_SIZE = HEADER_SIZE - PREAMBLE_SIZE,
};

bool npy_write_field(const field_values *read, FILE *out, fault *f) {
    (void)f;
    byte_buffer text = {0};
    byte_buffer_print(&text, "{'descr': '<f4', 'fortran_order': False, 'shape': (");
    for (int axis = 0; axis < read->layout.rank; axis++)
        byte_buffer_print(&text, "%zu,", read->layout.lengths[axis]);
    byte_buffer_print(&text, ")}");
    CHECK(text.length < TEXT_SIZE);

    const uint8_t preamble[PREAMBLE_SIZE] = {0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, TEXT_SIZE, 0};
    fwrite(preamble, 1, sizeof preamble, out);
    fprintf(out, "%-*s\n", TEXT_SIZE - 1, text.data);
    fwrite(read->values, sizeof *read->values, read->layout.count, out);
    byte_buffer_clear(&text);
    return true;
}
