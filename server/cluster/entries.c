#include "server/cluster/entries.h"

#include <string.h>

#include "protocol/text.h"
#include "protocol/wire.h"
#include "server/cluster/news.h"

const char *entry_holder(const json_t *value) {
    const char *id = json_string_value(json_object_get(value, "node"));
    return id && text_is_name(id) ? id : "";
}

bool entry_read(jetstream *js, entry *e, json_t **value, fault *f) {
    jetstream_call r = jetstream_call_last(DIRECTORY_STREAM, e->key.text);
    bool is_read = jetstream_insist(js, &r, f);
    e->revision = r.sequence;
    *value = r.data.length > 0 ? json_loadb(r.data.data, r.data.length, 0, NULL) : NULL;
    jetstream_call_clear(&r);
    return is_read;
}

static bool refuse(const entry *e, fault *f) {
    return fail(f, STATUS_CONFLICT, "another node has %s", strrchr(e->key.text, '.') + 1);
}

bool entry_read_vacant(jetstream *js, entry *e, const char *holder, json_t **value, fault *f) {
    if (!entry_read(js, e, value, f))
        return false;
    const char *present = entry_holder(*value);
    if (!present[0] || strcmp(present, holder) == 0)
        return true;
    json_t *lease;
    bool is_vacant = entry_read(js, &(entry){layout_name(NODE_KEYS, present), 0}, &lease, f) &&
                     (!lease || refuse(e, f));
    json_decref(lease);
    if (!is_vacant) {
        json_decref(*value);
        *value = NULL;
    }
    return is_vacant;
}

// After a refusal. Returns whether to write again.
static bool reconsider(jetstream *js, entry *e, const char *holder, fault *f) {
    entry found = *e;
    json_t *value;
    if (!entry_read(js, &found, &value, f))
        return false;
    bool is_ours = strcmp(entry_holder(value), holder) == 0;
    json_decref(value);
    // A server that has just become the leader may be behind for a moment.
    if (found.revision > 0 && found.revision <= e->revision)
        return jetstream_retry(js, f);
    if (is_ours)
        e->revision = found.revision;
    return is_ours || refuse(e, f);
}

bool entry_write(nats_cluster *nc, jetstream *js, entry *e, const char *holder, const json_t *value,
                 fault *f) {
    byte_buffer text = {0};
    if (value)
        wire_write(WIRE_JSON, value, &text);
    jetstream_call r = jetstream_call_store_after(e->key.text, e->revision, text.data, text.length);
    r.is_deletion = !value;
    while (jetstream_insist(js, &r, f) && r.outcome != OUTCOME_DONE && reconsider(js, e, holder, f))
        r.expected = e->revision;
    bool is_written = r.outcome == OUTCOME_DONE;
    if (is_written) {
        e->revision = r.sequence;
        news_tell(nc, e->revision, e->key.text, text.data, text.length);
    }
    jetstream_call_clear(&r);
    byte_buffer_clear(&text);
    return is_written;
}
