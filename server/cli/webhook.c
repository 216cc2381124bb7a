// `sluice webhook`: prints the secret that a webhook's receiver checks signatures with.

#include "protocol/text.h"
#include "server/cli/secret.h"
#include "server/cli/subcommand.h"

typedef struct webhook_settings {
    const char *data;
} webhook_settings;

static const flag webhook_flags[] = {DATA_FLAG(webhook_settings)};

static bool check_name(const char *name, fault *f) {
    return text_is_name(name) ||
           fail(f, STATUS_INVALID_ARGUMENT, "a webhook's name is 1 to 64 letters, digits, _ or -");
}

static exit_status print_secret(const invocation *given) {
    const webhook_settings *settings = given->settings;
    const char *name = given->operands.items[0];
    token_secret secret;
    webhook_key key;
    fault f;
    if (!check_name(name, &f) || !secret_load(settings->data, &secret, &f) ||
        !secret_for_webhook(&secret, name, &key, &f))
        return report_fault(&f);
    puts(webhook_key_print(&key).text);
    return EXIT_DONE;
}

const subcommand webhook_subcommand = {
    .name = "webhook",
    .summary = "Print the secret that signs a webhook's requests",
    .details =
        "It is SLUICE_WEBHOOK_SECRET if that is set. Else each NAME has its own, derived from\n"
        "the server's secret, so give this command the same one as the server.",
    .operands = "NAME",
    .min_operands = 1,
    .max_operands = 1,
    .flags = webhook_flags,
    .flag_count = COUNT_OF(webhook_flags),
    .settings_size = sizeof(webhook_settings),
    .run = print_secret,
};
