// The committed files that are written from the rows of scenes and commands.
#pragma once

#include "sim/scene/scene_schema.h"

#define REGENERATE_COMMAND "cmake --build build --target generate"

void write_python(byte_buffer *out);
void write_reference(byte_buffer *out);
void write_typescript(byte_buffer *out);
