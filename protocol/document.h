// Files that people write, in YAML or JSON, read into a jansson tree.
#pragma once

#include <jansson.h>

#include "protocol/byte_buffer.h"
#include "protocol/fault.h"

enum {
    DOCUMENT_MAX_BYTES = 4 << 20
};

typedef struct document_source {
    const char *name;  // Starts each error. One that ends in `.json` is read as JSON only.
    const void *bytes; // UTF-8, or UTF-16 after a byte order mark.
    size_t length;
} document_source;

// Gives a tree as `wire_read` does, with YAML's aliases and merge keys expanded. Errors start
// NAME:LINE:COLUMN:.
json_t *document_read(const document_source *source, fault *f);

// Only the first step of that, for a source of any length: appends its text to an empty buffer, as
// UTF-8 without a byte order mark.
bool document_decode(const document_source *source, byte_buffer *text, fault *f);

// Starts the message of a fault in the source's tree with the NAME:LINE:COLUMN: of its path, or of
// the nearest value around it that the source has.
void document_locate(const document_source *source, fault *f);

// Applies `path.to.key=value`, where the value is YAML. Missing maps are made.
bool document_override(json_t *tree, const char *assignment, fault *f);
