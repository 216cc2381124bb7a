#include "server/core/remote/issue_letter.h"

#include "protocol/tree.h"

static void write_frame(const message *m, json_t *sizes, byte_buffer *body) {
    json_array_append_new(sizes, json_integer(m ? (json_int_t)m->size : 0));
    if (m)
        byte_buffer_append(body, m->bytes, m->size);
}

void issue_write(const issue *made, json_t *head, byte_buffer *body) {
    json_t *sizes = json_array();
    for (size_t i = 0; i < MAX_FIELDS && made->fields >> i; i++) {
        write_frame(made->alone[i], sizes, body);
        write_frame(made->predicted[i], sizes, body);
    }
    json_object_update_new(head, json_pack("{s:I, s:I, s:i, s:i, s:o}", "version",
                                           (json_int_t)made->version, "tick",
                                           (json_int_t)made->tick, "fields", (int)made->fields,
                                           "unchanged", (int)made->unchanged, "sizes", sizes));
}

static message *read_frame(const letter *l, size_t index, size_t *offset) {
    const json_t *sizes = json_object_get(l->head, "sizes");
    size_t size = (size_t)json_integer_value(json_array_get(sizes, index));
    if (size == 0 || size > l->size - *offset)
        return NULL;
    *offset += size;
    return message_copy(l->body + *offset - size, size, false);
}

bool issue_read(const letter *l, issue *read) {
    *read = (issue){
        .version = tree_get_count(l->head, "version"),
        .tick = tree_get_count(l->head, "tick"),
        .fields = (field_set)tree_get_count(l->head, "fields"),
        .unchanged = (field_set)tree_get_count(l->head, "unchanged"),
    };
    size_t offset = 0;
    bool is_whole = true;
    bool is_plain = letter_is(l, "plain");
    for (size_t i = 0; i < MAX_FIELDS; i++) {
        read->alone[i] = read_frame(l, 2 * i, &offset);
        read->predicted[i] = read_frame(l, 2 * i + 1, &offset);
        if (is_plain && field_set_has(read->fields, i))
            is_whole &= read->alone[i] != NULL;
        else if (field_set_has(read->fields & ~read->unchanged, i))
            is_whole &= read->alone[i] || read->predicted[i];
    }
    is_whole &= offset == l->size;
    if (!is_whole)
        issue_clear(read);
    return is_whole;
}
