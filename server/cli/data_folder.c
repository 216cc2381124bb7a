#include "server/cli/data_folder.h"

#include <stdio.h>
#include <stdlib.h>

bool data_folder_path(const char *given, const char *file_name, char path[PATH_MAX], fault *f) {
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    int length = 0;
    if (given)
        length = snprintf(path, PATH_MAX, "%s/%s", given, file_name);
    else if (state && state[0] == '/')
        length = snprintf(path, PATH_MAX, "%s/sluice/%s", state, file_name);
    else if (home && home[0])
        length = snprintf(path, PATH_MAX, "%s/.local/state/sluice/%s", home, file_name);
    else
        return fail(f, STATUS_INVALID_ARGUMENT,
                    "neither XDG_STATE_HOME nor HOME is set, so name a data folder with --data");
    if (length >= PATH_MAX)
        return fail(f, STATUS_INVALID_ARGUMENT, "the data folder's path is too long");
    return true;
}
