// Assertions on trees and faults.
#pragma once

#include "tests/test.h"

#include "protocol/wire.h"

// Reads JSON that is written with ' in place of ".
json_t *tree_of(const char *text);

// Compares the tree with JSON written likewise, in which 2 and 2.0 are equal.
void assert_tree(const json_t *tree, const char *expected);

// Expects ' in place of " too.
void assert_fault(const fault *f, status expected, const char *part_of_message);

// A seeded generator, for property tests.
uint32_t next_random(uint64_t *state);

// Overwrites, inserts or removes a few bytes.
void corrupt(byte_buffer *bytes, uint64_t *state);
