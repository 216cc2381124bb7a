// Stands in for libFuzzer in the tests: gives a target each file that is named, and the same few
// hundred corruptions of it on every run.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/fuzz.h"

enum {
    MAX_BYTES = 1 << 16,
    ROUNDS = 200,
};

static size_t draw(uint64_t *seed, size_t count) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*seed >> 33) % count;
}

// Returns the new size.
static size_t corrupt(uint8_t *bytes, size_t size, uint64_t *seed) {
    size_t place = draw(seed, size);
    switch (draw(seed, 8)) {
    case 0:
        return place + 1;
    case 1:
    case 2:
        bytes[place] = bytes[draw(seed, size)];
        return size;
    case 3:
    case 4:
        bytes[place] = (uint8_t) "0123456789-e"[draw(seed, 12)];
        return size;
    default:
        bytes[place] ^= (uint8_t)(1 << draw(seed, 8));
        return size;
    }
}

// Each copy is of its exact size, so that a sanitiser sees any read beyond it.
static void try_corruptions(const uint8_t *sound, size_t sound_size) {
    static uint8_t changed[MAX_BYTES];
    uint64_t seed = sound_size;
    for (int round = 0; round < ROUNDS; round++) {
        size_t size = sound_size;
        memcpy(changed, sound, size);
        for (int i = 0; round > 0 && i <= round % 3; i++)
            size = corrupt(changed, size, &seed);
        uint8_t *exact = memcpy(allocate(size, 1), changed, size);
        LLVMFuzzerTestOneInput(exact, size);
        free(exact);
    }
}

int main(int argc, char **argv) {
    static uint8_t bytes[MAX_BYTES];
    CHECK(argc > 1);
    for (int i = 1; i < argc; i++) {
        FILE *in = fopen(argv[i], "rb");
        CHECK(in);
        size_t size = fread(bytes, 1, sizeof bytes, in);
        fclose(in);
        CHECK(size > 0);
        puts(argv[i]);
        try_corruptions(bytes, size);
    }
    return 0;
}
