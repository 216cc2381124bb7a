#include "server/cli/flags.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FLAGS = 64,
    LABEL_SIZE = 80,
    HELP_INDENT = 28,
    HELP_WIDTH = 100,
};

// A row with the member that it fills.
typedef struct bound_flag {
    const flag *row;
    char *settings;
    void *member;
    bool is_given;
} bound_flag;

typedef struct flag_set {
    bound_flag flags[MAX_FLAGS];
    size_t count;
} flag_set;

static flag_set bind_flags(const flag_group *groups, size_t group_count) {
    flag_set set = {0};
    for (size_t g = 0; g < group_count; g++) {
        for (size_t i = 0; i < groups[g].count; i++) {
            CHECK(set.count < MAX_FLAGS);
            const flag *row = &groups[g].rows[i];
            char *settings = groups[g].settings;
            set.flags[set.count++] =
                (bound_flag){.row = row, .settings = settings, .member = settings + row->offset};
        }
    }
    return set;
}

static short_text join_choices(const flag *row) {
    short_text joined = {0};
    for (size_t i = 0; row->choices[i]; i++) {
        size_t used = strlen(joined.text);
        snprintf(joined.text + used, sizeof joined.text - used, "%s%s", i ? "|" : "",
                 row->choices[i]);
    }
    return joined;
}

// In these, `label` is the flag or the variable, whichever the user wrote.

static bool store_switch(bool *member, const char *label, const char *text, fault *f) {
    if (text_to_switch(text, member))
        return true;
    return fail(f, STATUS_INVALID_ARGUMENT, "%s takes 1, 0, true or false, not %s", label,
                text_quote(text).text);
}

static bool store_number(const bound_flag *bound, const char *label, const char *text, fault *f) {
    const flag *row = bound->row;
    bool is_integer = row->type == FLAG_INTEGER;
    double number = 0;
    if (!text_to_number(text, &number) || number < row->min || number > row->max ||
        (is_integer && number != floor(number)))
        return fail(f, STATUS_INVALID_ARGUMENT, "%s takes %s from %s to %s, not %s", label,
                    is_integer ? "a whole number" : "a number", text_number(row->min).text,
                    text_number(row->max).text, text_quote(text).text);
    if (is_integer)
        *(int64_t *)bound->member = (int64_t)number;
    else
        *(double *)bound->member = number;
    return true;
}

static bool store_choice(const bound_flag *bound, const char *label, const char *text, fault *f) {
    suggestion likely = {.typed = text};
    for (int i = 0; bound->row->choices[i]; i++) {
        if (strcmp(text, bound->row->choices[i]) == 0) {
            *(int *)bound->member = i;
            return true;
        }
        suggestion_offer(&likely, bound->row->choices[i]);
    }
    return fail(f, STATUS_INVALID_ARGUMENT, "%s takes %s, not %s%s", label,
                join_choices(bound->row).text, text_quote(text).text,
                suggestion_text(&likely).text);
}

static bool store_another(text_list *list, const char *label, const char *text, fault *f) {
    if (list->count == FLAG_MAX_REPEATS)
        return fail(f, STATUS_INVALID_ARGUMENT, "%s may be given at most %d times", label,
                    FLAG_MAX_REPEATS);
    list->items[list->count++] = text;
    return true;
}

static bool store(const bound_flag *bound, const char *label, const char *text, fault *f) {
    if (*text == '\0')
        return fail(f, STATUS_INVALID_ARGUMENT, "%s needs a value", label);
    switch (bound->row->type) {
    case FLAG_SWITCH:
        return store_switch(bound->member, label, text, f);
    case FLAG_INTEGER:
    case FLAG_NUMBER:
        return store_number(bound, label, text, f);
    case FLAG_CHOICE:
        return store_choice(bound, label, text, f);
    case FLAG_TEXTS:
        return store_another(bound->member, label, text, f);
    case FLAG_TEXT:
        *(const char **)bound->member = text;
    }
    return true;
}

static bool store_given(bound_flag *bound, const char *label, const char *text, fault *f) {
    bound->is_given = true;
    if (bound->row->given)
        *(bool *)(bound->settings + bound->row->given) = true;
    return store(bound, label, text, f);
}

static bound_flag *find_flag(flag_set *set, const char *label, fault *f) {
    const char *name = label + strspn(label, "-");
    suggestion likely = {.typed = name};
    suggestion_offer(&likely, "help");
    for (size_t i = 0; i < set->count; i++) {
        if (name == label + 2 && strcmp(name, set->flags[i].row->name) == 0)
            return &set->flags[i];
        suggestion_offer(&likely, set->flags[i].row->name);
    }
    if (likely.best)
        fail(f, STATUS_INVALID_ARGUMENT, "unknown option %s; did you mean --%s?",
             text_quote(label).text, likely.best);
    else
        fail(f, STATUS_INVALID_ARGUMENT, "unknown option %s", text_quote(label).text);
    return NULL;
}

// Reads the flag at `*index`, and moves the index on to its value if that is the next argument.
static bool read_flag(flag_set *set, char **arguments, size_t count, size_t *index, fault *f) {
    const char *argument = arguments[*index];
    size_t label_length = strcspn(argument, "=");
    char label[LABEL_SIZE];
    snprintf(label, sizeof label, "%.*s", (int)label_length, argument);
    bound_flag *bound = find_flag(set, label, f);
    if (!bound)
        return false;

    const char *text = "";
    if (argument[label_length] == '=')
        text = argument + label_length + 1;
    else if (bound->row->type == FLAG_SWITCH)
        text = "1";
    else if (*index + 1 < count && strncmp(arguments[*index + 1], "--", 2) != 0)
        text = arguments[++*index];
    return store_given(bound, label, text, f);
}

static bool read_environment_or_default(bound_flag *bound, fault *f) {
    char variable[LABEL_SIZE];
    snprintf(variable, sizeof variable, "SLUICE_%s", bound->row->name);
    for (char *c = variable; *c; c++)
        *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));

    const char *text = getenv(variable);
    if (text && *text)
        return store_given(bound, variable, text, f);
    if (bound->row->is_required)
        return fail(f, STATUS_INVALID_ARGUMENT, "--%s is required", bound->row->name);
    if (bound->row->initial)
        CHECK(store(bound, bound->row->name, bound->row->initial, f));
    return true;
}

bool flags_parse(const flag_group *groups, size_t group_count, char **arguments, size_t count,
                 operand_list *operands, fault *f) {
    flag_set set = bind_flags(groups, group_count);
    *operands = (operand_list){.items = arguments};
    bool flags_have_ended = false;
    for (size_t i = 0; i < count; i++) {
        if (flags_have_ended || arguments[i][0] != '-' || arguments[i][1] == '\0')
            operands->items[operands->count++] = arguments[i];
        else if (strcmp(arguments[i], "--") == 0)
            flags_have_ended = true;
        else if (!read_flag(&set, arguments, count, &i, f))
            return false;
    }
    for (size_t i = 0; i < set.count; i++)
        if (!set.flags[i].is_given && !read_environment_or_default(&set.flags[i], f))
            return false;
    return true;
}

// Prints words from `column` on, wrapping them under the help's indent. Returns the column reached.
static int print_wrapped(const char *text, int column, FILE *out) {
    while (*text) {
        int length = (int)strcspn(text, " ");
        if (column + 1 + length > HELP_WIDTH)
            column = fprintf(out, "\n%*s", HELP_INDENT, "") - 1;
        column += fprintf(out, " %.*s", length, text);
        text += length;
        text += strspn(text, " ");
    }
    return column;
}

short_text flag_value_name(const flag *row) {
    if (row->type == FLAG_CHOICE)
        return join_choices(row);
    short_text name = {0};
    snprintf(name.text, sizeof name.text, "%s", row->value_name ? row->value_name : "");
    return name;
}

short_text flag_note(const flag *row) {
    short_text note = {0};
    if (row->initial)
        snprintf(note.text, sizeof note.text, "(default: %s)", row->initial);
    else if (row->type == FLAG_TEXTS)
        snprintf(note.text, sizeof note.text, "(repeatable)");
    else if (row->is_required)
        snprintf(note.text, sizeof note.text, "(required)");
    return note;
}

static void print_row(const flag *row, FILE *out) {
    short_text value = flag_value_name(row);
    int column = fprintf(out, "  --%s%s%s", row->name, value.text[0] ? " " : "", value.text);
    if (column >= HELP_INDENT) {
        fputc('\n', out);
        column = 0;
    }
    fprintf(out, "%*s", HELP_INDENT - column, "");

    column = print_wrapped(row->help, HELP_INDENT, out);
    print_wrapped(flag_note(row).text, column, out);
    fputc('\n', out);
}

void flags_print_help(const flag_group *groups, size_t group_count, FILE *out) {
    for (size_t g = 0; g < group_count; g++)
        for (size_t i = 0; i < groups[g].count; i++)
            print_row(&groups[g].rows[i], out);
}
