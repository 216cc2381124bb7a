// Where `serve` and `token` find the secret that signs tokens.
#pragma once

#include "server/core/token.h"
#include "server/net/webhook_key.h"

#define DATA_FLAG(settings_type)                                                                   \
    {                                                                                              \
        "data", FLAG_TEXT, offsetof(settings_type, data),                                          \
            .value_name = "DIR",                                                                   \
            .help = "the data folder, which holds the worlds and the secret "                      \
                    "(default: $XDG_STATE_HOME/sluice)"                                            \
    }

// Takes SLUICE_SECRET, else the file `secret` in the data folder, making both if they are missing.
// Processes that race to make it all get the same one. A NULL folder is the default.
bool secret_load(const char *data_folder, token_secret *secret, fault *f);

// A webhook's key: SLUICE_WEBHOOK_SECRET if that is set, else one derived from the secret.
bool secret_for_webhook(const token_secret *secret, const char *name, webhook_key *key, fault *f);
