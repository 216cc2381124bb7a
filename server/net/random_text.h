// Secrets that can be typed.
#pragma once

#include <stddef.h>

// Fills `size` bytes with unguessable hexadecimal digits and a NUL. The size is at most 256.
void random_text(char *text, size_t size);
