// `sluice relay`: serves a cluster's worlds to clients, and simulates nothing.

#include "server/cli/port.h"

static exit_status relay(const invocation *given) {
    const port_settings *settings = given->settings;
    port p;
    fault f;
    if (!settings->nats.urls) {
        fail(&f, STATUS_INVALID_ARGUMENT, "relay needs --nats URL");
        return report_fault(&f);
    }
    if (!port_read(settings, &p, &f) || !port_join_cluster(settings, &p, &f))
        return port_give_up(settings, &f);
    server *s = server_create(&p.options, &f);
    bool is_ready = s != NULL;
    if (is_ready)
        port_serve(s);
    server_destroy(s);
    nats_cluster_close(p.options.cluster);
    return is_ready ? EXIT_DONE : port_give_up(settings, &f);
}

const subcommand relay_subcommand = {
    .name = "relay",
    .summary = "Serve the worlds of a cluster, simulating nothing",
    .details = "It offers what `serve` does, for every world of the nodes on the NATS server that\n"
               "`--nats` names. SIGINT or SIGTERM stops it.",
    .shared_flags = &port_flag_group,
    .settings_size = sizeof(port_settings),
    .run = relay,
};
