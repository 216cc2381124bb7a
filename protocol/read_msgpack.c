// msgpack-c allocates from the counts that a message claims, so that five bytes reserve gigabytes.
// This reader allocates only for what it has read.
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/readers.h"
#include "protocol/text.h"

typedef struct reader {
    const uint8_t *next;
    const uint8_t *end;
    size_t value_count;
    fault *fault;
} reader;

typedef enum item_type {
    ITEM_INVALID,
    ITEM_NIL,
    ITEM_BOOL,
    ITEM_UNSIGNED,
    ITEM_SIGNED,
    ITEM_FLOAT,
    ITEM_TEXT,
    ITEM_BINARY,
    ITEM_EXTENSION,
    ITEM_LIST,
    ITEM_MAP,
} item_type;

// A scalar, or the head of a list or a map.
typedef struct item {
    item_type type;
    uint8_t width;     // How many bytes after the first hold `number`.
    uint64_t number;   // The value's bits, a length in bytes, or a count.
    const char *bytes; // Of text.
} item;

// The forms whose first byte is 0xc0 to 0xdf.
static const item forms[32] = {
    {.type = ITEM_NIL},
    {.type = ITEM_INVALID},
    {ITEM_BOOL, .number = 0},
    {ITEM_BOOL, .number = 1},
    {ITEM_BINARY, .width = 1},
    {ITEM_BINARY, .width = 2},
    {ITEM_BINARY, .width = 4},
    {ITEM_EXTENSION, .width = 1},
    {ITEM_EXTENSION, .width = 2},
    {ITEM_EXTENSION, .width = 4},
    {ITEM_FLOAT, .width = 4},
    {ITEM_FLOAT, .width = 8},
    {ITEM_UNSIGNED, .width = 1},
    {ITEM_UNSIGNED, .width = 2},
    {ITEM_UNSIGNED, .width = 4},
    {ITEM_UNSIGNED, .width = 8},
    {ITEM_SIGNED, .width = 1},
    {ITEM_SIGNED, .width = 2},
    {ITEM_SIGNED, .width = 4},
    {ITEM_SIGNED, .width = 8},
    {ITEM_EXTENSION, .number = 1},
    {ITEM_EXTENSION, .number = 2},
    {ITEM_EXTENSION, .number = 4},
    {ITEM_EXTENSION, .number = 8},
    {ITEM_EXTENSION, .number = 16},
    {ITEM_TEXT, .width = 1},
    {ITEM_TEXT, .width = 2},
    {ITEM_TEXT, .width = 4},
    {ITEM_LIST, .width = 2},
    {ITEM_LIST, .width = 4},
    {ITEM_MAP, .width = 2},
    {ITEM_MAP, .width = 4},
};

static item decode_first_byte(uint8_t byte) {
    if (byte < 0x80)
        return (item){ITEM_UNSIGNED, .number = byte};
    if (byte < 0x90)
        return (item){ITEM_MAP, .number = byte & 0x0f};
    if (byte < 0xa0)
        return (item){ITEM_LIST, .number = byte & 0x0f};
    if (byte < 0xc0)
        return (item){ITEM_TEXT, .number = byte & 0x1f};
    if (byte < 0xe0)
        return forms[byte - 0xc0];
    return (item){ITEM_SIGNED, .number = (uint64_t)byte - 0x100};
}

static bool has_left(reader *r, uint64_t count) {
    if (count <= (uint64_t)(r->end - r->next))
        return true;
    fail(r->fault, STATUS_INVALID_ARGUMENT, "the MessagePack is cut short");
    return false;
}

// The items that follow a head, as its own.
static uint64_t inner_count(const item *it) {
    return it->type == ITEM_MAP ? 2 * it->number : it->type == ITEM_LIST ? it->number : 0;
}

static bool read_item(reader *r, item *it) {
    if (!has_left(r, 1))
        return false;
    *it = decode_first_byte(*r->next++);
    if (it->type == ITEM_INVALID)
        return fail(r->fault, STATUS_INVALID_ARGUMENT, "the byte 0xc1 is not MessagePack");
    if (!has_left(r, it->width))
        return false;
    if (it->type == ITEM_SIGNED && it->width > 0 && *r->next >= 0x80)
        it->number = UINT64_MAX;
    for (int i = 0; i < it->width; i++)
        it->number = it->number << 8 | *r->next++;

    if (it->type == ITEM_TEXT || it->type == ITEM_BINARY || it->type == ITEM_EXTENSION) {
        uint64_t length = it->number + (it->type == ITEM_EXTENSION);
        if (!has_left(r, length))
            return false;
        it->bytes = (const char *)r->next;
        r->next += length;
    }
    return has_left(r, inner_count(it));
}

static json_t *refuse(reader *r, const tree_path *at, const char *reason) {
    fail_at(r->fault, at, "%s", reason);
    return NULL;
}

static json_t *make_real(reader *r, const item *it, const tree_path *at) {
    double number;
    if (it->width == sizeof(float)) {
        float single;
        memcpy(&single, &(uint32_t){(uint32_t)it->number}, sizeof single);
        number = single;
    } else {
        memcpy(&number, &it->number, sizeof number);
    }
    if (isnan(number))
        return refuse(r, at, "must be a finite number, not NaN");
    return isinf(number) ? refuse(r, at, "must be a finite number, not infinity")
                         : json_real(number);
}

static json_t *make_text(reader *r, const item *it, const tree_path *at) {
    if (text_valid_length(it->bytes, it->number) != it->number)
        return refuse(r, at, "text must be UTF-8");
    if (memchr(it->bytes, '\0', it->number))
        return refuse(r, at, "text must not hold a NUL character");
    return json_stringn_nocheck(it->bytes, it->number);
}

static json_t *read_value(reader *r, const tree_path *at, size_t depth);

static bool read_element(reader *r, json_t *list, const tree_path *at, size_t depth) {
    json_t *element = read_value(r, PATH_INDEX(at, json_array_size(list)), depth);
    return element && json_array_append_new(list, element) == 0;
}

static bool read_member(reader *r, json_t *map, const tree_path *at, size_t depth) {
    item head;
    if (!read_item(r, &head))
        return false;
    if (head.type != ITEM_TEXT)
        return fail_at(r->fault, at, "a map's keys must be text");
    json_t *text = make_text(r, &head, at);
    if (!text)
        return false;

    const char *key = json_string_value(text);
    json_t *value = json_object_get(map, key) ? refuse(r, PATH_KEY(at, key), "duplicate key")
                                              : read_value(r, PATH_KEY(at, key), depth);
    if (value)
        json_object_set_new_nocheck(map, key, value);
    json_decref(text);
    return value != NULL;
}

static json_t *read_container(reader *r, const item *head, const tree_path *at, size_t depth) {
    r->value_count += head->number;
    if (!check_tree_limits(depth, r->value_count, r->fault))
        return NULL;
    bool is_map = head->type == ITEM_MAP;
    json_t *container = is_map ? json_object() : json_array();
    for (uint64_t i = 0; i < head->number; i++) {
        if (!(is_map ? read_member : read_element)(r, container, at, depth)) {
            json_decref(container);
            return NULL;
        }
    }
    return container;
}

static json_t *read_value(reader *r, const tree_path *at, size_t depth) {
    item it;
    if (!read_item(r, &it))
        return NULL;
    switch (it.type) {
    case ITEM_NIL:
        return json_null();
    case ITEM_BOOL:
        return json_boolean(it.number);
    case ITEM_UNSIGNED:
    case ITEM_SIGNED:
        if (it.type == ITEM_UNSIGNED && it.number > INT64_MAX)
            return refuse(r, at, "an integer must be below 2^63");
        return json_integer((json_int_t)it.number);
    case ITEM_FLOAT:
        return make_real(r, &it, at);
    case ITEM_TEXT:
        return make_text(r, &it, at);
    case ITEM_LIST:
    case ITEM_MAP:
        return read_container(r, &it, at, depth + 1);
    default:
        return refuse(r, at, "MessagePack's binary and extension types are not accepted");
    }
}

json_t *read_msgpack(const void *bytes, size_t length, fault *f) {
    reader r = {bytes, (const uint8_t *)bytes + length, .value_count = 1, .fault = f};
    json_t *tree = read_value(&r, NULL, 0);
    if (!tree || r.next == r.end)
        return tree;
    json_decref(tree);
    return refuse(&r, NULL, "bytes follow the MessagePack value; JSON goes in a text message");
}

static bool skip_values(reader *r, uint64_t count) {
    for (item it; count > 0; count += inner_count(&it) - 1) {
        if (!read_item(r, &it))
            return false;
    }
    return true;
}

json_t *read_msgpack_id(const void *bytes, size_t length) {
    fault ignored;
    reader r = {bytes, (const uint8_t *)bytes + length, .fault = &ignored};
    item map;
    if (!read_item(&r, &map) || (map.type == ITEM_LIST && !read_item(&r, &map)) ||
        map.type != ITEM_MAP)
        return NULL;
    for (uint64_t i = 0; i < map.number; i++) {
        item key;
        if (!read_item(&r, &key))
            break;
        // An id is a scalar, so there is no depth left for it.
        if (key.type == ITEM_TEXT && key.number == 2 && memcmp(key.bytes, "id", 2) == 0)
            return read_value(&r, NULL, TREE_MAX_DEPTH);
        if (!skip_values(&r, inner_count(&key) + 1))
            break;
    }
    return NULL;
}
