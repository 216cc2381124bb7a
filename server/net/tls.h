// The server's certificate and key.
#pragma once

#include "protocol/fault.h"

struct ssl_ctx_st;

// The paths of PEM files. Both are NULL for plain HTTP.
typedef struct tls_files {
    const char *certificate; // With the rest of its chain after it.
    const char *key;
} tls_files;

// Says what is wrong with them, which libwebsockets would not.
bool tls_check(const tls_files *files, fault *f);
// Has new connections use the files as they now are. If they are of no use, nothing changes.
bool tls_reload(struct ssl_ctx_st *context, const tls_files *files, fault *f);
