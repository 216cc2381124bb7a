// Signatures for webhooks, as Standard Webhooks 1.0.0 has them.
#pragma once

#include "server/core/token.h"

enum {
    WEBHOOK_KEY_MIN_BYTES = 24,
    WEBHOOK_KEY_MAX_BYTES = 64,
};

typedef struct webhook_key {
    unsigned char bytes[WEBHOOK_KEY_MAX_BYTES];
    size_t length;
} webhook_key;

typedef struct webhook_text {
    char text[128];
} webhook_text;

// Each name has its own, and none gives away the server's secret.
webhook_key webhook_key_derive(const token_secret *secret, const char *name);
// These two take `whsec_` and then base64. The error starts with `source`.
bool webhook_key_parse(const char *text, const char *source, webhook_key *key, fault *f);
webhook_text webhook_key_print(const webhook_key *key);

// The values of the headers `webhook-id`, which depends on the body alone, and `webhook-signature`.
webhook_text webhook_id(const void *body, size_t size);
webhook_text webhook_sign(const webhook_key *key, const char *id, long long timestamp,
                          const void *body, size_t size);
