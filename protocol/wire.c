#include "protocol/wire.h"

#include <msgpack.h>
#include <stdio.h>
#include <string.h>

#include "protocol/commands.h"
#include "protocol/readers.h"
#include "protocol/text.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static json_t *read_json_message(const char *text, size_t length, fault *f) {
    size_t mark = length >= 3 && memcmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    text_place where;
    json_t *tree = read_json(text + mark, length - mark, &where, f);
    if (!tree)
        fail(f, f->status, "%s (line %d, column %d)", f->message, where.line, where.column);
    return tree;
}

json_t *wire_read(wire_format format, const void *bytes, size_t length, fault *f) {
    if (length == 0) {
        fail(f, STATUS_INVALID_ARGUMENT, "the message is empty");
        return NULL;
    }
    return format == WIRE_MSGPACK ? read_msgpack(bytes, length, f)
                                  : read_json_message(bytes, length, f);
}

json_t *wire_read_id(wire_format format, const void *bytes, size_t length) {
    if (length == 0)
        return NULL;
    json_t *found =
        format == WIRE_MSGPACK ? read_msgpack_id(bytes, length) : read_json_id(bytes, length);
    json_t *message = json_pack("{so?}", "id", found);
    json_t *id = json_incref((json_t *)command_id(message));
    json_decref(message);
    return id;
}

static void append_text(byte_buffer *out, const char *text) {
    byte_buffer_append(out, text, strlen(text));
}

static void write_json_string(const char *text, byte_buffer *out) {
    append_text(out, "\"");
    while (*text) {
        size_t plain = 0;
        while ((unsigned char)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\')
            plain++;
        byte_buffer_append(out, text, plain);
        text += plain;
        if (*text == '"' || *text == '\\')
            byte_buffer_print(out, "\\%c", *text++);
        else if (*text)
            byte_buffer_print(out, "\\u%04x", *text++);
    }
    append_text(out, "\"");
}

// jansson's own writer gives every number one precision: 0.10000000000000001, or too few digits.
static void write_json(const json_t *tree, byte_buffer *out) {
    const char *separator = "";
    const char *key;
    json_t *member;
    char digits[24];
    switch (json_typeof(tree)) {
    case JSON_OBJECT:
        append_text(out, "{");
        TREE_FOR_EACH(tree, key, member) {
            append_text(out, separator);
            write_json_string(key, out);
            append_text(out, ":");
            write_json(member, out);
            separator = ",";
        }
        append_text(out, "}");
        break;
    case JSON_ARRAY:
        append_text(out, "[");
        for (size_t i = 0; i < json_array_size(tree); i++) {
            append_text(out, separator);
            write_json(json_array_get(tree, i), out);
            separator = ",";
        }
        append_text(out, "]");
        break;
    case JSON_STRING:
        write_json_string(json_string_value(tree), out);
        break;
    case JSON_INTEGER:
        snprintf(digits, sizeof digits, "%" JSON_INTEGER_FORMAT, json_integer_value(tree));
        append_text(out, digits);
        break;
    case JSON_REAL:
        append_text(out, text_number(json_real_value(tree) + 0.0).text);
        break;
    case JSON_TRUE:
    case JSON_FALSE:
        append_text(out, json_is_true(tree) ? "true" : "false");
        break;
    case JSON_NULL:
        append_text(out, "null");
        break;
    }
}

static int append_packed(void *out, const char *bytes, size_t count) {
    byte_buffer_append(out, bytes, count);
    return 0;
}

static void pack_text(const char *text, msgpack_packer *packer) {
    msgpack_pack_str_with_body(packer, text, strlen(text));
}

static void pack(const json_t *tree, msgpack_packer *packer);

static void pack_members(const json_t *map, msgpack_packer *packer) {
    const char *key;
    json_t *member;
    TREE_FOR_EACH(map, key, member) {
        pack_text(key, packer);
        pack(member, packer);
    }
}

static void pack(const json_t *tree, msgpack_packer *packer) {
    switch (json_typeof(tree)) {
    case JSON_OBJECT:
        msgpack_pack_map(packer, json_object_size(tree));
        pack_members(tree, packer);
        break;
    case JSON_ARRAY:
        msgpack_pack_array(packer, json_array_size(tree));
        for (size_t i = 0; i < json_array_size(tree); i++)
            pack(json_array_get(tree, i), packer);
        break;
    case JSON_STRING:
        pack_text(json_string_value(tree), packer);
        break;
    case JSON_INTEGER:
        msgpack_pack_int64(packer, json_integer_value(tree));
        break;
    case JSON_REAL:
        msgpack_pack_double(packer, json_real_value(tree));
        break;
    case JSON_TRUE:
        msgpack_pack_true(packer);
        break;
    case JSON_FALSE:
        msgpack_pack_false(packer);
        break;
    case JSON_NULL:
        msgpack_pack_nil(packer);
        break;
    }
}

void wire_write(wire_format format, const json_t *tree, byte_buffer *out) {
    if (format == WIRE_MSGPACK)
        pack(tree, &(msgpack_packer){out, append_packed});
    else
        write_json(tree, out);
}

void wire_write_frame(const json_t *header, const void *data, size_t length, byte_buffer *out) {
    msgpack_packer packer = {out, append_packed};
    msgpack_pack_map(&packer, json_object_size(header) + 1);
    pack_members(header, &packer);
    pack_text("data", &packer);
    msgpack_pack_bin_with_body(&packer, data, length);
}
