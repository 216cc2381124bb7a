// Command-line flags as rows of a table, which drives parsing, the environment and --help.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "protocol/fault.h"
#include "protocol/text.h"

// Each names the C type of the member that receives the value.
typedef enum flag_type {
    FLAG_SWITCH,  // bool
    FLAG_TEXT,    // const char *, never empty
    FLAG_TEXTS,   // text_list: the flag may be repeated
    FLAG_INTEGER, // int64_t, from `min` to `max`
    FLAG_NUMBER,  // double, from `min` to `max`
    FLAG_CHOICE,  // int or an enum: an index into `choices`
} flag_type;

enum {
    FLAG_MAX_REPEATS = 64
};

typedef struct text_list {
    const char *items[FLAG_MAX_REPEATS];
    size_t count;
} text_list;

typedef struct flag {
    const char *name; // Without the dashes.
    flag_type type;
    size_t offset;          // Of its member in the settings.
    const char *value_name; // For --help, as `DIR`. A choice lists its words instead.
    const char *help;
    const char *initial; // The default, as it would be typed. Without one the member is left alone.
    double min;
    double max;
    const char *const *choices; // Ends with NULL.
    bool is_required;
    size_t given; // If not zero, the offset of a bool that says whether the user set it.
} flag;

// A table, and the struct that it fills. Texts point into the arguments and the environment.
typedef struct flag_group {
    const flag *rows;
    size_t count;
    void *settings;
} flag_group;

typedef struct operand_list {
    char **items;
    size_t count;
} operand_list;

// Takes each flag from the arguments, else from SLUICE_ITS_NAME, else from its default. The
// operands are moved to the front of `arguments`; everything after `--` is one.
bool flags_parse(const flag_group *groups, size_t group_count, char **arguments, size_t count,
                 operand_list *operands, fault *f);

// What follows the flag's name and what follows its help, in --help and the man page. Either may be
// empty.
short_text flag_value_name(const flag *row);
short_text flag_note(const flag *row);

void flags_print_help(const flag_group *groups, size_t group_count, FILE *out);
