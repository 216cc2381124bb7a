#include "server/cluster/chain.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

enum {
    FORMAT_VERSION = 1,
    COMMITS_PER_DIGEST = 64,
    MAX_LENGTH = 192,
    MAX_RECENT_BYTES = 1 << 20,
    SPARE_BYTES = 1 << 20,
    MAX_RECORD_SIZE = 1 << 30,
};

// Little-endian. A record is one Zstandard frame, in as many pieces as it needs.
typedef struct piece_header {
    uint32_t version;
    uint32_t is_last;
    uint64_t claim;
    uint64_t parent; // The piece before, or for the first the end of the record's parent.
    uint64_t head;   // Where to read from instead, if the record was never finished.
} piece_header;

static void clear_draft(draft *d) {
    byte_buffer_clear(&d->writes);
    byte_buffer_clear(&d->packed);
    byte_buffer_clear(&d->piece);
    *d = (draft){0};
}

void chain_clear(chain *c) {
    contents_clear(&c->contents);
    clear_draft(&c->draft);
    byte_buffer_clear(&c->recent);
}

static bool read_header(const chain *c, const jetstream_call *r, piece_header *header, fault *f) {
    *header = (piece_header){0};
    if (r->data.length >= sizeof *header)
        memcpy(header, r->data.data, sizeof *header);
    if (header->version > FORMAT_VERSION)
        return fail(f, STATUS_INTERNAL, "%s has version %u, and this Sluice reads up to version %d",
                    c->subject.text, header->version, FORMAT_VERSION);
    return (header->version > 0 && header->parent < r->sequence) ||
           fail(f, STATUS_INTERNAL, "a record of %s is corrupt or missing", c->subject.text);
}

static bool refuse(const chain *c, fault *f) {
    return fail(f, STATUS_CONFLICT, "another node has taken over %s",
                layout_rest(LOG_SUBJECTS, c->subject.text));
}

// Drafting

static void start_draft(chain *c, record_kind kind, uint64_t parent, byte_buffer *writes) {
    CHECK(c->draft.kind == RECORD_NONE);
    draft *d = &c->draft;
    *d = (draft){kind, *writes, .parent = parent};
    *writes = (byte_buffer){0};
    size_t room = ZSTD_compressBound(d->writes.length);
    d->packed = (byte_buffer){reallocate(NULL, room, 1), 0, room};
    d->packed.length = ZSTD_compress(d->packed.data, room, d->writes.data, d->writes.length, 1);
    CHECK(!ZSTD_isError(d->packed.length));
}

void chain_draft_commit(chain *c, byte_buffer *writes) {
    start_draft(c, RECORD_COMMIT, c->head, writes);
}

void chain_draft_snapshot(chain *c) {
    byte_buffer writes = {0};
    contents_encode_all(&c->contents, &writes);
    start_draft(c, RECORD_SNAPSHOT, 0, &writes);
}

void chain_draft_digest(chain *c) {
    if (c->recent_count >= COMMITS_PER_DIGEST)
        start_draft(c, RECORD_DIGEST, c->anchor, &c->recent);
}

bool chain_needs_snapshot(const chain *c) {
    return c->length >= MAX_LENGTH || c->stored_bytes > 4 * c->contents.log_bytes + SPARE_BYTES;
}

// Writing

static void set_anchor(chain *c) {
    c->anchor = c->head;
    c->recent_count = 0;
    byte_buffer_clear(&c->recent);
}

static void finish_record(chain *c, jetstream *js) {
    draft *d = &c->draft;
    c->head = c->tip;
    if (d->kind == RECORD_COMMIT) {
        CHECK(contents_apply(&c->contents, d->writes.data, d->writes.length));
        c->length++;
        c->stored_bytes += d->writes.length;
        c->recent_count++;
        byte_buffer_append(&c->recent, d->writes.data, d->writes.length);
    } else if (d->kind == RECORD_DIGEST) {
        c->length -= c->recent_count - 1;
    } else {
        c->length = 1;
        c->stored_bytes = 0;
        jetstream_purge(js, LOG_STREAM, c->subject.text, d->first);
    }
    if (d->kind != RECORD_COMMIT || c->recent.length > MAX_RECENT_BYTES)
        set_anchor(c);
    clear_draft(d);
}

static jetstream_call call_for_piece(chain *c, size_t piece_size) {
    draft *d = &c->draft;
    if (d->piece.length == 0) {
        size_t left = d->packed.length - d->stored_size;
        piece_header header = {FORMAT_VERSION, left <= piece_size, c->claim, d->parent, c->head};
        byte_buffer_append(&d->piece, &header, sizeof header);
        byte_buffer_append(&d->piece, d->packed.data + d->stored_size,
                           header.is_last ? left : piece_size);
    }
    return jetstream_call_store_after(c->subject.text, c->tip, d->piece.data, d->piece.length);
}

static void finish_piece(chain *c, jetstream *js, uint64_t sequence) {
    draft *d = &c->draft;
    c->tip = d->parent = sequence;
    d->first = d->first ? d->first : sequence;
    d->stored_size += d->piece.length - sizeof(piece_header);
    d->piece.length = 0;
    if (d->stored_size == d->packed.length)
        finish_record(c, js);
}

// What is in the way may be the piece itself, from an earlier try.
static outcome examine_refusal(chain *c, jetstream *js) {
    jetstream_call last = jetstream_call_last(LOG_STREAM, c->subject.text);
    jetstream_ask(js, &last, 1);
    // A server that has just become the leader may be behind for a moment.
    outcome found = last.sequence > c->tip ? OUTCOME_REFUSED : OUTCOME_DOUBT;
    const byte_buffer *piece = &c->draft.piece;
    if (found == OUTCOME_REFUSED && last.data.length == piece->length &&
        memcmp(last.data.data, piece->data, piece->length) == 0) {
        finish_piece(c, js, last.sequence);
        found = OUTCOME_DONE;
    }
    jetstream_call_clear(&last);
    return found;
}

// Sends the next piece of each, and returns the worst that came of it.
static outcome advance(chain *const *chains, size_t count, jetstream *js, fault *f) {
    size_t piece_size = connection_piece_size(js->connection);
    jetstream_call *calls = allocate(count, sizeof *calls);
    for (size_t i = 0; i < count; i++)
        calls[i] = call_for_piece(chains[i], piece_size);
    jetstream_ask(js, calls, count);

    outcome worst = OUTCOME_DONE;
    for (size_t i = 0; i < count; i++) {
        outcome found = calls[i].outcome;
        if (found == OUTCOME_DONE)
            finish_piece(chains[i], js, calls[i].sequence);
        else if (found == OUTCOME_REFUSED && worst == OUTCOME_DONE)
            found = examine_refusal(chains[i], js);
        if (found == OUTCOME_REFUSED && worst == OUTCOME_DONE)
            refuse(chains[i], f);
        worst = worst == OUTCOME_DONE ? found : worst;
        jetstream_call_clear(&calls[i]);
    }
    free(calls);
    return worst;
}

bool chain_flush(chain *const *chains, size_t count, jetstream *js, fault *f) {
    chain **busy = allocate(count, sizeof(chain *));
    size_t busy_count;
    outcome worst = OUTCOME_DONE;
    do {
        busy_count = 0;
        for (size_t i = 0; i < count; i++)
            if (chains[i]->draft.kind != RECORD_NONE)
                busy[busy_count++] = chains[i];
        if (busy_count > 0)
            worst = advance(busy, busy_count, js, f);
    } while (busy_count > 0 &&
             (worst == OUTCOME_DONE || (worst == OUTCOME_DOUBT && jetstream_retry(js, f))));
    free((void *)busy);
    return busy_count == 0;
}

// Reading

static bool unpack(chain *c, const byte_buffer *packed) {
    unsigned long long size = ZSTD_getFrameContentSize(packed->data, packed->length);
    if (size > MAX_RECORD_SIZE)
        return false;
    char *writes = reallocate(NULL, size, 1);
    bool is_sound = ZSTD_decompress(writes, size, packed->data, packed->length) == size &&
                    contents_apply(&c->contents, writes, size);
    free(writes);
    c->stored_bytes += c->length++ > 0 ? size : 0;
    return is_sound;
}

// The messages are the newest first.
static bool replay(chain *c, const byte_buffer *messages, size_t count, fault *f) {
    byte_buffer packed = {0};
    bool is_sound = true;
    for (size_t i = count; is_sound && i-- > 0;) {
        piece_header header;
        memcpy(&header, messages[i].data, sizeof header);
        byte_buffer_append(&packed, messages[i].data + sizeof header,
                           messages[i].length - sizeof header);
        if (header.is_last) {
            is_sound = unpack(c, &packed);
            packed.length = 0;
        }
    }
    byte_buffer_clear(&packed);
    return is_sound || fail(f, STATUS_INTERNAL, "a record of %s is corrupt", c->subject.text);
}

static bool read_contents(chain *c, jetstream *js, fault *f) {
    byte_buffer *messages = NULL;
    size_t count = 0;
    bool is_read = true;
    for (piece_header header = {.parent = c->head}; is_read && header.parent > 0;) {
        jetstream_call r = jetstream_call_at(LOG_STREAM, header.parent);
        is_read = jetstream_insist(js, &r, f) && read_header(c, &r, &header, f);
        messages = reallocate(messages, count + 1, sizeof *messages);
        messages[count++] = r.data;
        json_decref(r.answer);
    }
    c->length = 0;
    is_read = is_read && replay(c, messages, count, f);
    for (size_t i = 0; i < count; i++)
        byte_buffer_clear(&messages[i]);
    free(messages);
    set_anchor(c);
    return is_read;
}

static bool find_end(chain *c, jetstream *js, fault *f) {
    jetstream_call last = jetstream_call_last(LOG_STREAM, c->subject.text);
    piece_header header = {0};
    bool is_found = jetstream_insist(js, &last, f) &&
                    (last.outcome == OUTCOME_ABSENT || read_header(c, &last, &header, f));
    c->tip = last.sequence;
    c->head = header.is_last ? last.sequence : header.head;
    jetstream_call_clear(&last);
    return is_found && (header.claim <= c->claim || refuse(c, f));
}

// The takeover is an empty commit. The last owner may get in before it any number of times.
bool chain_take_over(chain *c, jetstream *js, const char *world, uint64_t claim, fault *f) {
    *c = (chain){layout_name(LOG_SUBJECTS, world), .claim = claim};
    while (find_end(c, js, f)) {
        chain_draft_commit(c, &(byte_buffer){0});
        if (chain_flush(&c, 1, js, f))
            return read_contents(c, js, f);
        clear_draft(&c->draft);
        if (f->status != STATUS_CONFLICT || !jetstream_retry(js, f))
            break;
    }
    return false;
}
