// A small picture of a world, in about the colours that the viewer gives it.
#pragma once

#include <stdio.h>

#include "server/core/hub.h"

enum {
    THUMBNAIL_FIELDS = 2
};

typedef struct thumbnail_parts {
    const char *kind;
    const json_t *look; // The scene's, or NULL.
    field_values fields[THUMBNAIL_FIELDS];
} thumbnail_parts;

// What belongs in `fields[index]` for that kind, or NULL after the last.
const char *thumbnail_field_name(const thumbnail_parts *parts, size_t index);
bool thumbnail_write(const thumbnail_parts *parts, FILE *out, fault *f);
void thumbnail_parts_clear(thumbnail_parts *parts);
