#include "server/core/node/branch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"
#include "protocol/tree.h"
#include "server/core/node/node_private.h"
#include "server/core/node/tap.h"

enum {
    MOST_SILENT_BEATS = 20,
    DONE_LETTERS_PER_SECOND = 60,
    // Frames share the way to NATS with these, and wait behind them.
    PIECE_BYTES = 128 << 10,
    PIECES_IN_FLIGHT = 4,
    WHOLE_BYTES = 16 << 10,
};

// An answer that is being sent in pieces.
typedef struct shipment {
    TAILQ_ENTRY(shipment) link;
    json_t *head;
    byte_buffer body;
    size_t sent;
} shipment;

static void drop_shipment(shipment *s) {
    json_decref(s->head);
    byte_buffer_clear(&s->body);
    free(s);
}

// Shipments take turns, so that a huge one holds up no other.
static void send_pieces(branch *b) {
    for (shipment *s;
         b->unreceipted_pieces < PIECES_IN_FLIGHT && (s = TAILQ_FIRST(&b->shipments));) {
        TAILQ_REMOVE(&b->shipments, s, link);
        size_t left = s->body.length - s->sent;
        size_t size = left < PIECE_BYTES ? left : PIECE_BYTES;
        json_t *head = json_copy(s->head);
        json_object_set_new(head, "wants_receipt", json_true());
        json_object_set_new(head, "has_more", json_boolean(size < left));
        tether_send(&b->tether, (letter){head, s->body.data + s->sent, size});
        b->unreceipted_pieces++;
        s->sent += size;
        if (size < left)
            TAILQ_INSERT_TAIL(&b->shipments, s, link);
        else
            drop_shipment(s);
    }
}

void branch_answer(branch *b, json_t *head, byte_buffer body) {
    json_object_set_new(head, "size", json_integer((json_int_t)body.length));
    shipment *s = allocate(1, sizeof *s);
    *s = (shipment){.head = head, .body = body};
    if (!b->is_cut && body.length > WHOLE_BYTES) {
        TAILQ_INSERT_TAIL(&b->shipments, s, link);
        send_pieces(b);
        return;
    }
    if (!b->is_cut)
        tether_send(&b->tether, (letter){json_incref(head), body.data, body.length});
    drop_shipment(s);
}

void branch_note_done(branch *b, json_t *errand_number) {
    json_array_append(b->done, errand_number);
}

static void send_done(branch *b) {
    tether_send(&b->tether,
                (letter){.head = json_pack("{s:s, s:o}", "type", "done", "errands", b->done)});
    b->done = json_array();
}

// A node that is closing may have no later turn.
void branches_advance(hub *h, double now, double *next) {
    branch *b;
    LIST_FOREACH(b, &h->node->branches, link) {
        if (json_array_size(b->done) > 0 &&
            (h->is_closing || cadence_take_slot(&b->done_letters, now, next)))
            send_done(b);
    }
}

// Its life

void branch_release(branch *b) {
    if (--b->holds > 0)
        return;
    json_decref(b->done);
    free(b);
}

void branch_cut(branch *b) {
    LIST_REMOVE(b, link);
    b->is_cut = true;
    taps_lose_branch(b);
    for (shipment *s; (s = TAILQ_FIRST(&b->shipments));) {
        TAILQ_REMOVE(&b->shipments, s, link);
        drop_shipment(s);
    }
    branch_release(b);
}

json_t *branch_describe_trouble(const fault *trouble) {
    return json_pack("{s:s, s:o*}", "type", "trouble", "fault", letter_write_fault(trouble));
}

static branch *open_branch(hub *h, const char *front_id, uint64_t number) {
    node *own = h->node;
    branch *b = allocate(1, sizeof *b);
    b->hub = h;
    b->tether = (tether){own->cluster, own->tenure->id, .number = number};
    snprintf(b->tether.other_id, sizeof b->tether.other_id, "%s", front_id);
    b->holds = 1;
    b->done = json_array();
    b->done_letters = cadence_start(DONE_LETTERS_PER_SECOND);
    TAILQ_INIT(&b->shipments);
    LIST_INSERT_HEAD(&own->branches, b, link);
    tether_send(&b->tether, (letter){.head = branch_describe_trouble(&own->trouble)});
    return b;
}

static branch *find_branch(const hub *h, const char *front_id) {
    branch *b;
    LIST_FOREACH(b, &h->node->branches, link) {
        if (strcmp(b->tether.other_id, front_id) == 0)
            return b;
    }
    return NULL;
}

static void take_receipt(branch *b, const letter *l) {
    if (strcmp(letter_text(l->head, "of"), "state") == 0) {
        b->unreceipted_states--;
        taps_wake_waiting(b);
    } else {
        b->unreceipted_pieces--;
        send_pieces(b);
    }
}

branch *branch_take_letter(hub *h, const letter *l) {
    const char *front_id = letter_text(l->head, "from");
    uint64_t number = tree_get_count(l->head, "tether");
    branch *b = find_branch(h, front_id);
    if (!text_is_name(front_id) || (b && number < b->tether.number))
        return NULL;
    if (b && (number > b->tether.number || !tether_accept(&b->tether, l))) {
        branch_cut(b);
        b = NULL;
    }
    if (!b && tree_get_count(l->head, "n") != 1) {
        tether_disown(h->node->cluster, h->node->tenure->id, l);
        return NULL;
    }
    if (!b) {
        b = open_branch(h, front_id, number);
        tether_accept(&b->tether, l);
    }
    if (!letter_is(l, "receipt"))
        return b;
    take_receipt(b, l);
    return NULL;
}

void branches_beat(hub *h) {
    for (branch *b = LIST_FIRST(&h->node->branches), *following; b; b = following) {
        following = LIST_NEXT(b, link);
        tether_beat(&b->tether);
        if (b->tether.silent_beats > MOST_SILENT_BEATS)
            branch_cut(b);
    }
}
