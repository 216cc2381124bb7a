// jansson parses. What it does not offer comes from a scan of the tokens, which accepts anything:
// limits before it allocates, the places of values, and the id of a message that it refused.
#include <ctype.h>
#include <string.h>

#include "protocol/readers.h"
#include "protocol/text.h"

// The token is text[start..end).
typedef struct scanner {
    const char *text;
    size_t length;
    size_t start;
    size_t end;
    text_place place; // Of byte `placed`.
    size_t placed;
} scanner;

static scanner scanner_create(const char *text, size_t length) {
    return (scanner){.text = text, .length = length, .place = {1, 1}};
}

static bool is_space(char c) {
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

static bool is_punctuation(char c) {
    return c == '{' || c == '}' || c == '[' || c == ']' || c == ',' || c == ':';
}

// Moves to the next token and returns its first character, or NUL at the end.
static char scan(scanner *s) {
    const char *text = s->text;
    size_t i = s->end;
    while (i < s->length && is_space(text[i]))
        i++;
    s->start = s->end = i;
    if (i == s->length)
        return '\0';

    char first = text[i++];
    if (first == '"') {
        while (i < s->length && text[i] != '"')
            i += text[i] == '\\' ? 2 : 1;
        i = i < s->length ? i + 1 : s->length;
    } else if (!is_punctuation(first)) {
        while (i < s->length && !is_space(text[i]) && !is_punctuation(text[i]))
            i++;
    }
    s->end = i;
    return first;
}

static text_place token_place(scanner *s) {
    text_place_advance(&s->place, s->text, s->placed, s->start);
    s->placed = s->start;
    return s->place;
}

static json_t *token_value(const scanner *s) {
    return json_loadb(s->text + s->start, s->end - s->start, JSON_DECODE_ANY, NULL);
}

static bool token_is(const scanner *s, const char *word) {
    size_t length = s->end - s->start;
    return length == strlen(word) && memcmp(s->text + s->start, word, length) == 0;
}

static size_t depth_after(char token, size_t depth) {
    if (token == '{' || token == '[')
        return depth + 1;
    return (token == '}' || token == ']') && depth > 0 ? depth - 1 : depth;
}

static bool check_limits(const char *text, size_t length, text_place *where, fault *f) {
    scanner s = scanner_create(text, length);
    size_t depth = 0;
    size_t value_count = 0;
    for (char token = scan(&s); token; token = scan(&s)) {
        depth = depth_after(token, depth);
        if (token == ':' && value_count > 0)
            value_count--; // The last was a key.
        else if (token == '{' || token == '[' || !is_punctuation(token))
            value_count++;
        if (!check_tree_limits(depth, value_count, f)) {
            *where = token_place(&s);
            return false;
        }
    }
    return true;
}

static bool follows_comma(const scanner *s) {
    size_t i = s->start;
    while (i > 0 && is_space(s->text[i - 1]))
        i--;
    return i > 0 && s->text[i - 1] == ',';
}

// `s` stands on the token at fault.
static const char *find_hint(const scanner *s, const json_error_t *error) {
    const char *token = s->text + s->start;
    if (s->start == s->end)
        return "";
    if (token_is(s, "NaN") || token_is(s, "Infinity") || token_is(s, "-Infinity"))
        return "; numbers must be finite";
    if (s->start >= 2 && isdigit((unsigned char)token[0]) && token[-1] == ',' &&
        isdigit((unsigned char)token[-2]) && json_error_code(error) == json_error_invalid_syntax)
        return "; " DECIMAL_COMMA_HINT;
    if ((token[0] == '}' || token[0] == ']') && follows_comma(s))
        return "; remove the comma before it";
    if (token[0] == '/' || token[0] == '#')
        return "; JSON has no comments";
    return "";
}

static void report(const char *text, size_t length, const json_error_t *error, text_place *where,
                   fault *f) {
    // jansson gives the offset just past what it read last.
    scanner s = scanner_create(text, length);
    while (scan(&s) && s.end < (size_t)error->position)
        continue;
    *where = token_place(&s);
    if (json_error_code(error) == json_error_null_character)
        fail(f, STATUS_INVALID_ARGUMENT, "text must not hold a NUL character");
    else
        fail(f, STATUS_INVALID_ARGUMENT, "bad JSON: %s%s", error->text, find_hint(&s, error));
}

json_t *read_json(const char *text, size_t length, text_place *where, fault *f) {
    // jansson takes a NUL after a number for the end of it, and reads on.
    const char *nul = memchr(text, '\0', length);
    if (nul) {
        *where = (text_place){1, 1};
        text_place_advance(where, text, 0, (size_t)(nul - text));
        fail(f, STATUS_INVALID_ARGUMENT, "bad JSON: it holds a NUL byte");
        return NULL;
    }
    if (!check_limits(text, length, where, f))
        return NULL;
    json_error_t error;
    json_t *tree = json_loadb(text, length, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &error);
    if (!tree)
        report(text, length, &error, where, f);
    return tree;
}

json_t *read_json_id(const char *text, size_t length) {
    scanner s = scanner_create(text, length);
    char token = scan(&s);
    if (token == '[')
        token = scan(&s);
    for (size_t depth = 0; token; token = scan(&s)) {
        depth = depth_after(token, depth);
        if (depth == 0)
            break;
        if (depth == 1 && token_is(&s, "\"id\"") && scan(&s) == ':' && scan(&s))
            return token_value(&s);
    }
    return NULL;
}

// Reads on to the end of the value whose first token the scanner stands on.
static json_t *read_inner_places(scanner *s) {
    char opening = s->text[s->start];
    if (opening != '{' && opening != '[')
        return NULL;
    json_t *inner = opening == '{' ? json_object() : json_array();
    for (char token = scan(s); token && token != '}' && token != ']'; token = scan(s)) {
        if (token == ',')
            continue;
        text_place place = token_place(s);
        if (opening == '[') {
            json_array_append_new(inner, places_create(place, read_inner_places(s)));
            continue;
        }
        json_t *key = token_value(s);
        scan(s); // The colon.
        scan(s);
        json_t *member = places_create(place, read_inner_places(s));
        json_object_set_new(inner, json_string_value(key), member);
        json_decref(key);
    }
    return inner;
}

json_t *read_json_places(const char *text, size_t length) {
    scanner s = scanner_create(text, length);
    scan(&s);
    text_place place = token_place(&s);
    return places_create(place, read_inner_places(&s));
}
