#include "server/net/lobby_routes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/core/front/front.h"
#include "server/net/forwarding.h"
#include "server/net/gallery.h"
#include "server/net/system_time.h"

// The role that a caller without a token has there.
static role open_role(const service *s, const char *world) {
    return service_is_demo(s, world) ? ROLE_PLAY : s->policy.anonymous;
}

// A token that is narrowed by `ops` or `dye` must not hand out one that is not.
static bool may_sign(const caller *who) {
    return who->role == ROLE_ADMIN && !who->has_ops && !who->has_dye;
}

static void add_access(const exchange *x, json_t *listing) {
    const service *s = x->service;
    const char *name = json_string_value(json_object_get(listing, "name"));
    bool may_invite = may_sign(&x->visitor.caller) || open_role(s, name) != ROLE_NONE;
    bool is_built_in = hub_origin(s->hub, name) >= ORIGIN_GALLERY;
    json_object_set_new(listing, "may_invite", json_boolean(may_invite));
    json_object_set_new(listing, "built_in", json_boolean(is_built_in));
}

static void send_listing(exchange *x, json_t *listing) {
    json_t *worlds = json_object_get(listing, "worlds");
    if (x->visitor.caller.role == ROLE_NONE)
        service_keep_demos(x->service, worlds, "name");
    for (size_t i = 0; i < json_array_size(worlds); i++)
        add_access(x, json_array_get(worlds, i));
    exchange_send_json(x, (response){.status = 200}, listing);
}

void list_worlds(exchange *x) {
    bool sees_only_demo = x->visitor.caller.role == ROLE_NONE;
    const caller *who = sees_only_demo ? NULL : &x->visitor.caller;
    if (hub_is_front(x->service->hub))
        forward_listing(x, who, send_listing);
    else
        send_listing(x, hub_list_worlds(x->service->hub, who));
}

void list_nodes(exchange *x) {
    const hub *h = x->service->hub;
    exchange_send_json(
        x, (response){.status = 200},
        json_pack("{s:o}", "nodes", hub_is_front(h) ? front_list_nodes(h) : json_array()));
}

void get_gallery(exchange *x) {
    exchange_send_json(x, (response){.status = 200, .is_public = true}, gallery_describe());
}

void get_caller(exchange *x) {
    const caller *who = &x->visitor.caller;
    exchange_send_json(x, (response){.status = 200},
                       json_pack("{s:s, s:s*, s:s*, s:b}", "role",
                                 role_name(who->role == ROLE_NONE ? ROLE_PLAY : who->role),
                                 "player", who->is_guest ? NULL : who->player, "world",
                                 who->world[0] ? who->world : NULL, "may_create",
                                 caller_check_manager(who, &(fault){0})));
}

static void send_status(exchange *x, json_t *listing) {
    add_access(x, listing);
    exchange_send_json(x, (response){.status = 200}, listing);
}

void get_status(exchange *x) {
    if (hub_is_front(x->service->hub)) {
        forward_status(x, send_status);
        return;
    }
    fault f;
    json_t *listing = hub_status(x->service->hub, &x->visitor.caller, x->match.world, &f);
    if (listing)
        send_status(x, listing);
    else
        exchange_fail(x, &f);
}

// Invitations

typedef enum invited_role {
    INVITED_TO_PLAY,
    INVITED_TO_VIEW,
} invited_role;

typedef struct invitation {
    invited_role role;
    double ttl_seconds;
} invitation;

const schema invitation_query = {
    .help = "What an admin's invitation allows",
    .rows =
        (const schema_row[]){
            {"role", CHOICE(WORDS("play", "view")), "The role that it gives",
             .slot = SLOT(invitation, role)},
            {"ttl", NUMBER(1, 1e9, "s"), "How long it lasts, if the caller's own token does",
             .preset = 24 * 60 * 60, .slot = SLOT(invitation, ttl_seconds)},
            {0},
        },
};

// Without --public-url it is relative to the server's root, which only the caller knows.
static json_t *make_link(const exchange *x, const char *token) {
    const char *root = x->service->policy.public_url.text;
    return json_sprintf("%s%sw/%s%s%s", root, root[0] ? "/" : "", x->match.world,
                        token ? "#token=" : "", token ? token : "");
}

static json_t *sign_invitation(const exchange *x, const invitation *asked) {
    caller claims = {
        .role = asked->role == INVITED_TO_VIEW ? ROLE_VIEW : ROLE_PLAY,
        .expiry_utc =
            floor(fmin(ceil(system_time_utc()) + asked->ttl_seconds, x->visitor.caller.expiry_utc)),
    };
    snprintf(claims.world, sizeof claims.world, "%.*s", CALLER_WORLD_SIZE - 1, x->match.world);
    char *token = token_issue(&x->service->policy.secret, &claims);
    json_t *made =
        json_pack("{s:s, s:o, s:s, s:I}", "role", role_name(claims.role), "link",
                  make_link(x, token), "token", token, "expires", (json_int_t)claims.expiry_utc);
    free(token);
    return made;
}

static json_t *invite(const exchange *x, fault *f) {
    invitation asked = {0};
    if (!request_read_query(&x->request, &invitation_query, &asked, f))
        return NULL;
    if (may_sign(&x->visitor.caller))
        return sign_invitation(x, &asked);
    role open = open_role(x->service, x->match.world);
    if (open != ROLE_NONE)
        return json_pack("{s:s, s:o}", "role", role_name(open), "link", make_link(x, NULL));
    fail(f, STATUS_PERMISSION_DENIED,
         "this world needs a token, and only an admin without `ops` or `dye` can invite to it");
    return NULL;
}

void post_invitation(exchange *x) {
    fault f;
    json_t *made = invite(x, &f);
    if (made)
        exchange_send_json(x, (response){.status = 200}, made);
    else
        exchange_fail(x, &f);
}
