#include "tests/cluster/accounts.h"

#include <openssl/evp.h>
#include <string.h>

#include "protocol/byte_buffer.h"
#include "protocol/fault.h"
#include "tests/test.h"

typedef enum key_kind {
    ACCOUNT = 0x00,
    OPERATOR = 0x70,
    USER = 0xa0,
    USER_SEED = 0x95, // A zero follows it.
} key_kind;

// NATS writes a key in base 32, between a prefix and a CRC-16.
static void encode_key(key_kind kind, const unsigned char key[32], char text[64]) {
    unsigned char bytes[40] = {kind};
    size_t size = kind == USER_SEED ? 34 : 33;
    memcpy(bytes + size - 32, key, 32);
    unsigned sum = 0;
    for (size_t bit = 0; bit < 8 * size; bit++)
        sum = sum << 1 ^ (((sum >> 15 ^ bytes[bit / 8] >> (7 - bit % 8)) & 1) ? 0x1021 : 0);
    bytes[size++] = sum & 255;
    bytes[size++] = sum >> 8 & 255;
    for (size_t bit = 0; bit < 8 * size; bit += 5) {
        unsigned pair = (unsigned)bytes[bit / 8] << 8 | bytes[bit / 8 + 1];
        *text++ = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[pair >> (11 - bit % 8) & 31];
    }
    *text = '\0';
}

typedef struct identity {
    EVP_PKEY *key;
    char name[64];
} identity;

static identity make_identity(key_kind kind) {
    identity made = {.key = EVP_PKEY_Q_keygen(NULL, NULL, "ED25519")};
    unsigned char key[32];
    assert_true(EVP_PKEY_get_raw_public_key(made.key, key, &(size_t){sizeof key}));
    encode_key(kind, key, made.name);
    return made;
}

static void append_base64(byte_buffer *out, const void *bytes, size_t size) {
    unsigned char text[1024];
    EVP_EncodeBlock(text, bytes, (int)size);
    for (const unsigned char *c = text; *c && *c != '='; c++)
        byte_buffer_print(out, "%c", *c == '+' ? '-' : *c == '/' ? '_' : *c);
}

static void append_token(byte_buffer *out, const identity *issuer, const identity *subject,
                         const char *grant) {
    static const char header[] = "{\"typ\":\"JWT\",\"alg\":\"ed25519-nkey\"}";
    char claims[600];
    snprintf(claims, sizeof claims, "{\"iss\":\"%s\",\"sub\":\"%s\",\"nats\":{\"version\":2,%s}}",
             issuer->name, subject->name, grant);
    size_t start = out->length;
    append_base64(out, header, strlen(header));
    byte_buffer_print(out, ".");
    append_base64(out, claims, strlen(claims));

    unsigned char signature[64];
    EVP_MD_CTX *signer = EVP_MD_CTX_new();
    assert_true(EVP_DigestSignInit(signer, NULL, NULL, NULL, issuer->key));
    assert_true(EVP_DigestSign(signer, signature, &(size_t){sizeof signature},
                               (unsigned char *)out->data + start, out->length - start));
    EVP_MD_CTX_free(signer);
    byte_buffer_print(out, ".");
    append_base64(out, signature, sizeof signature);
}

#define UNLIMITED "\"subs\":-1,\"data\":-1,\"payload\":-1"

static void write_credentials(const broker *b, const char *file, const identity *account) {
    identity user = make_identity(USER);
    unsigned char seed[32];
    char seed_text[64];
    assert_true(EVP_PKEY_get_raw_private_key(user.key, seed, &(size_t){sizeof seed}));
    encode_key(USER_SEED, seed, seed_text);
    byte_buffer text = {0};
    byte_buffer_print(&text, "-----BEGIN NATS USER JWT-----\n");
    append_token(&text, account, &user, "\"type\":\"user\"," UNLIMITED);
    byte_buffer_print(&text,
                      "\n------END NATS USER JWT------\n\n-----BEGIN USER NKEY SEED-----\n%s\n"
                      "------END USER NKEY SEED------\n",
                      seed_text);
    broker_write_file(b, file, text.data);
    byte_buffer_clear(&text);
    EVP_PKEY_free(user.key);
}

void accounts_start_broker(broker *b) {
    identity chief = make_identity(OPERATOR), system = make_identity(ACCOUNT);
    identity account = make_identity(ACCOUNT), stranger = make_identity(ACCOUNT);
    byte_buffer settings = {0};
    byte_buffer_print(&settings, WITH_JETSTREAM "resolver: MEMORY\noperator: \"");
    append_token(&settings, &chief, &chief, "\"type\":\"operator\"");
    byte_buffer_print(&settings, "\"\nsystem_account: %s\nresolver_preload {\n%s: \"", system.name,
                      system.name);
    append_token(&settings, &chief, &system, "\"type\":\"account\"");
    byte_buffer_print(&settings, "\"\n%s: \"", account.name);
    append_token(&settings, &chief, &account,
                 "\"type\":\"account\",\"limits\":{" UNLIMITED ",\"conn\":-1,\"wildcards\":true,"
                 "\"disk_storage\":-1,\"streams\":-1}");
    byte_buffer_print(&settings, "\"\n}");
    broker_start(b, settings.data);
    byte_buffer_clear(&settings);

    write_credentials(b, "right.creds", &account);
    write_credentials(b, "wrong.creds", &stranger);
    EVP_PKEY *keys[] = {chief.key, system.key, account.key, stranger.key};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        EVP_PKEY_free(keys[i]);
}
