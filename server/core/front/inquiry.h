// A question that a front puts to a node, such as an HTTP request for it to answer.
#pragma once

#include "server/core/remote/letter.h"

typedef struct inquiry_order {
    // It goes to the node that has this world, and waits a little if there is none.
    const char *world_name;
    // Or it goes to this node: always if there is no world, and else if the world may be placed
    // and no node has it. NULL is the one with the most room.
    const char *node_id;
    bool may_place;     // The node takes the name before it is asked.
    bool may_create;    // Else it fails at once if there is no such world.
    bool is_repeatable; // It may be put again after a node has failed to answer.
    json_t *question;   // These two are taken.
    byte_buffer body;

    // Called once, with either `answer` or `f`. It may take the body.
    void (*take_answer)(void *context, const json_t *answer, byte_buffer *body, const fault *f);
    void *context;
} inquiry_order;

void inquiry_start(hub *h, const inquiry_order *order);

// For the rest of core
void inquiries_note_world(hub *h, const char *world_name);
void inquiries_advance(hub *h, double now);
