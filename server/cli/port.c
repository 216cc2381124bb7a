#include "server/cli/port.h"

#include <time.h>
#include <unistd.h>

#include "server/cli/data_folder.h"
#include "server/cli/link.h"
#include "server/cli/secret.h"

enum {
    LINK_SECONDS = 24 * 60 * 60
};

static const char *const anonymous_words[] = {
    [ROLE_NONE] = "none", [ROLE_VIEW] = "view", [ROLE_PLAY] = "play", NULL};

static const char *const log_words[] = {[LOG_TEXT] = "text", [LOG_JSON] = "json", NULL};

static const flag port_flags[] = {
    {"listen", FLAG_TEXT, offsetof(port_settings, listen), .value_name = "HOST:PORT",
     .help = "where to listen; port 0 picks a free one", .initial = DEFAULT_LISTEN},
    DATA_FLAG(port_settings),
    {"public-url", FLAG_TEXT, offsetof(port_settings, public_url), .value_name = "URL",
     .help = "where others reach the server, for its links and as its own Host and Origin"},
    {"anonymous", FLAG_CHOICE, offsetof(port_settings, anonymous),
     .help = "the role of a caller without a token (default: none, but play in the gallery on a "
             "loopback address)",
     .choices = anonymous_words, .given = offsetof(port_settings, has_anonymous)},
    {"origin", FLAG_TEXTS, offsetof(port_settings, origins), .value_name = "URL",
     .help = "another site whose pages may use the server"},
    {"max-viewer-bitrate", FLAG_NUMBER, offsetof(port_settings, viewer_megabits),
     .value_name = "MBIT/S",
     .help = "the most that one viewer's frames, or one download, may take (default: only the caps "
             "of compact frames)",
     .min = 0.1, .max = 1e6},
    {"max-egress", FLAG_NUMBER, offsetof(port_settings, total_megabits), .value_name = "MBIT/S",
     .help = "the most that the server sends in all, shared equally (default: no limit)",
     .min = 0.1, .max = 1e6},
    {"tls-cert", FLAG_TEXT, offsetof(port_settings, tls.certificate), .value_name = "FILE",
     .help = "serve HTTPS with this PEM certificate chain; SIGHUP reads it again"},
    {"tls-key", FLAG_TEXT, offsetof(port_settings, tls.key), .value_name = "FILE",
     .help = "that certificate's key"},
    {"trusted-proxy", FLAG_TEXTS, offsetof(port_settings, proxies), .value_name = "CIDR",
     .help = "a proxy whose X-Forwarded-For says where its clients are"},
    {"max-connections", FLAG_INTEGER, offsetof(port_settings, connections), .value_name = "N",
     .help = "the most in all (default: 16384)", .min = 1, .max = 1e6},
    {"max-connections-per-address", FLAG_INTEGER, offsetof(port_settings, address_connections),
     .value_name = "N",
     .help = "the most from one address (default: 256, but any number from this machine)", .min = 1,
     .max = 1e6},
    {"max-commands", FLAG_NUMBER, offsetof(port_settings, commands_per_second), .value_name = "N",
     .help = "the most a second from one player or viewer (default: 2400)", .min = 1, .max = 1e9},
    {"log-format", FLAG_CHOICE, offsetof(port_settings, log_format),
     .help = "how the log is written to stderr", .initial = "text", .choices = log_words},
    {"nats", FLAG_TEXT, offsetof(port_settings, nats.urls), .value_name = "URL",
     .help = "join the cluster on this NATS server, or on these, with commas between"},
    {"nats-creds", FLAG_TEXT, offsetof(port_settings, nats.credentials), .value_name = "FILE",
     .help = "a NATS credentials file"},
    {"nats-ca", FLAG_TEXT, offsetof(port_settings, nats.authority), .value_name = "FILE",
     .help = "use TLS to NATS, and trust the authorities in this PEM file"},
    {"nats-cert", FLAG_TEXT, offsetof(port_settings, nats.certificate), .value_name = "FILE",
     .help = "a client certificate for NATS"},
    {"nats-key", FLAG_TEXT, offsetof(port_settings, nats.key), .value_name = "FILE",
     .help = "that certificate's key"},
};

const flag_group port_flag_group = {port_flags, COUNT_OF(port_flags), NULL};

static bool read_policy(const port_settings *settings, port *p, access_policy *policy, fault *f) {
    *policy = (access_policy){
        .anonymous = (role)settings->anonymous,
        .refuses_demo = settings->has_anonymous,
        .origins = p->origins,
        .origin_count = settings->origins.count,
        .tls = settings->tls,
        .proxies = {p->proxies, settings->proxies.count},
        .max_connections = (size_t)settings->connections,
        .max_address_connections = (size_t)settings->address_connections,
    };
    for (size_t i = 0; i < settings->proxies.count; i++)
        if (!ip_range_parse(settings->proxies.items[i], "--trusted-proxy", &p->proxies[i], f))
            return false;
    for (size_t i = 0; i < settings->origins.count; i++)
        if (!web_url_parse(settings->origins.items[i], "--origin", &p->origins[i], f))
            return false;
    if (settings->public_url &&
        !web_url_parse(settings->public_url, "--public-url", &policy->public_url, f))
        return false;
    return tls_check(&policy->tls, f) &&
           authority_parse_listen(settings->listen, &policy->listen, f) &&
           secret_load(settings->data, &policy->secret, f);
}

bool port_read(const port_settings *settings, port *p, fault *f) {
    const nats_options *nats = &settings->nats;
    if (!nats->urls && (nats->credentials || nats->authority || nats->certificate || nats->key))
        return fail(f, STATUS_INVALID_ARGUMENT, "the flags for NATS need --nats URL");
    p->options = (server_options){
        .log_format = (log_format)settings->log_format,
        .limits.commands_per_second = settings->commands_per_second,
        .limits.viewer_bits_per_second = 1e6 * settings->viewer_megabits,
        .limits.total_bits_per_second = 1e6 * settings->total_megabits,
    };
    return read_policy(settings, p, &p->options.policy, f);
}

bool port_join_cluster(const port_settings *settings, port *p, fault *f) {
    for (size_t i = 0; i < p->options.webhook_count; i++)
        p->webhook_names[i] = p->options.webhooks[i].name;
    nats_options nats = settings->nats;
    nats.webhooks = p->webhook_names;
    nats.webhook_count = p->options.webhook_count;
    p->options.cluster = nats_cluster_open(&nats, f);
    return p->options.cluster != NULL;
}

static void announce(const access_policy *policy) {
    web_url local = web_url_of_listener(&policy->listen, policy->tls.certificate);
    printf("Serving at %s/\n", local.text);

    // Output that is not a terminal ends up in a log, where no token belongs.
    if (isatty(STDOUT_FILENO)) {
        const web_url *url = policy->public_url.text[0] ? &policy->public_url : &local;
        double expiry_utc = (double)time(NULL) + LINK_SECONDS;
        printf("\nAdmin link, good for a day:\n");
        link_print(url, &policy->secret, &(caller){.role = ROLE_ADMIN, .expiry_utc = expiry_utc});
        printf("\nInvitation to play, good for a day:\n");
        link_print(url, &policy->secret, &(caller){.role = ROLE_PLAY, .expiry_utc = expiry_utc});
    }
    fflush(stdout);
}

void port_serve(server *s) {
    announce(server_policy(s));
    server_run(s);
    hub_log(server_hub(s), LOG_INFO, "stopping");
}

exit_status port_give_up(const port_settings *settings, const fault *f) {
    log_write((log_format)settings->log_format, LOG_ERROR, f->message);
    return exit_status_of(f);
}
