// A node's tether to one front, and the answers that are on their way along it.
#pragma once

#include <sys/queue.h>

#include "server/core/remote/tether.h"

typedef struct branch {
    LIST_ENTRY(branch) link;
    hub *hub;
    tether tether;
    bool is_cut;  // It is no longer the node's, and what it is given goes nowhere.
    size_t holds; // The node's, and one for each question.
    TAILQ_HEAD(, shipment) shipments;
    json_t *done; // The numbers of the errands that `branch_note_done` has yet to tell of.
    cadence done_letters;
    int unreceipted_pieces;
    int unreceipted_states; // Of its taps.
    double crowded_until;   // There was no room for one of those, so none is made before this.
} branch;

// Returns the letter's branch if it is in order, and is yet to be acted on.
branch *branch_take_letter(hub *h, const letter *l);
// Takes the head and the body. A large body goes in pieces, as fast as the front takes them.
void branch_answer(branch *b, json_t *head, byte_buffer body);
// For an errand that has succeeded, and whose answer nobody would hear. Many share a letter.
void branch_note_done(branch *b, json_t *errand_number);

void branch_cut(branch *b);
void branch_release(branch *b);
void branches_beat(hub *h);
void branches_advance(hub *h, double now, double *next);

json_t *branch_describe_trouble(const fault *trouble);
