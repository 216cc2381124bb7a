#include "server/cli/whole_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool whole_file_read(const char *path, size_t max_bytes, byte_buffer *bytes, fault *f) {
    FILE *in = fopen(path, "rbe");
    char block[1 << 16];
    while (in && !feof(in) && !ferror(in) && bytes->length <= max_bytes)
        byte_buffer_append(bytes, block, fread(block, 1, sizeof block, in));
    bool is_read = in && !ferror(in);
    if (!is_read)
        fail(f, STATUS_INVALID_ARGUMENT, "%s: %s", path, strerror(errno));
    if (in)
        fclose(in);
    if (bytes->length > max_bytes)
        return fail(f, STATUS_TOO_LARGE, "%s is larger than %zu MiB", path, max_bytes >> 20);
    return is_read;
}
