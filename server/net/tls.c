#include "server/net/tls.h"

#include <errno.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <string.h>
#include <unistd.h>

static bool check_readable(const char *flag_name, const char *path, fault *f) {
    return access(path, R_OK) == 0 || fail(f, STATUS_INVALID_ARGUMENT, "%s: cannot read %s: %s",
                                           flag_name, path, strerror(errno));
}

static bool load(SSL_CTX *context, const tls_files *files, fault *f) {
    if (SSL_CTX_use_certificate_chain_file(context, files->certificate) != 1) {
        const char *reason = ERR_reason_error_string(ERR_peek_error());
        return fail(f, STATUS_INVALID_ARGUMENT, "--tls-cert: %s is no usable PEM certificate: %s",
                    files->certificate, reason ? reason : "it cannot be read");
    }
    if (SSL_CTX_use_PrivateKey_file(context, files->key, SSL_FILETYPE_PEM) != 1 ||
        SSL_CTX_check_private_key(context) != 1)
        return fail(f, STATUS_INVALID_ARGUMENT,
                    "--tls-key: %s is not the certificate's key, in PEM and without a passphrase",
                    files->key);
    return true;
}

// Returns a context that only holds them, or NULL.
static SSL_CTX *read_files(const tls_files *files, fault *f) {
    if (!check_readable("--tls-cert", files->certificate, f) ||
        !check_readable("--tls-key", files->key, f))
        return NULL;
    SSL_CTX *holder = SSL_CTX_new(TLS_server_method());
    CHECK(holder);
    // Without a passphrase to try, OpenSSL would ask the terminal for one.
    SSL_CTX_set_default_passwd_cb_userdata(holder, "");
    if (load(holder, files, f))
        return holder;
    ERR_clear_error();
    SSL_CTX_free(holder);
    return NULL;
}

bool tls_check(const tls_files *files, fault *f) {
    if (!files->certificate != !files->key)
        return fail(f, STATUS_INVALID_ARGUMENT, "--tls-cert and --tls-key go together");
    if (!files->certificate)
        return true;
    SSL_CTX *holder = read_files(files, f);
    bool is_usable = holder != NULL;
    SSL_CTX_free(holder);
    return is_usable;
}

bool tls_reload(SSL_CTX *context, const tls_files *files, fault *f) {
    SSL_CTX *holder = read_files(files, f);
    if (!holder)
        return false;
    STACK_OF(X509) *chain = NULL;
    SSL_CTX_get0_chain_certs(holder, &chain);
    bool is_taken = SSL_CTX_use_cert_and_key(context, SSL_CTX_get0_certificate(holder),
                                             SSL_CTX_get0_privatekey(holder), chain, true) == 1;
    SSL_CTX_free(holder);
    ERR_clear_error();
    return is_taken || fail(f, STATUS_INVALID_ARGUMENT, "OpenSSL refused %s", files->certificate);
}
