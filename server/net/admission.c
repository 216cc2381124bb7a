#include "server/net/admission.h"

#include <libwebsockets.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "protocol/text.h"
#include "server/net/random_text.h"

enum {
    NEW_GUEST_LENGTH = 32,
    GUEST_ID_BYTES = 8,
    SHA1_BYTES = 20,
};

bool admission_lists_origin(const access_policy *policy, const char *origin) {
    if (policy->public_url.text[0] && strcasecmp(origin, policy->public_url.origin) == 0)
        return true;
    for (size_t i = 0; i < policy->origin_count; i++)
        if (strcasecmp(origin, policy->origins[i].origin) == 0)
            return true;
    return false;
}

// In DNS rebinding, another site's name comes to point at us, and its pages pass as our own. So a
// name counts only if the operator gave it. An address in numbers cannot be rebound.
static bool is_own_host(const access_policy *policy, const char *host) {
    if (host_is_loopback(host) || strcmp(host, policy->listen.host) == 0 ||
        strcmp(host, policy->public_url.authority.host) == 0)
        return true;
    for (size_t i = 0; i < policy->origin_count; i++)
        if (strcmp(host, policy->origins[i].authority.host) == 0)
            return true;
    if (policy->is_loopback)
        return false;
    char machine[HOST_SIZE] = "";
    gethostname(machine, sizeof machine - 1);
    return host_is_address(host) || strcasecmp(host, machine) == 0;
}

static bool is_own_origin(const access_policy *policy, const char *origin, const char *host) {
    web_url page;
    fault malformed;
    if (!web_url_parse(origin, "Origin", &page, &malformed))
        return false;
    if (host && strcasecmp(strstr(origin, "//") + 2, host) == 0)
        return true;
    return policy->is_loopback && host_is_loopback(page.authority.host) &&
           page.authority.port == policy->listen.port;
}

// A browser sends no Origin with a GET to what it takes for the page's own site, and then nothing
// tells it from another client. So Host is checked for all of them.
static bool check_browser(const access_policy *policy, const credentials *presented, fault *f) {
    const char *host = presented->host;
    authority named;
    if (host && !(authority_parse(host, strlen(host), &named) && is_own_host(policy, named.host)))
        return fail(f, STATUS_PERMISSION_DENIED,
                    "the Host %s is not this server's own: send a token, or give the server "
                    "that name with --public-url",
                    text_quote(host).text);

    const char *origin = presented->origin;
    if (origin && !admission_lists_origin(policy, origin) && !is_own_origin(policy, origin, host))
        return fail(f, STATUS_PERMISSION_DENIED,
                    "the Origin %s is not this server's own: send a token, or list it with "
                    "--origin",
                    text_quote(origin).text);
    return true;
}

// Another scheme, such as Basic, is meant for a proxy in front of us.
static const char *find_token(const credentials *presented) {
    const char *header = presented->authorization;
    size_t scheme_length = strlen("Bearer");
    if (!header || strcspn(header, " ") != scheme_length ||
        strncasecmp(header, "Bearer", scheme_length) != 0)
        return presented->query_token;
    return header + scheme_length + strspn(header + scheme_length, " ");
}

// Everyone sees the id, so it must not give away the secret that claims it.
static void derive_player(const char *secret, char player[CALLER_PLAYER_SIZE]) {
    unsigned char digest[SHA1_BYTES];
    lws_SHA1((const unsigned char *)secret, strlen(secret), digest);
    int length = snprintf(player, CALLER_PLAYER_SIZE, "guest-");
    for (int i = 0; i < GUEST_ID_BYTES; i++)
        length += snprintf(player + length, sizeof "ff", "%02x", digest[i]);
}

static bool name_guest(const credentials *presented, const char *token, visitor *admitted,
                       fault *f) {
    if (presented->guest) {
        if (!text_is_name(presented->guest) || strlen(presented->guest) < GUEST_MIN_LENGTH)
            return fail(f, STATUS_INVALID_ARGUMENT,
                        "guest: expected the secret that `hello` gave, or %d to %d letters, "
                        "digits, _ or -",
                        GUEST_MIN_LENGTH, GUEST_SIZE - 1);
        snprintf(admitted->guest, GUEST_SIZE, "%s", presented->guest);
    } else if (presented->is_session) {
        random_text(admitted->guest, NEW_GUEST_LENGTH + 1);
    }

    admitted->caller.is_guest = true;
    // Plain requests with one token are one player, so that a script can remove what it put.
    const char *secret = token ? token : "";
    derive_player(admitted->guest[0] ? admitted->guest : secret, admitted->caller.player);
    return true;
}

bool admission_identify(const access_policy *policy, const credentials *presented, double now_utc,
                        visitor *admitted, fault *f) {
    *admitted = (visitor){.caller.role = policy->anonymous};
    const char *token = find_token(presented);
    if (token ? !token_verify(&policy->secret, token, now_utc, &admitted->caller, f)
              : !check_browser(policy, presented, f))
        return false;
    if (presented->address)
        snprintf(admitted->caller.address, CALLER_ADDRESS_SIZE, "%s", presented->address);
    return admitted->caller.player[0] || name_guest(presented, token, admitted, f);
}
