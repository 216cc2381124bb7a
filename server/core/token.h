// Access tokens: HS256 JSON Web Tokens, which anyone who holds the secret can issue.
#pragma once

#include "server/core/access.h"

enum {
    SECRET_MIN_BYTES = 32,
    SECRET_MAX_BYTES = 1024,
    TOKEN_MAX_BYTES = 4096,
};

typedef struct token_secret {
    unsigned char bytes[SECRET_MAX_BYTES];
    size_t length;
} token_secret;

// Fails on a secret that is too short or too long. The error calls it `source`.
bool token_secret_set(token_secret *secret, const void *bytes, size_t length, const char *source,
                      fault *f);

// Signs the role, the expiry, and the world and the player if they are not empty. The caller frees
// the token.
char *token_issue(const token_secret *secret, const caller *claims);

// Checks the signature, the algorithm, the claims and the time. `player` stays empty without a
// `sub`. A failure is STATUS_UNAUTHENTICATED, and never quotes the token.
bool token_verify(const token_secret *secret, const char *token, double now_utc, caller *who,
                  fault *f);
