// A world's records in the stream of logs. Each holds writes and names its parent, so that reading
// is a walk back from the last. A commit's parent is the record before it. A digest repeats the
// latest commits in one, and names the record before those. A snapshot has everything, and no
// parent.
//
// Every message is stored only if the world's last is the one expected. That shuts out an old
// owner, and makes it safe to send again one whose fate is in doubt.
#pragma once

#include "server/cluster/contents.h"
#include "server/cluster/layout.h"

typedef enum record_kind {
    RECORD_NONE,
    RECORD_COMMIT,
    RECORD_DIGEST,
    RECORD_SNAPSHOT,
} record_kind;

// A record that is not yet known to be stored.
typedef struct draft {
    record_kind kind;
    byte_buffer writes;
    byte_buffer packed;
    size_t stored_size; // How much of `packed` is, in earlier pieces.
    uint64_t parent;    // Of the next piece.
    uint64_t first;     // The sequence of the first.
    byte_buffer piece;  // The next, once it has been sent.
} draft;

typedef struct chain {
    nats_name subject;
    uint64_t claim;
    contents contents; // As far as they are known to be stored.
    uint64_t tip;      // The sequence of the world's last message.
    uint64_t head;     // That of the last to end a record.
    draft draft;

    size_t length;       // In records.
    size_t stored_bytes; // Of the writes since the last snapshot.
    // What a digest would stand for, and its parent.
    byte_buffer recent;
    size_t recent_count;
    uint64_t anchor;
} chain;

// These fail with `conflict` if a later claim has the world.

// Shuts out every earlier claim, and reads the contents. Clear it even after a failure.
bool chain_take_over(chain *c, jetstream *js, const char *world, uint64_t claim, fault *f);
// Stores the drafts of all at once. After a failure they remain, for another call.
bool chain_flush(chain *const *chains, size_t count, jetstream *js, fault *f);

// These start a draft, and need there to be none. The first takes the writes over.
void chain_draft_commit(chain *c, byte_buffer *writes);
void chain_draft_snapshot(chain *c);
// Only if enough commits have gathered.
void chain_draft_digest(chain *c);
// Whether it has grown long, or holds much that was trimmed.
bool chain_needs_snapshot(const chain *c);

void chain_clear(chain *c);
