// What `serve` and `relay` share: their flags for the port and for a cluster, and the server's
// life.
#pragma once

#include "server/cli/subcommand.h"
#include "server/cluster/nats_cluster.h"
#include "server/net/server.h"

// The settings of a subcommand with `port_flag_group` start with these.
typedef struct port_settings {
    const char *listen;
    const char *data;
    const char *public_url;
    int anonymous;
    bool has_anonymous;
    text_list origins;
    double viewer_megabits;
    double total_megabits;
    double commands_per_second;
    text_list proxies;
    tls_files tls;
    int64_t connections;
    int64_t address_connections;
    int log_format;
    nats_options nats;
} port_settings;

extern const flag_group port_flag_group;

// A server's options, and what they point to.
typedef struct port {
    server_options options;
    web_url origins[FLAG_MAX_REPEATS];
    ip_range proxies[FLAG_MAX_REPEATS];
    const char *webhook_names[FLAG_MAX_REPEATS];
} port;

// Fills in all that the settings say, but for the cluster.
bool port_read(const port_settings *settings, port *p, fault *f);
// Gives the options, which have their webhooks, the cluster that `--nats` names.
bool port_join_cluster(const port_settings *settings, port *p, fault *f);

// Prints where the server is, and serves until a signal.
void port_serve(server *s);
// Logs the fault.
exit_status port_give_up(const port_settings *settings, const fault *f);
