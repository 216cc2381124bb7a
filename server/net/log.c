#include "server/net/log.h"

#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "protocol/text.h"
#include "protocol/wire.h"
#include "server/net/system_time.h"

static const struct {
    const char *name;
    const char *colour;
} levels[] = {
    [LOG_INFO] = {"info", "\033[0m"},
    [LOG_WARNING] = {"warning", "\033[0;33m"},
    [LOG_ERROR] = {"error", "\033[0;31m"},
};

static void write_json(log_level level, const char *message) {
    json_t *entry = json_pack("{s:s, s:s, s:s%}", "time", text_utc(system_time_utc()).text, "level",
                              levels[level].name, "message", message,
                              text_valid_length(message, strlen(message)));
    byte_buffer line = {0};
    wire_write(WIRE_JSON, entry, &line);
    fprintf(stderr, "%s\n", line.data);
    byte_buffer_clear(&line);
    json_decref(entry);
}

static void write_for_terminal(log_level level, const char *message) {
    time_t now = time(NULL);
    struct tm parts;
    char clock[sizeof "00:00:00"];
    strftime(clock, sizeof clock, "%H:%M:%S", localtime_r(&now, &parts));
    fprintf(stderr, "\033[2m%s%s %s\033[0m\n", clock, levels[level].colour, message);
}

// Whatever collects plain text, such as the journal, adds its own time.
void log_write(log_format format, log_level level, const char *message) {
    if (format == LOG_JSON)
        write_json(level, message);
    else if (isatty(STDERR_FILENO))
        write_for_terminal(level, message);
    else
        fprintf(stderr, "sluice: %s\n", message);
}
