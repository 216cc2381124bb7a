#include "server/cli/manual.h"

static const char opening[] =
    ".TH SLUICE 1 \"\" \"sluice " SLUICE_VERSION "\" \"User Commands\"\n"
    ".nh\n"
    ".ad l\n"
    ".SH NAME\n"
    "sluice \\- fluid simulation server\n"
    ".SH SYNOPSIS\n"
    ".B sluice\n"
    ".IR COMMAND \" [\" OPTIONS ]\n"
    ".br\n"
    ".B sluice \\-\\-help | \\-\\-version | \\-\\-man\n"
    ".SH DESCRIPTION\n"
    "Sluice owns a fluid, on a GPU or on the processor, and steps it at a fixed rate.\n"
    "Browsers and programs stir it, watch it, read probes, and are told when a trigger fires.\n"
    "Results go to stdout, and logs to stderr.\n"
    ".SH COMMANDS\n";

static const char closing[] =
    ".SH ENVIRONMENT\n"
    ".TP\n"
    ".BI SLUICE_ SOME_FLAG\n"
    "Sets \\fB\\-\\-some\\-flag\\fR, unless the command line does.\n"
    ".TP\n"
    ".B SLUICE_SECRET\n"
    "Signs tokens, in place of the secret that is generated into the data folder.\n"
    ".SH EXIT STATUS\n"
    "0 when done, 1 on a failure, and 2 for bad usage or bad input.\n"
    ".SH THE SERVICE\n"
    "The Debian package runs \\fBsluice serve\\fR as \\fBsluice.service\\fR, with the settings in\n"
    "\\fI/etc/default/sluice\\fR and its worlds in \\fI/var/lib/sluice\\fR.\n"
    "\\fBsudo sluice\\-service\\fR \\fICOMMAND\\fR runs a command with that user and those "
    "settings:\n"
    ".IP\n"
    "sudo sluice\\-service token \\-\\-role admin \\-\\-link\n"
    ".SH SEE ALSO\n"
    "The manual starts at \\fIshare/doc/sluice/README.md\\fR, under \\fI/usr\\fR or the prefix.\n";

// Prints text so that roff takes none of it as a request, with `code` in bold.
static void print_text(const char *text) {
    bool is_code = false;
    fputs("\\&", stdout);
    for (; *text; text++) {
        if (*text == '`') {
            is_code = !is_code;
            fputs(is_code ? "\\fB" : "\\fR", stdout);
        } else if (*text == '\\') {
            fputs("\\e", stdout);
        } else if (*text == '-') {
            fputs("\\-", stdout);
        } else if (*text == '\n') {
            fputs("\n\\&", stdout);
        } else {
            putchar(*text);
        }
    }
}

static void print_flags(const flag *rows, size_t count) {
    for (const flag *row = rows; row < rows + count; row++) {
        printf(".TP\n\\fB\\-\\-");
        print_text(row->name);
        printf(" \\fI");
        print_text(flag_value_name(row).text);
        printf("\\fR\n");
        print_text(row->help);
        putchar(' ');
        print_text(flag_note(row).text);
        putchar('\n');
    }
}

static void print_subcommand(const subcommand *command) {
    printf(".SS sluice %s %s\n", command->name, command->operands ? command->operands : "");
    print_text(command->summary);
    printf(".\n");
    if (command->details) {
        print_text(command->details);
        putchar('\n');
    }
    flag_group groups[MAX_FLAG_GROUPS];
    size_t count = subcommand_list_flags(command, groups);
    for (size_t i = 0; i < count; i++)
        print_flags(groups[i].rows, groups[i].count);
}

void manual_print(const subcommand *const *subcommands, size_t count) {
    fputs(opening, stdout);
    for (size_t i = 0; i < count; i++)
        print_subcommand(subcommands[i]);
    fputs(closing, stdout);
}
