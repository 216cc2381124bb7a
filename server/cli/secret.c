#include "server/cli/secret.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/cli/data_folder.h"
#include "server/cli/folders.h"
#include "server/net/random_text.h"

// The file appears whole or not at all, and `link` leaves alone one that another process made.
static bool generate_secret_file(const char *path, fault *f) {
    char text[2 * SECRET_MIN_BYTES + 1];
    random_text(text, sizeof text);
    char draft[PATH_MAX + sizeof ".XXXXXX"];
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);

    int file = mkstemp(draft); // Its mode is 0600.
    bool is_made = file >= 0 && dprintf(file, "%s", text) > 0 && fsync(file) == 0 &&
                   (link(draft, path) == 0 || errno == EEXIST);
    if (!is_made)
        fail(f, STATUS_UNAVAILABLE, "cannot write %s: %s", path, strerror(errno));
    if (file >= 0) {
        close(file);
        unlink(draft);
    }
    return is_made;
}

static bool read_secret_file(const char *path, token_secret *secret, fault *f) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return fail(f, STATUS_UNAVAILABLE, "cannot read %s: %s", path, strerror(errno));
    char text[SECRET_MAX_BYTES + sizeof "\r\n"];
    size_t length = fread(text, 1, sizeof text, file);
    fclose(file);

    // Editors end a file with a line break, which `$(cat secret)` would not pass on either.
    while (length > 0 && (text[length - 1] == '\n' || text[length - 1] == '\r'))
        length--;
    return token_secret_set(secret, text, length, path, f);
}

bool secret_load(const char *data_folder, token_secret *secret, fault *f) {
    const char *given = getenv("SLUICE_SECRET");
    if (given)
        return token_secret_set(secret, given, strlen(given), "SLUICE_SECRET", f);

    char path[PATH_MAX] = "";
    if (!data_folder_path(data_folder, "secret", path, f))
        return false;
    if (access(path, F_OK) != 0 &&
        !(folders_make_parents(path, S_IRWXU, f) && generate_secret_file(path, f)))
        return false;
    return read_secret_file(path, secret, f);
}

bool secret_for_webhook(const token_secret *secret, const char *name, webhook_key *key, fault *f) {
    const char *given = getenv("SLUICE_WEBHOOK_SECRET");
    if (given)
        return webhook_key_parse(given, "SLUICE_WEBHOOK_SECRET", key, f);
    *key = webhook_key_derive(secret, name);
    return true;
}
