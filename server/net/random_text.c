#include "server/net/random_text.h"

#include <unistd.h>

#include "protocol/fault.h"

void random_text(char *text, size_t size) {
    CHECK(getentropy(text, size) == 0);
    for (size_t i = 0; i < size; i++)
        text[i] = "0123456789abcdef"[text[i] & 15];
    text[size - 1] = '\0';
}
