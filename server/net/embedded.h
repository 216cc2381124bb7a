// Files that the build compiles into the program: see cmake/embed_files.cmake.
#pragma once

#include <stddef.h>

typedef struct embedded_file {
    const char *name;
    const char *bytes; // A NUL follows them.
    size_t size;
    const char *digest; // In hexadecimal. It changes when the bytes do.
} embedded_file;

typedef struct embedded_folder {
    const embedded_file *files;
    size_t count;
} embedded_folder;
