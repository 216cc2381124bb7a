// What tells this build of the program from any other.
#pragma once

typedef struct build_id {
    char text[96];
} build_id;

// The version, and the digest that the linker left in the program.
build_id build_id_read(void);
