#include "server/core/token.h"

#include <jwt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"

bool token_secret_set(token_secret *secret, const void *bytes, size_t length, const char *source,
                      fault *f) {
    if (length < SECRET_MIN_BYTES || length > SECRET_MAX_BYTES)
        return fail(f, STATUS_INVALID_ARGUMENT, "%s must hold a secret of %d to %d bytes", source,
                    SECRET_MIN_BYTES, SECRET_MAX_BYTES);
    memcpy(secret->bytes, bytes, length);
    secret->length = length;
    return true;
}

char *token_issue(const token_secret *secret, const caller *claims) {
    jwt_t *jwt = NULL;
    CHECK(jwt_new(&jwt) == 0);
    CHECK(jwt_set_alg(jwt, JWT_ALG_HS256, secret->bytes, (int)secret->length) == 0);
    CHECK(jwt_add_grant(jwt, "role", role_name(claims->role)) == 0);
    CHECK(jwt_add_grant_int(jwt, "exp", (long)ceil(claims->expiry_utc)) == 0);
    if (claims->world[0])
        CHECK(jwt_add_grant(jwt, "world", claims->world) == 0);
    if (claims->player[0])
        CHECK(jwt_add_grant(jwt, "sub", claims->player) == 0);
    char *token = jwt_encode_str(jwt);
    CHECK(token);
    jwt_free(jwt);
    return token;
}

// libjwt checks a signature by whichever algorithm the token names, and skips the check altogether
// when the key is empty. It looks at no claim.
static json_t *read_signed_claims(const token_secret *secret, const char *token) {
    CHECK(secret->length >= SECRET_MIN_BYTES);
    jwt_t *jwt = NULL;
    if (jwt_decode(&jwt, token, secret->bytes, (int)secret->length) != 0)
        return NULL;
    char *text = jwt_get_alg(jwt) == JWT_ALG_HS256 ? jwt_get_grants_json(jwt, NULL) : NULL;
    json_t *claims = text ? json_loads(text, 0, NULL) : NULL;
    free(text);
    jwt_free(jwt);
    return claims;
}

static bool bad_claim(fault *f, const char *name, const char *expected) {
    return fail(f, STATUS_UNAUTHENTICATED, "the token's `%s` must be %s", name, expected);
}

static bool read_times(const json_t *claims, double now_utc, caller *who, fault *f) {
    const json_t *expiry = tree_get(claims, "exp");
    if (!json_is_number(expiry))
        return bad_claim(f, "exp", "a time in seconds since 1970");
    who->expiry_utc = json_number_value(expiry);
    if (who->expiry_utc <= now_utc)
        return fail(f, STATUS_UNAUTHENTICATED, "the token has expired");

    const json_t *start = tree_get(claims, "nbf");
    if (start && (!json_is_number(start) || json_number_value(start) > now_utc))
        return bad_claim(f, "nbf", "a time that has come");
    return true;
}

static bool read_identity(const json_t *claims, caller *who, fault *f) {
    const char *role_text = json_string_value(tree_get(claims, "role"));
    if (!role_text || !role_find(role_text, &who->role) || who->role == ROLE_NONE)
        return bad_claim(f, "role", "view, play or admin");

    const json_t *player = tree_get(claims, "sub");
    if (player) {
        size_t length = json_string_length(player);
        if (length == 0 || length >= sizeof who->player)
            return bad_claim(f, "sub", "text of 1 to 128 bytes");
        memcpy(who->player, json_string_value(player), length);
    }

    const json_t *world = tree_get(claims, "world");
    if (world) {
        if (!json_is_string(world) || !text_is_name(json_string_value(world)))
            return bad_claim(f, "world", "the name of a world");
        snprintf(who->world, sizeof who->world, "%s", json_string_value(world));
    }
    return true;
}

static bool read_ops(const json_t *ops, caller *who, fault *f) {
    who->has_ops = ops != NULL;
    if (ops && !json_is_array(ops))
        return bad_claim(f, "ops", "a list of ops");
    for (size_t i = 0; i < json_array_size(ops); i++) {
        const char *name = json_string_value(json_array_get(ops, i));
        if (!name)
            return bad_claim(f, "ops", "a list of ops");
        // An op that only a newer server has grants nothing, so one issuer can serve both.
        command_op op;
        fault unknown;
        if (command_find_op(name, NULL, &op, &unknown))
            who->ops |= UINT64_C(1) << op;
    }
    return true;
}

static bool read_dye(const json_t *dye, caller *who, fault *f) {
    who->has_dye = dye != NULL;
    if (!dye)
        return true;
    if (!schema_check(&dye_value, dye, NULL, f))
        return bad_claim(f, "dye", "a colour, [r, g, b]");
    for (size_t i = 0; i < COUNT_OF(who->dye); i++)
        who->dye[i] = json_number_value(json_array_get(dye, i));
    return true;
}

bool token_verify(const token_secret *secret, const char *token, double now_utc, caller *who,
                  fault *f) {
    if (strlen(token) > TOKEN_MAX_BYTES)
        return fail(f, STATUS_UNAUTHENTICATED, "the token is longer than %d bytes",
                    TOKEN_MAX_BYTES);
    json_t *claims = read_signed_claims(secret, token);
    if (!claims)
        return fail(f, STATUS_UNAUTHENTICATED,
                    "the token is not a JWT that was signed by HS256 with this server's secret");

    caller read = {.has_token = true};
    bool is_valid = read_times(claims, now_utc, &read, f) && read_identity(claims, &read, f) &&
                    read_ops(tree_get(claims, "ops"), &read, f) &&
                    read_dye(tree_get(claims, "dye"), &read, f);
    json_decref(claims);
    if (is_valid)
        *who = read;
    return is_valid;
}
