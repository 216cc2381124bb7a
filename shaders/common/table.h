// A Vulkan dispatch reads what it is to do from a table, with a row for each layer of workgroups.
// A kernel's row is the addresses of its buffers, and then its parameters.
#ifndef SHADERS_TABLE_H
#define SHADERS_TABLE_H

// The most in one dispatch. They fit the 16 KiB that every device allows a uniform buffer.
#define TABLE_ROWS 64
#define TABLE_ADDRESSES 12

// The rows of move.comp are shorter.
#define MOVE_ROWS 512

#endif
