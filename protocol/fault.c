#include "protocol/fault.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "protocol/text.h"

static const struct {
    const char *code;
    int http;
} statuses[] = {
#define X(name, code, http) {code, http},
    STATUS_LIST(X)
#undef X
};

const char *status_code(status s) {
    return statuses[s].code;
}

int status_http(status s) {
    return statuses[s].http;
}

bool fail(fault *f, status s, const char *format, ...) {
    // The arguments may point into the fault itself, when a caller adds context to a message.
    fault filled = {.status = s};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(filled.message, sizeof filled.message, format, arguments);
    va_end(arguments);
    text_make_printable(filled.message);
    *f = filled;
    return false;
}

void check_failed(const char *file, int line, const char *condition) {
    fprintf(stderr, "sluice: bug at %s:%d: %s\n", file, line, condition);
    abort();
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    CHECK(memory);
    return memory;
}

void *reallocate(void *memory, size_t count, size_t size) {
    void *moved = reallocarray(memory, count ? count : 1, size);
    CHECK(moved);
    return moved;
}
