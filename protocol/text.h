// Text that people type and read: names, numbers, and their words quoted back to them.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    NAME_MAX_LENGTH = 64
};

// Whether it matches [A-Za-z0-9_-]{1,64}.
bool text_is_name(const char *text);

// How many of the first bytes are whole, valid UTF-8 characters.
size_t text_valid_length(const char *text, size_t length);

// Puts `?` in place of each control character and each byte that is not UTF-8.
void text_make_printable(char *text);

// Reads the whole of `text` as a finite decimal number, such as `-2`, `.5` or `1e-3`.
bool text_to_number(const char *text, double *number);

// Reads `1`, `0`, `true` or `false`.
bool text_to_switch(const char *text, bool *is_on);
// Whether it is a number but for a comma in place of its point, such as `0,5`.
bool text_has_decimal_comma(const char *text);

#define DECIMAL_COMMA_HINT "write decimals with a point, not a comma: 0.5"

// Returned by value, so that `text_quote(word).text` can be an argument of printf.
typedef struct short_text {
    char text[96];
} short_text;

// Any bytes, in double quotes, safe for a log or a message: escaped, valid UTF-8, and cut short.
short_text text_quote(const char *text);

// A finite number in the fewest digits that read back as the same double.
short_text text_number(double number);
// Seconds since 1970, as 2025-03-01T12:00:00.000Z.
short_text text_utc(double seconds);

// Finds the likely word for a near miss. Start with `{.typed = word}` and offer each candidate.
typedef struct suggestion {
    const char *typed;
    const char *best; // NULL while none is near enough.
    size_t distance;
} suggestion;

void suggestion_offer(suggestion *s, const char *candidate);
// `; did you mean "velocity"?`, or empty.
short_text suggestion_text(const suggestion *s);
