#include "server/core/digest.h"

#include <string.h>

#include "protocol/schema.h"

// The output function of SplitMix64 (Steele, Lea and Flood, 2014).
static uint64_t scramble(uint64_t x) {
    x += 0x9e3779b97f4a7c15U;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31);
}

uint64_t digest_word(uint64_t digest, uint64_t word) {
    return scramble(scramble(digest) ^ word);
}

uint64_t digest_text(uint64_t digest, const char *text) {
    for (; *text; text++)
        digest = digest_word(digest, (unsigned char)*text);
    return digest_word(digest, 0);
}

static uint64_t digest_number(uint64_t digest, double number) {
    uint64_t bits = 0;
    if (number != 0)
        memcpy(&bits, &number, sizeof bits);
    return digest_word(digest_word(digest, JSON_REAL), bits);
}

uint64_t digest_tree(uint64_t digest, const json_t *tree) {
    if (json_is_number(tree))
        return digest_number(digest, json_number_value(tree));
    digest = digest_word(digest, json_typeof(tree));
    if (json_is_string(tree))
        return digest_text(digest, json_string_value(tree));

    for (size_t i = 0; i < json_array_size(tree); i++)
        digest = digest_tree(digest, json_array_get(tree, i));

    uint64_t members = 0;
    const char *key;
    const json_t *value;
    TREE_FOR_EACH(tree, key, value) {
        members += digest_tree(digest_text(0, key), value);
    }
    return digest_word(digest, members);
}
