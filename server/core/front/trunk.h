// A front's tether to one node, and the errands that wait for that node's answers.
#pragma once

#include <sys/queue.h>

#include "server/core/remote/tether.h"

// The first member of a larger struct. It has been settled when either of its functions is called,
// unless more pieces of the answer are to come.
typedef struct errand errand;

struct errand {
    TAILQ_ENTRY(errand) link;
    struct trunk *trunk; // NULL once it is settled.
    uint64_t number;
    void (*take_answer)(errand *e, const letter *l);
    // The node may or may not have carried it out.
    void (*give_up)(errand *e, const fault *f);
};

typedef struct trunk {
    LIST_ENTRY(trunk) link;
    hub *hub;
    tether tether;
    bool is_broken;
    fault trouble; // Why the node takes no changes, or STATUS_OK.
    TAILQ_HEAD(, errand) errands;
    void *errands_by_number; // The same, as a tree of search.h.
    int placements;          // New worlds that its `room` does not count yet.
} trunk;

// These two return a trunk that is answering, or NULL. The id may be NULL.
trunk *trunk_find(const hub *h, const char *node_id);
trunk *trunk_find_roomiest(const hub *h);
bool trunk_is_answering(const trunk *t);
void trunk_destroy(trunk *t);

// Takes the head. Fails, and the errand is not under way, if there is no room to send it.
bool trunk_send_errand(trunk *t, errand *e, letter l, fault *f);
// Returns whether the letter is in order, and is yet to be acted on.
bool trunk_take_letter(hub *h, const letter *l);

// Keeps one to each node of the directory.
void trunks_advance(hub *h, bool is_beat);
bool trunks_await_answers(const hub *h);
void trunks_give_up(hub *h);
