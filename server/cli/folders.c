#include "server/cli/folders.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool folders_make_parents(const char *path, mode_t mode, fault *f) {
    char *folder = strdup(path);
    CHECK(folder);
    bool is_made = true;
    char *end = folder + strspn(folder, "/");
    while (is_made && (end = strchr(end, '/'))) {
        *end = '\0';
        if (mkdir(folder, mode) != 0 && errno != EEXIST)
            is_made = fail(f, STATUS_UNAVAILABLE, "cannot make the folder %s: %s", folder,
                           strerror(errno));
        *end++ = '/';
    }
    free(folder);
    return is_made;
}
