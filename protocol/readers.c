#include "protocol/readers.h"

void text_place_advance(text_place *place, const char *text, size_t from, size_t to) {
    for (size_t i = from; i < to; i++) {
        bool ends_crlf = text[i] == '\n' && i > 0 && text[i - 1] == '\r';
        bool continues_character = (text[i] & 0xc0) == 0x80;
        if (ends_crlf || continues_character)
            continue;
        if (text[i] == '\n' || text[i] == '\r')
            *place = (text_place){.line = place->line + 1, .column = 1};
        else
            place->column++;
    }
}

json_t *places_create(text_place place, json_t *inner) {
    return json_pack("[iio?]", place.line, place.column, inner);
}

bool check_tree_limits(size_t depth, size_t value_count, fault *f) {
    if (depth > TREE_MAX_DEPTH)
        return fail(f, STATUS_TOO_LARGE, "lists and maps are nested more than %d deep",
                    TREE_MAX_DEPTH);
    if (value_count > TREE_MAX_VALUES)
        return fail(f, STATUS_TOO_LARGE, "there are more than %d values", TREE_MAX_VALUES);
    return true;
}
