// A subcommand of `sluice`: one constant struct in a file of its own, and a line in the list below.
#pragma once

#include "server/cli/flags.h"
#include "sim/sim.h"

typedef enum exit_status {
    EXIT_DONE = 0,
    EXIT_FAILED = 1,
    EXIT_BAD_INPUT = 2, // Bad usage too.
} exit_status;

typedef struct invocation {
    const void *settings; // Zeroed, and then filled from the subcommand's flags.
    operand_list operands;
    device_options device; // If the subcommand simulates.
} invocation;

typedef struct subcommand {
    const char *name;
    const char *summary;  // One line, for the list of subcommands.
    const char *details;  // Further lines for its own --help, or NULL.
    const char *operands; // For the usage line, as `[SCENE...]`, or NULL if it takes none.
    size_t min_operands;
    size_t max_operands;            // SIZE_MAX for any number.
    const flag_group *shared_flags; // Those that fill the start of its settings, or NULL.
    const flag *flags;
    size_t flag_count;
    size_t settings_size;
    bool simulates; // Takes --backend, --device and --threads as well.
    exit_status (*run)(const invocation *given);
} subcommand;

// In the order of `sluice --help`. X(word) stands for `const subcommand word_subcommand`.
#define SUBCOMMAND_LIST(X) X(serve) X(relay) X(run) X(check) X(token) X(webhook) X(devices) X(bench)

#define X(word) extern const subcommand word##_subcommand;
SUBCOMMAND_LIST(X)
#undef X

enum {
    MAX_FLAG_GROUPS = 3
};

// Lists all the flags that it takes, and returns the number of groups. They fill no settings.
size_t subcommand_list_flags(const subcommand *chosen, flag_group groups[MAX_FLAG_GROUPS]);

// Parses the arguments that follow the subcommand's name, and runs it or prints its help.
exit_status subcommand_main(const subcommand *chosen, char **arguments, size_t count);

// Prints a result to stdout, as one line.
void report_json(const json_t *result);
// EXIT_BAD_INPUT if the user can mend the fault by changing the input, else EXIT_FAILED.
exit_status exit_status_of(const fault *f);
// Prints `sluice: MESSAGE` to stderr, and returns that.
exit_status report_fault(const fault *f);
