#include "server/core/presence.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double messages_per_second = 30;
// Nothing else says when a cursor without a connection has gone.
static const double unconnected_seconds = 5;

void presence_init(presence *p) {
    *p = (presence){.cadence = cadence_start(messages_per_second)};
}

static void drop_cursor(presence *p, size_t index) {
    p->cursor_count--;
    memmove(&p->cursors[index], &p->cursors[index + 1], (p->cursor_count - index) * sizeof(cursor));
    p->version++;
}

static void hide_cursor(presence *p, uint64_t connection, const char *player) {
    for (size_t i = p->cursor_count; i-- > 0;)
        if (p->cursors[i].connection == connection && strcmp(p->cursors[i].player, player) == 0)
            drop_cursor(p, i);
}

void presence_join(presence *p) {
    p->count++;
    p->turnover++;
    p->version++;
}

void presence_leave(presence *p, uint64_t connection, const char *player) {
    hide_cursor(p, connection, player);
    p->count--;
    p->turnover++;
    p->version++;
}

void presence_move(presence *p, cursor_owner owner, const double *at, double now) {
    hide_cursor(p, owner.connection, owner.player);
    if (!at)
        return;
    if (p->cursor_count == PRESENCE_MAX_CURSORS)
        drop_cursor(p, 0);
    cursor *moved = &p->cursors[p->cursor_count++];
    moved->connection = owner.connection;
    snprintf(moved->player, sizeof moved->player, "%s", owner.player);
    snprintf(moved->name, sizeof moved->name, "%s", owner.name);
    memcpy(moved->at, at, sizeof moved->at);
    moved->expiry = owner.connection ? INFINITY : now + unconnected_seconds;
    p->version++;
}

static json_t *describe_cursor(const cursor *c, int dimensions) {
    json_t *at = json_array();
    for (int axis = 0; axis < dimensions; axis++)
        json_array_append_new(at, json_real(c->at[axis]));
    return json_pack("{s:I, s:s, s:s*, s:o}", "connection", (json_int_t)c->connection, "player",
                     c->player, "name", c->name[0] ? c->name : NULL, "at", at);
}

json_t *presence_take_news(presence *p, const char *world_name, int dimensions, double now,
                           double *next) {
    for (size_t i = p->cursor_count; i-- > 0;) {
        if (p->cursors[i].expiry <= now)
            drop_cursor(p, i);
        else
            *next = fmin(*next, p->cursors[i].expiry);
    }
    if (!cadence_take_version(&p->cadence, p->version, now, next))
        return NULL;

    json_t *cursors = json_array();
    for (size_t i = 0; i < p->cursor_count; i++)
        json_array_append_new(cursors, describe_cursor(&p->cursors[i], dimensions));
    return json_pack("{s:s, s:s, s:I, s:o}", "type", "presence", "world", world_name, "count",
                     (json_int_t)p->count, "cursors", cursors);
}
