// A 64-bit hash that tells states apart. It is no defence against someone who wants a collision.
// Each function folds a value into the digest so far, which starts at zero.
#pragma once

#include <jansson.h>
#include <stdint.h>

uint64_t digest_word(uint64_t digest, uint64_t word);
uint64_t digest_text(uint64_t digest, const char *text);
// Neither the order of a map's keys nor the spelling of a number (1 or 1.0) matters.
uint64_t digest_tree(uint64_t digest, const json_t *tree);
