#include "protocol/text.h"

#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#define DIGITS "0123456789"

bool text_is_name(const char *text) {
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-" DIGITS);
    return length >= 1 && length <= NAME_MAX_LENGTH && text[length] == '\0';
}

// Returns the size of the first character, or 0 if it is not valid UTF-8.
static size_t decode_character(const char *text, size_t length, uint32_t *code) {
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    *code = bytes[0];
    if (bytes[0] < 0x80)
        return 1;

    size_t size = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || size > length)
        return 0;
    *code &= 0x7fU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3fU);
    }
    bool is_surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code < least_code[size] || *code > 0x10ffff || is_surrogate ? 0 : size;
}

size_t text_valid_length(const char *text, size_t length) {
    size_t valid = 0;
    while (valid < length) {
        uint32_t code;
        size_t size = decode_character(text + valid, length - valid, &code);
        if (size == 0)
            break;
        valid += size;
    }
    return valid;
}

static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0);
}

// Odd spaces and marks of direction, which come along when text is pasted from a page.
static bool is_invisible(uint32_t code) {
    return code == 0xa0 || code == 0xfeff || (code >= 0x2000 && code <= 0x200f) ||
           (code >= 0x2028 && code <= 0x202f) || (code >= 0x2060 && code <= 0x2069);
}

void text_make_printable(char *text) {
    const char *end = text + strlen(text);
    while (text < end) {
        uint32_t code;
        size_t size = decode_character(text, (size_t)(end - text), &code);
        if (size == 0 || is_control(code))
            *text++ = '?';
        else
            text += size;
    }
}

bool text_to_number(const char *text, double *number) {
    // strtod alone would also take spaces, hexadecimal, `inf` and `nan`.
    if (text[strspn(text, DIGITS "+-.eE")] != '\0')
        return false;
    char *end;
    *number = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*number);
}

bool text_to_switch(const char *text, bool *is_on) {
    *is_on = strcmp(text, "1") == 0 || strcmp(text, "true") == 0;
    return *is_on || strcmp(text, "0") == 0 || strcmp(text, "false") == 0;
}

bool text_has_decimal_comma(const char *text) {
    char pointed[32];
    snprintf(pointed, sizeof pointed, "%s", text);
    char *comma = strchr(pointed, ',');
    if (!comma)
        return false;
    *comma = '.';
    double number;
    return text_to_number(pointed, &number);
}

short_text text_quote(const char *text) {
    short_text quoted = {"\""};
    char *out = quoted.text + 1;
    const char *end = text + strnlen(text, sizeof quoted.text);
    while (text < end && out - quoted.text <= NAME_MAX_LENGTH) {
        uint32_t code;
        size_t size = decode_character(text, (size_t)(end - text), &code);
        if (size == 0)
            out += sprintf(out, "\\x%02x", (uint8_t)*text);
        else if (is_control(code) || is_invisible(code))
            out += sprintf(out, "\\u%04x", code);
        else if (code == '"' || code == '\\')
            out += sprintf(out, "\\%c", *text);
        else
            out = mempcpy(out, text, size);
        text += size ? size : 1;
    }
    sprintf(out, "%s\"", text < end ? "..." : "");
    return quoted;
}

short_text text_number(double number) {
    short_text written;
    // Every decimal of up to 15 digits survives a double, and 17 digits identify any double.
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(written.text, sizeof written.text, "%.*g", digits, number);
        if (digits == 17 || strtod(written.text, NULL) == number)
            break;
    }
    return written;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// The insertions, deletions, changes and swaps of neighbours that turn one word into the other.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint8_t cost[NAME_MAX_LENGTH + 1][NAME_MAX_LENGTH + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
                best = least(best, least(cost[i - 1][j], cost[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = least(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

void suggestion_offer(suggestion *s, const char *candidate) {
    size_t typed_length = strnlen(s->typed, NAME_MAX_LENGTH);
    size_t length = strnlen(candidate, NAME_MAX_LENGTH);
    size_t distance = edit_distance(s->typed, typed_length, candidate, length);
    bool is_typo = distance <= (least(typed_length, length) + 1) / 3;
    bool is_part = typed_length >= 3 && strcasestr(candidate, s->typed);
    if ((is_typo || is_part) && (!s->best || distance < s->distance)) {
        s->best = candidate;
        s->distance = distance;
    }
}

short_text suggestion_text(const suggestion *s) {
    short_text hint = {""};
    if (s->best)
        snprintf(hint.text, sizeof hint.text, "; did you mean %.76s?", text_quote(s->best).text);
    return hint;
}

short_text text_utc(double seconds) {
    int64_t milliseconds = llround(seconds * 1000);
    time_t whole = (time_t)(milliseconds / 1000);
    struct tm parts;
    short_text made;
    size_t length =
        strftime(made.text, sizeof made.text, "%Y-%m-%dT%H:%M:%S", gmtime_r(&whole, &parts));
    snprintf(made.text + length, sizeof made.text - length, ".%03dZ", (int)(milliseconds % 1000));
    return made;
}
