#include "server/cluster/connection.h"

#include <errno.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/cluster/monitor.h"

enum {
    MAX_SERVERS = 32,
    CONNECT_TIMEOUT_MS = 1000,
    RECONNECT_WAIT_MS = 50,
    UNANSWERED_PINGS = 3,
    WRITE_DEADLINE_MS = 2000,
    PIECE_SIZE = 256 << 10,
    HEADER_ROOM = 256,
};

static const double patience_seconds = 5;

// libnats takes nearly anything for a URL, and quotes it whole when it does not.
static bool is_url(const char *text) {
    regex_t pattern;
    CHECK(regcomp(&pattern,
                  "^((nats|tls)://)?([^/ ]+@)?([[:alnum:]._-]+|\\[[[:xdigit:]:.]+\\])"
                  "(:([0-9]{1,5}))?/?$",
                  REG_EXTENDED) == 0);
    regmatch_t parts[7];
    bool is_match = regexec(&pattern, text, COUNT_OF(parts), parts, 0) == 0;
    regfree(&pattern);
    regoff_t port = is_match ? parts[6].rm_so : -1;
    return is_match && (port < 0 || strtol(text + port, NULL, 10) <= UINT16_MAX);
}

static bool set_servers(natsOptions *settings, const char *urls, fault *f) {
    byte_buffer copy = {0};
    byte_buffer_print(&copy, "%s", urls);
    const char *servers[MAX_SERVERS];
    int count = 0;
    bool is_sound = true;
    char *rest;
    for (char *url = strtok_r(copy.data, ", ", &rest); url && is_sound;
         url = strtok_r(NULL, ", ", &rest)) {
        is_sound = count < MAX_SERVERS && is_url(url);
        if (is_sound)
            servers[count++] = url;
    }
    is_sound = is_sound && count > 0 && natsOptions_SetServers(settings, servers, count) == NATS_OK;
    byte_buffer_clear(&copy);
    return is_sound ||
           fail(f, STATUS_INVALID_ARGUMENT,
                "--nats takes up to %d URLs such as nats://HOST:4222, with commas between them",
                MAX_SERVERS);
}

// Without the place in libnats' source that it starts with.
static const char *explain(natsStatus result) {
    natsStatus last;
    const char *text = nats_GetLastError(&last);
    const char *end_of_place = text && last == result ? strstr(text, "): ") : NULL;
    return end_of_place ? end_of_place + 3 : natsStatus_GetText(result);
}

static bool check_file(const char *flag, const char *path, fault *f) {
    return !path || access(path, R_OK) == 0 ||
           fail(f, STATUS_INVALID_ARGUMENT, "cannot read %s %s: %s", flag, path, strerror(errno));
}

// libnats reads it only when a server asks.
static bool check_credentials(const char *path, fault *f) {
    char text[16384] = "";
    FILE *file = path ? fopen(path, "re") : NULL;
    if (file) {
        text[fread(text, 1, sizeof text - 1, file)] = '\0';
        fclose(file);
    }
    bool is_sound = !path || (strstr(text, "USER JWT") && strstr(text, "NKEY SEED"));
    explicit_bzero(text, sizeof text);
    return is_sound ||
           fail(f, STATUS_INVALID_ARGUMENT, "--nats-creds %s lacks a user's JWT or its seed", path);
}

static bool check_loaded(const char *flags, natsStatus result, fault *f) {
    return result == NATS_OK ||
           fail(f, STATUS_INVALID_ARGUMENT, "cannot use %s: %s", flags, explain(result));
}

static bool set_security(natsOptions *settings, const nats_options *o, fault *f) {
    if (!o->certificate != !o->key)
        return fail(f, STATUS_INVALID_ARGUMENT, "--nats-cert and --nats-key go together");
    if (!check_file("--nats-creds", o->credentials, f) || !check_credentials(o->credentials, f) ||
        !check_file("--nats-ca", o->authority, f) ||
        !check_file("--nats-cert", o->certificate, f) || !check_file("--nats-key", o->key, f))
        return false;
    // By itself, libnats would speak to a tls:// server in the clear if that offered no TLS.
    if (o->authority || o->certificate || strstr(o->urls, "tls://"))
        natsOptions_SetSecure(settings, true);
    if (o->credentials)
        natsOptions_SetUserCredentialsFromFiles(settings, o->credentials, NULL);
    if (o->authority &&
        !check_loaded("--nats-ca", natsOptions_LoadCATrustedCertificates(settings, o->authority),
                      f))
        return false;
    return !o->certificate ||
           check_loaded("--nats-cert and --nats-key",
                        natsOptions_LoadCertificatesChain(settings, o->certificate, o->key), f);
}

// libnats would print it. It stays as the connection's last error.
static void ignore_error(natsConnection *c, natsSubscription *s, natsStatus error, void *context) {
    (void)c;
    (void)s;
    (void)error;
    (void)context;
}

static void set_behaviour(natsOptions *settings, int silence_ms) {
    natsOptions_SetName(settings, "sluice");
    natsOptions_SetTimeout(settings, CONNECT_TIMEOUT_MS);
    natsOptions_SetMaxReconnect(settings, -1);
    natsOptions_SetReconnectWait(settings, RECONNECT_WAIT_MS);
    natsOptions_SetReconnectJitter(settings, RECONNECT_WAIT_MS, RECONNECT_WAIT_MS);
    natsOptions_SetReconnectBufSize(settings, 1); // Zero would stand for 8 MiB.
    natsOptions_SetPingInterval(settings, silence_ms / (UNANSWERED_PINGS + 1));
    natsOptions_SetMaxPingsOut(settings, UNANSWERED_PINGS);
    natsOptions_SetWriteDeadline(settings, WRITE_DEADLINE_MS);
    natsOptions_SetSendAsap(settings, true);
    natsOptions_UseGlobalMessageDelivery(settings, true);
    natsOptions_SetErrorHandler(settings, ignore_error, NULL);
}

static bool is_unreachable(natsStatus result) {
    return result == NATS_NO_SERVER || result == NATS_TIMEOUT || result == NATS_IO_ERROR ||
           result == NATS_SYS_ERROR || result == NATS_CONNECTION_CLOSED;
}

static natsConnection *connect_patiently(natsOptions *settings, const char *urls, fault *f) {
    double deadline = monitor_now() + patience_seconds;
    natsConnection *made = NULL;
    natsStatus result;
    while (is_unreachable(result = natsConnection_Connect(&made, settings)) &&
           monitor_now() < deadline)
        nats_Sleep(2 * RECONNECT_WAIT_MS);
    if (result == NATS_OK)
        return made;
    // In TLS 1.3 a server refuses a client's certificate after the handshake, and libnats sees only
    // that it has hung up.
    const char *cause = explain(result);
    if (strstr(cause, "got ''"))
        cause = "it hung up, as it does without a certificate in --nats-cert that it accepts";
    const char *end_of_secrets = strrchr(urls, '@');
    fail(f, result == NATS_CONNECTION_AUTH_FAILED ? STATUS_UNAUTHENTICATED : STATUS_UNAVAILABLE,
         "cannot %s NATS at %s: %s", is_unreachable(result) ? "reach" : "connect to",
         end_of_secrets ? end_of_secrets + 1 : urls, cause);
    return NULL;
}

natsConnection *connection_open(const nats_options *options, int silence_ms, fault *f) {
    natsOptions *settings;
    CHECK(natsOptions_Create(&settings) == NATS_OK);
    set_behaviour(settings, silence_ms);
    natsConnection *made = NULL;
    if (set_servers(settings, options->urls, f) && set_security(settings, options, f))
        made = connect_patiently(settings, options->urls, f);
    natsOptions_Destroy(settings);
    return made;
}

bool connection_is_up(natsConnection *c) {
    return natsConnection_Status(c) == NATS_CONN_STATUS_CONNECTED;
}

bool connection_is_to_several(natsConnection *c) {
    char **servers = NULL;
    int count = 0;
    natsConnection_GetServers(c, &servers, &count);
    for (int i = 0; i < count; i++)
        free(servers[i]);
    free((void *)servers);
    return count > 1;
}

size_t connection_piece_size(natsConnection *c) {
    int64_t room = natsConnection_GetMaxPayload(c) - HEADER_ROOM;
    return room > 0 && room < PIECE_SIZE ? (size_t)room : PIECE_SIZE;
}
