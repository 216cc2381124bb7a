// `sluice token`: prints an access token, or a link with one.

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "protocol/text.h"
#include "server/cli/link.h"
#include "server/cli/secret.h"
#include "server/cli/subcommand.h"

typedef struct token_settings {
    int role; // Counted from ROLE_VIEW.
    const char *world;
    const char *name;
    int64_t ttl_seconds;
    bool link;
    const char *public_url;
    const char *listen;
    const char *data;
} token_settings;

static const char *const role_words[] = {"view", "play", "admin", NULL};

static const flag token_flags[] = {
    {"role", FLAG_CHOICE, offsetof(token_settings, role), .help = "what its holder may do",
     .choices = role_words, .is_required = true},
    {"world", FLAG_TEXT, offsetof(token_settings, world), .value_name = "WORLD",
     .help = "the only world that it reaches"},
    {"name", FLAG_TEXT, offsetof(token_settings, name), .value_name = "NAME",
     .help = "the player's name; without one, each holder is a guest"},
    {"ttl", FLAG_INTEGER, offsetof(token_settings, ttl_seconds), .value_name = "SECONDS",
     .help = "how long it lasts", .initial = "86400", .min = 1, .max = 1e9},
    {"link", FLAG_SWITCH, offsetof(token_settings, link),
     .help = "print a link that opens the viewer with the token"},
    {"public-url", FLAG_TEXT, offsetof(token_settings, public_url), .value_name = "URL",
     .help = "where the link leads"},
    {"listen", FLAG_TEXT, offsetof(token_settings, listen), .value_name = "HOST:PORT",
     .help = "where the link leads without --public-url", .initial = DEFAULT_LISTEN},
    DATA_FLAG(token_settings),
};

static bool read_claims(const token_settings *settings, caller *claims, fault *f) {
    const char *world = settings->world ? settings->world : "";
    if (world[0] && !text_is_name(world))
        return fail(f, STATUS_INVALID_ARGUMENT,
                    "--world takes 1 to 64 letters, digits, _ or -, not %s",
                    text_quote(world).text);

    const char *name = settings->name ? settings->name : "";
    size_t length = strlen(name);
    if (length >= CALLER_PLAYER_SIZE || text_valid_length(name, length) != length)
        return fail(f, STATUS_INVALID_ARGUMENT, "--name takes at most %d bytes of UTF-8",
                    CALLER_PLAYER_SIZE - 1);

    // The clock is rounded up, so that the token lasts at least as long as was asked.
    *claims = (caller){
        .role = (role)(ROLE_VIEW + settings->role),
        .expiry_utc = (double)(time(NULL) + 1 + settings->ttl_seconds),
    };
    snprintf(claims->world, sizeof claims->world, "%s", world);
    snprintf(claims->player, sizeof claims->player, "%s", name);
    return true;
}

static bool read_server_url(const token_settings *settings, web_url *url, fault *f) {
    if (settings->public_url)
        return web_url_parse(settings->public_url, "--public-url", url, f);
    authority listening;
    if (!authority_parse_listen(settings->listen, &listening, f))
        return false;
    *url = web_url_of_listener(&listening, false);
    return true;
}

static exit_status print_token(const invocation *given) {
    const token_settings *settings = given->settings;
    caller claims;
    web_url url;
    token_secret secret;
    fault f;
    if (!read_claims(settings, &claims, &f) || !read_server_url(settings, &url, &f) ||
        !secret_load(settings->data, &secret, &f))
        return report_fault(&f);

    if (settings->link) {
        link_print(&url, &secret, &claims);
    } else {
        char *token = token_issue(&secret, &claims);
        puts(token);
        free(token);
    }
    return EXIT_DONE;
}

const subcommand token_subcommand = {
    .name = "token",
    .summary = "Print an access token, or a link with one",
    .details = "It is signed with SLUICE_SECRET, else with the secret in the data folder, so give\n"
               "this command the same one as the server.",
    .flags = token_flags,
    .flag_count = COUNT_OF(token_flags),
    .settings_size = sizeof(token_settings),
    .run = print_token,
};
