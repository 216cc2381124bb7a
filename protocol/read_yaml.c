// Builds the tree from libyaml's events, so that limits stop it early. libyaml leaves to us the
// types of scalars (YAML 1.2's core schema), duplicate keys, merge keys and the cost of aliases.
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <yaml.h>

#include "protocol/readers.h"
#include "protocol/text.h"

enum {
    MAX_KEY_LENGTH = 256
};

typedef struct reader {
    const char *text;
    size_t length;
    yaml_parser_t parser;
    yaml_event_t event;
    json_t *anchors;    // By name: [value, inner places, value count, height].
    size_t value_count; // As if aliases were copies.
    bool wants_places;
    text_place *where;
    fault *fault;
} reader;

// An alias shares the trees of its anchor.
typedef struct node {
    json_t *value;
    json_t *inner_places; // NULL for a scalar, and unless places are wanted.
    size_t height;        // How deep its lists and maps nest.
} node;

static void node_clear(node *n) {
    json_decref(n->value);
    json_decref(n->inner_places);
    *n = (node){0};
}

static text_place place_of(yaml_mark_t mark) {
    return (text_place){(int)mark.line + 1, (int)mark.column + 1};
}

// A mark's index counts characters.
static bool is_tab_at(const reader *r, size_t index) {
    for (size_t i = 0; i < r->length; i++) {
        if ((r->text[i] & 0xc0) != 0x80 && index-- == 0)
            return r->text[i] == '\t';
    }
    return false;
}

static bool report_syntax(reader *r) {
    const yaml_parser_t *parser = &r->parser;
    CHECK(parser->error != YAML_MEMORY_ERROR);
    if (parser->error == YAML_READER_ERROR) {
        *r->where = (text_place){1, 1};
        text_place_advance(r->where, r->text, 0, parser->problem_offset);
    } else {
        *r->where = place_of(parser->problem_mark);
    }
    if (parser->error == YAML_SCANNER_ERROR && is_tab_at(r, parser->problem_mark.index))
        return fail(r->fault, STATUS_INVALID_ARGUMENT, "bad YAML: indent with spaces, not tabs");
    if (!parser->context)
        return fail(r->fault, STATUS_INVALID_ARGUMENT, "bad YAML: %s", parser->problem);
    return fail(r->fault, STATUS_INVALID_ARGUMENT, "bad YAML: %s, %s that starts on line %zu",
                parser->problem, parser->context, parser->context_mark.line + 1);
}

// Takes the next event, which any failure is then placed at.
static bool advance(reader *r) {
    yaml_event_delete(&r->event);
    if (!yaml_parser_parse(&r->parser, &r->event))
        return report_syntax(r);
    *r->where = place_of(r->event.start_mark);
    return true;
}

static const char *scalar_text(const reader *r) {
    return (const char *)r->event.data.scalar.value;
}

static bool is_plain_scalar(const reader *r) {
    return r->event.type == YAML_SCALAR_EVENT &&
           r->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
}

static bool is_empty_scalar(const reader *r) {
    return is_plain_scalar(r) && r->event.data.scalar.length == 0;
}

static bool check_scalar(reader *r, const tree_path *at) {
    size_t length = r->event.data.scalar.length;
    if (strlen(scalar_text(r)) != length || text_valid_length(scalar_text(r), length) != length)
        return fail_at(r->fault, at, "text must be UTF-8 without a NUL character");
    return true;
}

// Returns NULL for what is not finite.
static json_t *resolve_plain(const char *text) {
    if (text[0] == '\0' || strcmp(text, "~") == 0 || strcasecmp(text, "null") == 0)
        return json_null();
    if (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0)
        return json_boolean(strcasecmp(text, "true") == 0);
    const char *without_sign = text + (text[0] == '-' || text[0] == '+');
    if (strcasecmp(without_sign, ".inf") == 0 || strcasecmp(text, ".nan") == 0)
        return NULL;

    double number;
    if (!text_to_number(text, &number))
        return json_string_nocheck(text);
    char *end;
    errno = 0;
    long long integer = strtoll(text, &end, 10);
    return *end == '\0' && errno == 0 ? json_integer(integer) : json_real(number);
}

static bool read_scalar(reader *r, const tree_path *at, node *out) {
    if (!check_scalar(r, at))
        return false;
    const char *tag = (const char *)r->event.data.scalar.tag;
    const char *text = scalar_text(r);
    if (tag && strncmp(tag, "tag:yaml.org,2002:", strlen("tag:yaml.org,2002:")) != 0)
        return fail_at(r->fault, at, "unknown tag %s", text_quote(tag).text);
    bool is_text = tag ? strcmp(tag, YAML_STR_TAG) == 0 : !is_plain_scalar(r);
    out->value = is_text ? json_string_nocheck(text) : resolve_plain(text);
    return out->value || fail_at(r->fault, at, "must be a finite number, not %s", text);
}

static bool read_alias(reader *r, const tree_path *at, size_t depth, node *out) {
    const char *name = (const char *)r->event.data.alias.anchor;
    // An anchor is listed once its value is complete, so a cycle cannot form.
    const json_t *anchor = json_object_get(r->anchors, name);
    if (!anchor)
        return fail_at(r->fault, at, "the alias %s must come after the end of its anchor's value",
                       text_quote(name).text);
    out->value = json_incref(json_array_get(anchor, 0));
    out->inner_places = json_incref(json_array_get(anchor, 1));
    r->value_count += (size_t)json_integer_value(json_array_get(anchor, 2));
    out->height = (size_t)json_integer_value(json_array_get(anchor, 3));
    if (check_tree_limits(depth + out->height, r->value_count, r->fault))
        return true;
    return fail(r->fault, r->fault->status, "%s, once aliases are expanded", r->fault->message);
}

static bool read_node(reader *r, const tree_path *at, size_t depth, node *out);

// With no key, adds to a list.
static void add_child(node *parent, const char *key, text_place place, const node *child) {
    json_t *places = NULL;
    if (parent->inner_places)
        places = places_create(place, json_incref(child->inner_places));
    if (key) {
        json_object_set(parent->value, key, child->value);
        json_object_set_new(parent->inner_places, key, places);
    } else {
        json_array_append(parent->value, child->value);
        json_array_append_new(parent->inner_places, places);
    }
    if (parent->height <= child->height)
        parent->height = child->height + 1;
}

static bool read_list(reader *r, const tree_path *at, size_t depth, node *list) {
    *list = (node){json_array(), r->wants_places ? json_array() : NULL, .height = 1};
    while (advance(r)) {
        if (r->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        text_place place = *r->where;
        node element;
        if (!read_node(r, PATH_INDEX(at, json_array_size(list->value)), depth, &element))
            break;
        add_child(list, NULL, place, &element);
        node_clear(&element);
    }
    return false;
}

static bool read_keyed_value(reader *r, const char *key, const tree_path *at, size_t depth,
                             node *map) {
    text_place place = *r->where;
    if (json_object_get(map->value, key))
        return fail_at(r->fault, PATH_KEY(at, key), "duplicate key");
    if (!advance(r))
        return false;
    // `{radius: 0,5}` reads as a key "5" with no value.
    double number;
    if (is_empty_scalar(r) && text_to_number(key, &number)) {
        *r->where = place;
        return fail_at(r->fault, at, "%s stands alone; " DECIMAL_COMMA_HINT, text_quote(key).text);
    }
    node member;
    if (!read_node(r, PATH_KEY(at, key), depth, &member))
        return false;
    add_child(map, key, place, &member);
    node_clear(&member);
    return true;
}

static bool read_member(reader *r, const tree_path *at, size_t depth, node *map) {
    if (r->event.type != YAML_SCALAR_EVENT || r->event.data.scalar.length > MAX_KEY_LENGTH)
        return fail_at(r->fault, at, "a key must be text of at most %d bytes", MAX_KEY_LENGTH);
    if (!check_scalar(r, at))
        return false;
    char key[MAX_KEY_LENGTH + 1];
    memcpy(key, scalar_text(r), r->event.data.scalar.length + 1);
    return read_keyed_value(r, key, at, depth, map);
}

// Adds the members that the map lacks, from a map or from each of a list of maps.
static bool merge(node *map, json_t *source, const json_t *source_places) {
    if (json_is_object(source)) {
        json_object_update_missing(map->value, source);
        json_object_update_missing(map->inner_places, (json_t *)source_places);
        return true;
    }
    for (size_t i = 0; i < json_array_size(source); i++) {
        json_t *element = json_array_get(source, i);
        const json_t *element_places = json_array_get(json_array_get(source_places, i), 2);
        if (!json_is_object(element) || !merge(map, element, element_places))
            return false;
    }
    return json_is_array(source);
}

static bool apply_merge_key(reader *r, const tree_path *at, node *map) {
    json_t *source = json_incref(json_object_get(map->value, "<<"));
    if (!source)
        return true;
    json_object_del(map->value, "<<");
    bool is_merged =
        merge(map, source, json_array_get(json_object_get(map->inner_places, "<<"), 2));
    json_decref(source);
    return is_merged || fail_at(r->fault, at, "<< takes a map or a list of maps");
}

static bool read_map(reader *r, const tree_path *at, size_t depth, node *map) {
    text_place start = *r->where;
    *map = (node){json_object(), r->wants_places ? json_object() : NULL, .height = 1};
    while (advance(r)) {
        if (r->event.type == YAML_MAPPING_END_EVENT) {
            *r->where = start;
            return apply_merge_key(r, at, map);
        }
        if (!read_member(r, at, depth, map))
            break;
    }
    return false;
}

static json_t *anchor_name(const yaml_event_t *event) {
    const yaml_char_t *name = NULL;
    if (event->type == YAML_SCALAR_EVENT)
        name = event->data.scalar.anchor;
    else if (event->type == YAML_SEQUENCE_START_EVENT)
        name = event->data.sequence_start.anchor;
    else if (event->type == YAML_MAPPING_START_EVENT)
        name = event->data.mapping_start.anchor;
    return json_string((const char *)name);
}

static bool read_by_event(reader *r, const tree_path *at, size_t depth, node *out) {
    if (r->event.type == YAML_ALIAS_EVENT)
        return read_alias(r, at, depth, out);
    bool is_scalar = r->event.type == YAML_SCALAR_EVENT;
    if (!check_tree_limits(depth + !is_scalar, ++r->value_count, r->fault))
        return false;
    if (is_scalar)
        return read_scalar(r, at, out);
    if (r->event.type == YAML_SEQUENCE_START_EVENT)
        return read_list(r, at, depth + 1, out);
    return read_map(r, at, depth + 1, out);
}

// Reads the value that the current event starts, and ends on its last event.
static bool read_node(reader *r, const tree_path *at, size_t depth, node *out) {
    *out = (node){0};
    json_t *name = anchor_name(&r->event);
    size_t count_before = r->value_count;
    bool is_read = read_by_event(r, at, depth, out);
    if (!is_read) {
        node_clear(out);
    } else if (name) {
        json_t *anchor =
            json_pack("[OO?II]", out->value, out->inner_places,
                      (json_int_t)(r->value_count - count_before), (json_int_t)out->height);
        json_object_set_new(r->anchors, json_string_value(name), anchor);
    }
    json_decref(name);
    return is_read;
}

// Takes the one document that holds something. A `---` at the end starts an empty one.
static bool read_stream(reader *r, node *root, text_place *start) {
    while (advance(r)) {
        yaml_event_type_t type = r->event.type;
        if (type == YAML_STREAM_END_EVENT)
            return true;
        if (type == YAML_STREAM_START_EVENT || type == YAML_DOCUMENT_START_EVENT ||
            type == YAML_DOCUMENT_END_EVENT || is_empty_scalar(r))
            continue;
        if (root->value)
            return fail_at(r->fault, NULL, "a second YAML document starts here; a file holds one");
        *start = *r->where;
        if (!read_node(r, NULL, 0, root))
            break;
    }
    return false;
}

json_t *read_yaml(const char *text, size_t length, json_t **places, text_place *where, fault *f) {
    reader r = {text,           length,    .anchors = json_object(), .wants_places = places != NULL,
                .where = where, .fault = f};
    CHECK(yaml_parser_initialize(&r.parser));
    yaml_parser_set_input_string(&r.parser, (const unsigned char *)text, length);
    yaml_parser_set_encoding(&r.parser, YAML_UTF8_ENCODING);

    node root = {0};
    text_place start = {1, 1};
    json_t *tree = NULL;
    if (read_stream(&r, &root, &start)) {
        tree = root.value ? json_incref(root.value) : json_null();
        if (places)
            *places = places_create(start, json_incref(root.inner_places));
    }
    node_clear(&root);
    json_decref(r.anchors);
    yaml_event_delete(&r.event);
    yaml_parser_delete(&r.parser);
    return tree;
}
