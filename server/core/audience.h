// Telling a world's peers: at once what none may miss, and at their own rates what coalesces.
#pragma once

#include "server/core/world.h"

// These take the document. An event comes here from `dossier_add_event`, once it is durable.
void audience_publish_event(world *w, json_t *event);
void audience_announce(world *w, json_t *change);

// These say that the next `audience_advance` may find something to do.
void audience_wake(world *w);
void audience_note_summary(world *w);
void audience_note_fields(world *w);

// Sends or starts what is due, and returns when more will be.
double audience_advance(world *w, double now);

// Drops unsent frames and summaries, so that none follows the news of a later epoch.
void audience_begin_epoch(world *w);
void audience_forget_fields(world *w);
void audience_dismiss(world *w, const fault *reason);

// Returns [{"player", "role"}], with a guest's `name` if it has given one: the players of the
// `most` newest WebSockets, each once.
json_t *audience_list_players(const world *w, size_t most);

// These two go to one peer, or to all if `only` is NULL. A trouble of STATUS_OK has ended.
void audience_tell_gap(world *w, struct peer *only, uint64_t after, uint64_t next);
void audience_tell_service(world *w, struct peer *only, const fault *trouble);
// Takes the document.
void audience_show_presence(world *w, json_t *presence_news);
