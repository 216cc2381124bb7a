// Reading a file that the user named, which may be a pipe.
#pragma once

#include "protocol/byte_buffer.h"
#include "protocol/fault.h"

// Errors start with the path. Clear the bytes whether or not it fails.
bool whole_file_read(const char *path, size_t max_bytes, byte_buffer *bytes, fault *f);
