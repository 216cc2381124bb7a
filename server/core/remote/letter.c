#include "server/core/remote/letter.h"

#include <stdio.h>
#include <string.h>

#include "protocol/tree.h"
#include "server/core/author.h"

topic topic_of_member(const char *id) {
    topic t;
    snprintf(t.text, sizeof t.text, "to.%s", id);
    return t;
}

topic topic_of_feed(const char *node_id, const char *world_name, const char *part) {
    topic t;
    snprintf(t.text, sizeof t.text, "feed.%s.%s.%s", node_id, world_name, part);
    return t;
}

topic topic_of_channel(const char *node_id, const char *world_name, size_t place) {
    char part[24];
    snprintf(part, sizeof part, "%zu", place);
    return topic_of_feed(node_id, world_name, part);
}

static int append_text(const char *text, size_t size, void *out) {
    byte_buffer_append(out, text, size);
    return 0;
}

// jansson's own text keeps 2.0 apart from 2, and has no limit that an edited scene could outgrow.
bool letter_post(cluster *c, const topic *to, letter l, bool is_expendable) {
    byte_buffer bytes = {0};
    CHECK(json_dump_callback(l.head, append_text, &bytes, JSON_COMPACT) == 0);
    byte_buffer_append(&bytes, "\n", 1);
    byte_buffer_append(&bytes, l.body, l.size);
    bool is_sent = c->send(c, to->text, bytes.data, bytes.length, is_expendable);
    byte_buffer_clear(&bytes);
    json_decref(l.head);
    return is_sent;
}

letter letter_read(const void *bytes, size_t size) {
    const char *end = size > 0 ? memchr(bytes, '\n', size) : NULL;
    if (!end)
        return (letter){0};
    size_t length = (size_t)(end - (const char *)bytes);
    return (letter){json_loadb(bytes, length, 0, NULL), end + 1, size - length - 1};
}

const char *letter_text(const json_t *map, const char *key) {
    const char *text = json_string_value(json_object_get(map, key));
    return text ? text : "";
}

json_t *letter_map(const json_t *map, const char *key) {
    json_t *member = json_object_get(map, key);
    return json_is_object(member) ? member : NULL;
}

double letter_real(const json_t *map, const char *key) {
    return json_number_value(json_object_get(map, key));
}

bool letter_flag(const json_t *map, const char *key) {
    return json_is_true(json_object_get(map, key));
}

bool letter_is(const letter *l, const char *type) {
    return strcmp(letter_text(l->head, "type"), type) == 0;
}

json_t *letter_write_fault(const fault *f) {
    if (!f || f->status == STATUS_OK)
        return NULL;
    return json_pack("{s:s, s:s, s:s}", "code", status_code(f->status), "message", f->message,
                     "path", f->path);
}

fault letter_read_fault(const json_t *written) {
    fault f = {0};
    if (!written)
        return f;
    status found = STATUS_INTERNAL;
    for (status s = STATUS_OK + 1; s < (status)STATUS_COUNT; s++)
        if (strcmp(status_code(s), letter_text(written, "code")) == 0)
            found = s;
    fail(&f, found, "%s", letter_text(written, "message"));
    snprintf(f.path, sizeof f.path, "%s", letter_text(written, "path"));
    return f;
}

json_t *letter_write_caller(const caller *who) {
    return json_pack("{s:o, s:b, s:b, s:b, s:s, s:s}", "rights", author_write(who), "guest",
                     who->is_guest, "token", who->has_token, "demo", who->is_demo_visit, "address",
                     who->address, "world", who->world);
}

caller letter_read_caller(const json_t *written) {
    caller who = {0};
    const json_t *rights = json_object_get(written, "rights");
    if (!rights || !author_check(rights, NULL, &(fault){0}))
        return who;
    author_read(rights, &who);
    who.is_guest = letter_flag(written, "guest");
    who.has_token = letter_flag(written, "token");
    who.is_demo_visit = letter_flag(written, "demo");
    snprintf(who.address, sizeof who.address, "%s", letter_text(written, "address"));
    snprintf(who.world, sizeof who.world, "%s", letter_text(written, "world"));
    return who;
}
