#include "server/store/folder_store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "server/store/blob_folder.h"
#include "server/store/database.h"

typedef struct folder_store {
    data_store base;
    int folder; // It holds the lock, which the kernel lifts however the process ends.
    database *logs;
    blob_folder blobs;
} folder_store;

static bool commit(data_store *s, const store_write *first, fault *f) {
    return database_commit(((folder_store *)s)->logs, first, f);
}

static bool read_log(data_store *s, const char *world, store_log log, uint64_t after,
                     record_reader *take, void *context, fault *f) {
    return database_read_log(((folder_store *)s)->logs, world, log, after, take, context, f);
}

static bool read_notes(data_store *s, note_reader *take, void *context, fault *f) {
    return database_read_notes(((folder_store *)s)->logs, take, context, f);
}

static bool put_blob(data_store *s, const char *name, const void *bytes, size_t size, fault *f) {
    return blob_folder_put(&((folder_store *)s)->blobs, name, bytes, size, f);
}

static bool get_blob(data_store *s, const char *name, byte_buffer *bytes, fault *f) {
    return blob_folder_get(&((folder_store *)s)->blobs, name, bytes, f);
}

static bool list_blobs(data_store *s, blob_lister *take, void *context, fault *f) {
    return blob_folder_list(&((folder_store *)s)->blobs, take, context, f);
}

static void erase_blob(data_store *s, const char *name) {
    blob_folder_erase(&((folder_store *)s)->blobs, name);
}

static bool lock_folder(folder_store *s, const char *folder, fault *f) {
    s->folder = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (s->folder >= 0 && flock(s->folder, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (errno == EWOULDBLOCK)
        return fail(f, STATUS_UNAVAILABLE,
                    "another server is using the data folder %s; give this one its own with "
                    "--data, or none with --ephemeral",
                    folder);
    return fail(f, STATUS_UNAVAILABLE, "cannot lock the data folder %s: %s", folder,
                strerror(errno));
}

data_store *folder_store_open(const char *folder, fault *f) {
    folder_store *s = allocate(1, sizeof *s);
    s->base = (data_store){
        .commit = commit,
        .read_log = read_log,
        .read_notes = read_notes,
        .put_blob = put_blob,
        .get_blob = get_blob,
        .list_blobs = list_blobs,
        .erase_blob = erase_blob,
    };
    s->blobs.descriptor = -1;
    if (lock_folder(s, folder, f) && (s->logs = database_open(folder, f)) &&
        blob_folder_open(&s->blobs, folder, f)) {
        // The names of what was just made must last as long as what goes into it.
        if (fsync(s->folder) == 0)
            return &s->base;
        fail(f, STATUS_UNAVAILABLE, "cannot write to %s: %s", folder, strerror(errno));
    }
    folder_store_close(&s->base);
    return NULL;
}

void folder_store_close(data_store *opened) {
    folder_store *s = (folder_store *)opened;
    if (!s)
        return;
    blob_folder_close(&s->blobs);
    database_close(s->logs);
    if (s->folder >= 0)
        close(s->folder);
    free(s);
}
