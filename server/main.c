// The `sluice` program: finds the subcommand and hands it the rest of the arguments.

#include <errno.h>
#include <string.h>

#include "protocol/text.h"
#include "server/cli/manual.h"
#include "server/cli/subcommand.h"

static const subcommand *const subcommands[] = {
#define X(word) &word##_subcommand,
    SUBCOMMAND_LIST(X)
#undef X
};

static void print_usage(FILE *out) {
    fprintf(out, "Usage: sluice COMMAND [OPTIONS]\n\n"
                 "A fluid simulation server: one shared fluid that browsers stir and programs "
                 "measure.\n\nCommands:\n");
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        fprintf(out, "  %-9s %s\n", subcommands[i]->name, subcommands[i]->summary);
    fprintf(out, "\n`sluice COMMAND --help` describes a command, and `sluice --version` prints the "
                 "version.\n");
}

static exit_status dispatch(const char *word, char **arguments, size_t count) {
    if (strcmp(word, "help") == 0 && count > 0) {
        word = arguments[0];
        arguments[0] = "--help";
    }
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        print_usage(stdout);
        return EXIT_DONE;
    }
    if (strcmp(word, "--version") == 0) {
        printf("sluice %s\n", SLUICE_VERSION);
        return EXIT_DONE;
    }
    if (strcmp(word, "--man") == 0) {
        manual_print(subcommands, COUNT_OF(subcommands));
        return EXIT_DONE;
    }

    suggestion likely = {.typed = word};
    suggestion_offer(&likely, "--version");
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        if (strcmp(word, subcommands[i]->name) == 0)
            return subcommand_main(subcommands[i], arguments, count);
        suggestion_offer(&likely, subcommands[i]->name);
    }
    fprintf(stderr, "sluice: unknown command %s%s\nTry `sluice --help`.\n", text_quote(word).text,
            suggestion_text(&likely).text);
    return EXIT_BAD_INPUT;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_BAD_INPUT;
    }
    exit_status result = dispatch(argv[1], argv + 2, (size_t)argc - 2);

    // A result that did not reach its file, on a full disk for one, is a failure.
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "sluice: cannot write the output: %s\n", strerror(errno));
        return EXIT_FAILED;
    }
    return (int)result;
}
