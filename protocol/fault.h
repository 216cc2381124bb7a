// How things go wrong. An expected failure returns false or NULL and fills the caller's fault.
// Our own bug aborts through CHECK, which stays on in release and which no input can reach.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Name, code on the wire, HTTP status.
#define STATUS_LIST(X)                                                                             \
    X(OK, "ok", 200)                                                                               \
    X(INVALID_ARGUMENT, "invalid_argument", 400)                                                   \
    X(UNAUTHENTICATED, "unauthenticated", 401)                                                     \
    X(PERMISSION_DENIED, "permission_denied", 403)                                                 \
    X(NOT_FOUND, "not_found", 404)                                                                 \
    X(METHOD_NOT_ALLOWED, "method_not_allowed", 405)                                               \
    X(CONFLICT, "conflict", 409)                                                                   \
    X(LENGTH_REQUIRED, "length_required", 411)                                                     \
    X(TOO_LARGE, "too_large", 413)                                                                 \
    X(RESOURCE_EXHAUSTED, "resource_exhausted", 429)                                               \
    X(INTERNAL, "internal", 500)                                                                   \
    X(UNAVAILABLE, "unavailable", 503)

typedef enum status {
#define X(name, code, http) STATUS_##name,
    STATUS_LIST(X)
#undef X
} status;

enum {
#define X(name, code, http) +1
    STATUS_COUNT = 0 STATUS_LIST(X)
#undef X
};

typedef struct fault {
    status status;
    char message[512]; // A whole sentence for a person, without a full stop.
    char path[256];    // The value at fault in its document, as `objects.tap.dye[1]`; or empty.
} fault;

const char *status_code(status s);
int status_http(status s);

// Fills the fault, with no path, and returns false. The message is always one line of valid UTF-8.
bool fail(fault *f, status s, const char *format, ...) __attribute__((format(printf, 3, 4)));

#define CHECK(condition) ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, #condition))
_Noreturn void check_failed(const char *file, int line, const char *condition);

// Zeroed memory for something whose size has a small limit. Aborts when there is none left.
// What may be as large as a world is allocated in a way that can fail.
void *allocate(size_t count, size_t size);
void *reallocate(void *memory, size_t count, size_t size);

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
