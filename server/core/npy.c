#include "server/core/npy.h"

#include <stdio.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "arrays are sent as they lie in memory");

void npy_header(const field_shape *layout, uint8_t header[NPY_HEADER_SIZE]) {
    enum {
        PREAMBLE_SIZE = 10,
        TEXT_SIZE = NPY_HEADER_SIZE - PREAMBLE_SIZE
    };
    const uint8_t preamble[PREAMBLE_SIZE] = {0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, TEXT_SIZE, 0};

    char text[2 * TEXT_SIZE] = "{'descr': '<f4', 'fortran_order': False, 'shape': (";
    size_t length = strlen(text);
    for (int axis = 0; axis < layout->rank; axis++)
        length += (size_t)snprintf(text + length, TEXT_SIZE / 4, "%zu,", layout->lengths[axis]);
    text[length++] = ')';
    text[length++] = '}';
    CHECK(length < TEXT_SIZE);

    memset(text + length, ' ', TEXT_SIZE - length);
    text[TEXT_SIZE - 1] = '\n';
    memcpy(header, preamble, PREAMBLE_SIZE);
    memcpy(header + PREAMBLE_SIZE, text, TEXT_SIZE);
}
