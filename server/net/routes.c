#include "server/net/routes.h"

#include <stdio.h>
#include <string.h>

#include "protocol/document.h"
#include "protocol/text.h"
#include "server/core/quota.h"
#include "server/export/export.h"
#include "server/export/prometheus.h"
#include "server/net/exchange.h"
#include "server/net/file_routes.h"
#include "server/net/lobby_routes.h"
#include "server/net/metrics_route.h"
#include "server/net/public_routes.h"
#include "server/net/replay_routes.h"
#include "server/net/session.h"
#include "server/net/session_routes.h"
#include "server/net/system_time.h"
#include "server/net/thumbnail_route.h"
#include "server/net/world_routes.h"

static bool is_op(const char *name) {
    command_op op;
    fault unknown;
    return command_find_op(name, NULL, &op, &unknown);
}

static bool is_nothing(const char *name) {
    (void)name;
    return false;
}

// The first match counts.
const route route_table[] = {
    {"GET", "/", ACCESS_PUBLIC, .handle = get_lobby},
    {"GET", "/w/{world}", ACCESS_PUBLIC, .handle = get_room},
    {"GET", "/w/{world}/dashboard", ACCESS_PUBLIC, .handle = get_dashboard},
    {"GET", "/healthz", ACCESS_PUBLIC, get_health, "getHealth",
     .summary = "Says that the server is up, and that its store and its device are sound"},
    {"GET", "/metrics", ACCESS_CALLER, get_metrics, "getMetrics",
     .summary = "Figures for Prometheus", .content_type = MEDIA_PROMETHEUS},
    {"GET", "/{file}", ACCESS_PUBLIC, get_asset, .knows = is_asset},
    {"GET", "/v1/openapi.json", ACCESS_PUBLIC, get_openapi, "getOpenApi",
     .summary = "This document"},
    {"GET", "/v1/scene.schema.json", ACCESS_PUBLIC, get_scene_schema, "getSceneSchema",
     .summary = "The JSON Schema of a scene"},
    {"GET", "/v1/gallery", ACCESS_PUBLIC, get_gallery, "getGallery",
     .summary = "The built-in scenes"},
    {"GET", "/v1/caller", ACCESS_CALLER, get_caller, "getCaller",
     .summary = "The caller's role, and whether it may create worlds"},
    {"GET", "/v1/worlds", ACCESS_CALLER, list_worlds, "listWorlds",
     .summary = "The worlds that the caller may view"},
    {"GET", "/v1/nodes", ACCESS_MANAGER, list_nodes, "listNodes",
     .summary = "A cluster's nodes, with their room and their worlds"},
    {"GET", "/v1/events", ACCESS_CALLER, get_all_events, "getAllEvents",
     .summary = "The events of every world that the caller may view, as a page or as a stream",
     .query = &all_events_query},
    {"GET", "/v1/worlds/{world}", ACCESS_WORLD, get_world, "getWorld",
     .summary = "The world's summary, with `scene`, `paused`, `backend` and `hash`",
     .site = SITE_NODE},
    {"PUT", "/v1/worlds/{world}", ACCESS_MANAGER, put_world, "createWorld",
     .summary = "Creates a world from a scene", .query = &put_world_query, .body = BODY_SCENE,
     .max_body_bytes = DOCUMENT_MAX_BYTES, .site = SITE_NODE},
    {"DELETE", "/v1/worlds/{world}", ACCESS_MANAGER, delete_world, "deleteWorld",
     .summary = "Deletes a world", .site = SITE_NODE},
    {"GET", "/v1/worlds/{world}/status", ACCESS_WORLD, get_status, "getStatus",
     .summary = "The world's listing, with its players, its saves and how far it can be rewound"},
    {"GET", "/v1/worlds/{world}/thumbnail.png", ACCESS_WORLD, get_thumbnail, "getThumbnail",
     .summary = "A small picture of the world, which does not wake it", .content_type = MEDIA_PNG,
     .site = SITE_NODE},
    {"POST", "/v1/worlds/{world}/invitations", ACCESS_WORLD, post_invitation, "invite",
     .summary = "A link that lets others into the world", .query = &invitation_query},
    {"GET", "/v1/worlds/{world}/fields/{field}.npy", ACCESS_WORLD, get_field, "getField",
     .summary = "A field as a NumPy array of float32", .content_type = MEDIA_NPY,
     .query = &field_query, .site = SITE_NODE},
    {"GET", "/v1/worlds/{world}/fields/{field}.png", ACCESS_WORLD, get_field, "getFieldPng",
     .summary = "A picture of a field, with a pixel for each cell or a disc for each particle",
     .content_type = MEDIA_PNG, .query = &field_query, .site = SITE_NODE},
    {"GET", "/v1/worlds/{world}/fields/{field}.vti", ACCESS_WORLD, get_field, "getFieldVti",
     .summary = "A grid's field as VTK image data", .content_type = MEDIA_VTK, .site = SITE_NODE},
    {"GET", "/v1/worlds/{world}/fields/{field}.vtp", ACCESS_WORLD, get_field, "getFieldVtp",
     .summary = "Particles with a field, as VTK points", .content_type = MEDIA_VTK,
     .query = &field_query, .site = SITE_NODE},
    {"GET", "/v1/worlds/{world}/fields/{field}.csv", ACCESS_WORLD, get_field, "getFieldCsv",
     .summary = "A field as a table, with a row for each cell or particle",
     .content_type = MEDIA_CSV, .query = &field_query, .site = SITE_NODE},
    {"GET", "/v1/worlds/{world}/fields/{file}", ACCESS_WORLD, .handle = refuse_field_format,
     .knows = is_nothing},
    {"GET", "/v1/worlds/{world}/probes", ACCESS_WORLD, get_probes, "getProbes",
     .summary = "The probes' readings at recent ticks", .other_content_type = MEDIA_CSV,
     .query = &probes_query, .site = SITE_NODE},
    {"GET", "/v1/worlds/{world}/checkpoint", ACCESS_WORLD, get_checkpoint, "getCheckpoint",
     .summary = "For an admin: the base checkpoint, for `sluice run --from`",
     .content_type = MEDIA_CHECKPOINT, .site = SITE_NODE},
    {"GET", "/v1/worlds/{world}/journal", ACCESS_WORLD, get_journal, "getJournal",
     .summary = "For an admin: the commands since that, for `sluice run --commands`",
     .content_type = MEDIA_JSON_LINES, .site = SITE_NODE},
    {"GET", "/v1/worlds/{world}/events", ACCESS_WORLD, get_events, "getEvents",
     .summary = "The triggers' events, as Server-Sent Events if `text/event-stream` is accepted",
     .query = &events_query, .site = SITE_EITHER},
    {"GET", "/v1/worlds/{world}/ws", ACCESS_WORLD, open_websocket, "openWebSocket",
     .summary = "The WebSocket. The arguments of `subscribe` also work in the query",
     .query = &websocket_query, .is_websocket = true},
    {"POST", "/v1/worlds/{world}/commands", ACCESS_WORLD, post_commands, "sendCommands",
     .summary = "Applies a list of commands in one tick, all or none", .body = BODY_COMMANDS,
     .max_body_bytes = COMMAND_MAX_BYTES, .site = SITE_NODE},
    {"POST", "/v1/worlds/{world}/{op}", ACCESS_WORLD, post_op, .body = BODY_ARGUMENTS,
     .max_body_bytes = COMMAND_MAX_BYTES, .knows = is_op, .site = SITE_NODE},
};

const size_t route_count = COUNT_OF(route_table);

static const route options_route = {"OPTIONS", "", ACCESS_PUBLIC, .handle = answer_options};

// Finding

static bool matches(const char *pattern, const char *path, route_match *match) {
    match->world[0] = '\0';
    match->name[0] = '\0';
    while (*pattern) {
        if (*pattern != '{') {
            if (*pattern++ != *path++)
                return false;
            continue;
        }
        bool is_world = strncmp(pattern, "{world}", strlen("{world}")) == 0;
        pattern = strchr(pattern, '}') + 1;
        size_t segment_length = strcspn(path, "/");
        size_t suffix_length = strcspn(pattern, "/");
        if (segment_length <= suffix_length)
            return false;
        // A name that is cut short here is too long to be valid either way.
        int length = (int)(segment_length - suffix_length);
        snprintf(is_world ? match->world : match->name, ROUTE_NAME_SIZE, "%.*s", length, path);
        path += length;
    }
    return *path == '\0';
}

static void list_allowed_methods(const char *path, route_match *match) {
    match->allowed[0] = '\0';
    for (size_t i = 0; i < route_count; i++) {
        const route *each = &route_table[i];
        if (!matches(each->pattern, path, match) || (each->knows && !each->knows(match->name)))
            continue;
        size_t used = strlen(match->allowed);
        snprintf(match->allowed + used, sizeof match->allowed - used, "%s%s%s", used ? ", " : "",
                 each->method, strcmp(each->method, "GET") == 0 ? ", HEAD" : "");
    }
}

bool route_find(const char *method, const char *path, route_match *match, fault *f) {
    const char *wanted = strcmp(method, "HEAD") == 0 ? "GET" : method;
    for (size_t i = 0; i < route_count; i++) {
        match->route = &route_table[i];
        if (strcmp(match->route->method, wanted) == 0 &&
            matches(match->route->pattern, path, match))
            return true;
    }

    list_allowed_methods(path, match);
    match->route = &options_route;
    if (strcmp(method, options_route.method) == 0)
        return true;
    if (match->allowed[0])
        return fail(f, STATUS_METHOD_NOT_ALLOWED, "%s takes %s, not %s", text_quote(path).text,
                    match->allowed, method);
    return route_fail_not_found(path, f);
}

bool route_fail_not_found(const char *path, fault *f) {
    return fail(f, STATUS_NOT_FOUND, "there is nothing at %s; /v1/openapi.json lists the routes",
                text_quote(path).text);
}

// Admitting

static bool admit_to_world(const service *s, const char *world, caller *who, fault *f) {
    if (who->role == ROLE_NONE && service_has_demo(s)) {
        // Someone who is trying the demo and mistypes its name should not be sent for a token.
        if (!hub_check_world(s->hub, NULL, world, f))
            return false;
        who->is_demo_visit = service_is_demo(s, world);
        if (who->is_demo_visit)
            who->role = ROLE_PLAY;
    }
    return hub_check_world(s->hub, who, world, f);
}

static bool check_access(const service *s, const route_match *match, caller *who, fault *f) {
    switch (match->route->access) {
    case ACCESS_CALLER:
        return caller_check_role(who, who->world, ROLE_VIEW, f) || service_has_demo(s);
    case ACCESS_WORLD:
        return admit_to_world(s, match->world, who, f);
    default:
        return caller_check_manager(who, f);
    }
}

// Commands are counted by core, and so are those of a WebSocket.
static bool charge(const exchange *x, fault *f) {
    hub *h = x->service->hub;
    const caller *who = &x->visitor.caller;
    const route *chosen = x->match.route;
    if (!quota_check_time(h, who, f))
        return false;
    if (chosen->body != BODY_NONE || chosen->is_websocket)
        return true;
    if (!quota_check(h, who, f))
        return false;
    quota_spend(h, who, QUOTA_DOWNLOAD_COST);
    return true;
}

bool route_admit(exchange *x, fault *f) {
    const route *chosen = x->match.route;
    if (chosen->access == ACCESS_PUBLIC)
        return true;

    const http_request *request = &x->request;
    remote_name address = remote_name_of(&x->client);
    credentials presented = {
        .authorization = request->authorization,
        .query_token = request->token,
        .guest = request->guest,
        .origin = request->origin,
        .host = request->host,
        .address = remote_is_loopback(&x->client) ? NULL : address.text,
        .is_session = chosen->is_websocket,
    };
    if (!admission_identify(&x->service->policy, &presented, system_time_utc(), &x->visitor, f) ||
        !check_access(x->service, &x->match, &x->visitor.caller, f) || !charge(x, f))
        return false;
    // A route with a query of its own reads it.
    return chosen->query || request_check_no_query(request, f);
}
