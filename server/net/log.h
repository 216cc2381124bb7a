// The server's log, a line at a time on stderr.
#pragma once

#include "server/core/hub.h"

typedef enum log_format {
    LOG_TEXT,
    LOG_JSON,
} log_format;

void log_write(log_format format, log_level level, const char *message);
