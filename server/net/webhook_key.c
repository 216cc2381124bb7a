#include "server/net/webhook_key.h"

#include <openssl/hmac.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <string.h>

#include "protocol/byte_buffer.h"

#define KEY_PREFIX "whsec_"

enum {
    ID_BYTES = 16,
    MAX_KEY_DIGITS = (WEBHOOK_KEY_MAX_BYTES + 2) / 3 * 4,
};

// Takes the content.
static webhook_key authenticate(const void *key, size_t key_length, byte_buffer *content) {
    webhook_key code = {.length = SHA256_DIGEST_LENGTH};
    CHECK(HMAC(EVP_sha256(), key, (int)key_length, (const unsigned char *)content->data,
               content->length, code.bytes, NULL));
    byte_buffer_clear(content);
    return code;
}

static webhook_text print_base64(const char *prefix, const webhook_key *code) {
    webhook_text printed;
    int length = snprintf(printed.text, sizeof printed.text, "%s", prefix);
    EVP_EncodeBlock((unsigned char *)&printed.text[length], code->bytes, (int)code->length);
    return printed;
}

// What a token signs has a full stop, which this never has.
webhook_key webhook_key_derive(const token_secret *secret, const char *name) {
    byte_buffer content = {0};
    byte_buffer_print(&content, "webhook:%s", name);
    return authenticate(secret->bytes, secret->length, &content);
}

// Returns the number of bytes, or a negative one.
static int read_base64(const char *digits, unsigned char bytes[MAX_KEY_DIGITS]) {
    size_t length = strlen(digits);
    size_t padding = strspn(&digits[strcspn(digits, "=")], "=");
    if (length > MAX_KEY_DIGITS || padding > 2 || strcspn(digits, "= \t\r\n") + padding != length)
        return -1;
    return EVP_DecodeBlock(bytes, (const unsigned char *)digits, (int)length) - (int)padding;
}

bool webhook_key_parse(const char *text, const char *source, webhook_key *key, fault *f) {
    unsigned char bytes[MAX_KEY_DIGITS];
    bool has_prefix = strncmp(text, KEY_PREFIX, strlen(KEY_PREFIX)) == 0;
    int length = has_prefix ? read_base64(text + strlen(KEY_PREFIX), bytes) : -1;
    if (length < WEBHOOK_KEY_MIN_BYTES || length > WEBHOOK_KEY_MAX_BYTES)
        return fail(f, STATUS_INVALID_ARGUMENT,
                    "%s must be " KEY_PREFIX " and then %d to %d bytes in base64", source,
                    WEBHOOK_KEY_MIN_BYTES, WEBHOOK_KEY_MAX_BYTES);
    key->length = (size_t)length;
    memcpy(key->bytes, bytes, key->length);
    return true;
}

webhook_text webhook_key_print(const webhook_key *key) {
    return print_base64(KEY_PREFIX, key);
}

webhook_text webhook_id(const void *body, size_t size) {
    unsigned char digest[SHA256_DIGEST_LENGTH];
    SHA256(body, size, digest);
    webhook_text id;
    int length = snprintf(id.text, sizeof id.text, "msg_");
    for (int i = 0; i < ID_BYTES; i++)
        length += snprintf(&id.text[length], sizeof "ff", "%02x", digest[i]);
    return id;
}

webhook_text webhook_sign(const webhook_key *key, const char *id, long long timestamp,
                          const void *body, size_t size) {
    byte_buffer content = {0};
    byte_buffer_print(&content, "%s.%lld.", id, timestamp);
    byte_buffer_append(&content, body, size);
    webhook_key code = authenticate(key->bytes, key->length, &content);
    return print_base64("v1,", &code);
}
