// A file of commands for `sluice run`: JSON Lines, each a command plus its `tick`, in any order.
// Errors start FILE:LINE:COLUMN:.
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "protocol/byte_buffer.h"
#include "protocol/fault.h"
#include "server/core/playback.h"
#include "sim/scene/asset_files.h"
#include "sim/scene/scene.h"

typedef struct command_line {
    uint64_t tick;
    size_t number; // Of the line, from 1.
    size_t offset;
    size_t length;
} command_line;

// Zero is a file without commands. Only the text is kept, which is far smaller than its trees.
typedef struct command_file {
    const char *path;
    byte_buffer text;
    command_line *lines; // By tick, and within a tick as in the file.
    size_t count;
    size_t capacity;
    size_t applied;
    asset_files assets;
} command_file;

// Reads the file, checks every line, and keeps those after the checkpoint's tick. Clear it whether
// or not that fails.
bool command_file_read(command_file *file, const char *path, const checkpoint *from, fault *f);
void command_file_clear(command_file *file);

// Gives a playback the commands of its next tick.
bool command_file_apply(command_file *file, playback *p, uint64_t tick, fault *f);

// Returns a line's command, without its `tick`. It may have `by`.
json_t *command_file_command(const command_file *file, const command_line *line);
