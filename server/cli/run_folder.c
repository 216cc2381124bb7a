#include "server/cli/run_folder.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "protocol/tree.h"
#include "server/cli/folders.h"

#define LIST_NAME ".sluice-run.json"

enum {
    MAX_FOLDER_LENGTH = PATH_MAX - 512 // Leaves room for the subfolder and any name.
};

typedef struct file_path {
    char text[PATH_MAX];
} file_path;

static file_path join(const char *folder, const char *name, const char *suffix) {
    file_path joined;
    CHECK(snprintf(joined.text, sizeof joined.text, "%s/%s%s", folder, name, suffix) < PATH_MAX);
    return joined;
}

static bool fail_to(const char *verb, const char *path, fault *f) {
    return fail(f, STATUS_UNAVAILABLE, "cannot %s %s: %s", verb, path, strerror(errno));
}

// Drafts

static file_path draft_path(const draft *d, const char *suffix) {
    return join(d->folder->unfinished.data, d->name, suffix);
}

static bool fail_draft(draft *d, fault *f) {
    fail_to("write", draft_path(d, "").text, f);
    draft_discard(d);
    return false;
}

bool draft_open(draft *d, run_folder *folder, const char *name, fault *f) {
    *d = (draft){.folder = folder};
    snprintf(d->name, sizeof d->name, "%s", name);
    d->stream = fopen(draft_path(d, ".part").text, "wbxe");
    return d->stream || fail_draft(d, f);
}

bool draft_check(draft *d, fault *f) {
    return !ferror(d->stream) || fail_draft(d, f);
}

bool draft_keep(draft *d, fault *f) {
    // EINVAL is a file system that cannot sync.
    if (ferror(d->stream) || fflush(d->stream) != 0 ||
        (fsync(fileno(d->stream)) != 0 && errno != EINVAL))
        return fail_draft(d, f);
    bool is_closed = fclose(d->stream) == 0;
    d->stream = NULL;
    if (!is_closed || rename(draft_path(d, ".part").text, draft_path(d, "").text) != 0)
        return fail_draft(d, f);
    json_object_set_new(d->folder->written, d->name, json_true());
    return true;
}

void draft_discard(draft *d) {
    if (d->stream)
        fclose(d->stream);
    d->stream = NULL;
    unlink(draft_path(d, ".part").text);
}

// The folder

// Returns the set of the earlier run's files that are still there. Names come from the folder
// itself, so whatever the list says, none leads out of it.
static json_t *find_earlier(const run_folder *folder, DIR *entries, fault *f) {
    json_t *listed = json_load_file(join(folder->path, LIST_NAME, "").text, 0, NULL);
    json_t *earlier = json_object();
    for (const struct dirent *entry; earlier && (entry = readdir(entries));) {
        const char *name = entry->d_name;
        if (json_object_get(listed, name) && entry->d_type != DT_DIR) {
            json_object_set_new(earlier, name, json_true());
        } else if (folder->claimed.matches(folder->claimed.context, name)) {
            fail(f, STATUS_CONFLICT,
                 "%s/%s is in the way, and is not from an earlier run: move it, or choose another "
                 "--out",
                 folder->path, name);
            json_decref(earlier);
            earlier = NULL;
        }
    }
    json_decref(listed);
    return earlier;
}

static bool check_names(const run_folder *folder, fault *f) {
    DIR *entries = opendir(folder->path);
    if (!entries)
        return fail_to("write to", folder->path, f);
    json_t *earlier = find_earlier(folder, entries, f);
    bool is_clear = earlier != NULL;
    json_decref(earlier);
    closedir(entries);
    return is_clear;
}

static bool make_unfinished(run_folder *folder, fault *f) {
    for (int number = 1;; number++) {
        byte_buffer_print(&folder->unfinished, "%s/unfinished-%d", folder->path, number);
        if (mkdir(folder->unfinished.data, 0777) == 0)
            return true;
        bool is_taken = errno == EEXIST || fail_to("write to", folder->path, f);
        byte_buffer_clear(&folder->unfinished);
        if (!is_taken)
            return false;
    }
}

bool run_folder_open(run_folder *folder, const char *path, name_filter claimed, fault *f) {
    *folder = (run_folder){.path = path, .claimed = claimed, .written = json_object()};
    if (strlen(path) > MAX_FOLDER_LENGTH)
        return fail(f, STATUS_INVALID_ARGUMENT, "--out is longer than %d bytes", MAX_FOLDER_LENGTH);
    return folders_make_parents(join(path, "", "").text, 0777, f) && check_names(folder, f) &&
           make_unfinished(folder, f);
}

bool run_folder_check_room(const run_folder *folder, double bytes, fault *f) {
    struct statvfs disk;
    // Some file systems do not know their size.
    if (statvfs(folder->path, &disk) != 0 || disk.f_blocks == 0)
        return true;
    double free_bytes = (double)disk.f_bavail * (double)disk.f_frsize;
    return bytes <= free_bytes ||
           fail(f, STATUS_UNAVAILABLE,
                "the fields need at least %.1f MB, and %s has %.1f MB free; --every, --fields and "
                "--formats choose how much is written",
                bytes / 1e6, folder->path, free_bytes / 1e6);
}

static bool write_list(run_folder *folder, fault *f) {
    draft list;
    if (!draft_open(&list, folder, LIST_NAME, f))
        return false;
    json_dumpf(folder->written, list.stream, JSON_INDENT(1));
    bool is_kept = draft_keep(&list, f);
    json_object_del(folder->written, LIST_NAME);
    return is_kept;
}

static bool remove_earlier(const run_folder *folder, const json_t *earlier, fault *f) {
    const char *name;
    const json_t *unused;
    TREE_FOR_EACH(earlier, name, unused) {
        file_path path = join(folder->path, name, "");
        if (unlink(path.text) != 0 && errno != ENOENT)
            return fail_to("remove", path.text, f);
    }
    if (json_object_size(earlier) > 0)
        fprintf(stderr, "sluice: replaced the %zu files of an earlier run in %s\n",
                json_object_size(earlier), folder->path);
    return true;
}

static bool move_up(const run_folder *folder, const char *name, fault *f) {
    file_path target = join(folder->path, name, "");
    return rename(join(folder->unfinished.data, name, "").text, target.text) == 0 ||
           fail_to("write", target.text, f);
}

// In this order, the folder never mixes two runs, and its list covers whatever it has of either.
static bool replace_earlier(run_folder *folder, const json_t *earlier, fault *f) {
    if (!write_list(folder, f) || !remove_earlier(folder, earlier, f) ||
        !move_up(folder, LIST_NAME, f))
        return false;
    const char *name;
    const json_t *unused;
    TREE_FOR_EACH(folder->written, name, unused) {
        if (!move_up(folder, name, f))
            return false;
    }
    return true;
}

bool run_folder_publish(run_folder *folder, fault *f) {
    DIR *entries = opendir(folder->path);
    if (!entries)
        return fail_to("write to", folder->path, f);
    // Runs that share a folder take turns, where its file system has locks.
    flock(dirfd(entries), LOCK_EX);
    json_t *earlier = find_earlier(folder, entries, f);
    bool is_published = earlier && replace_earlier(folder, earlier, f);
    json_decref(earlier);
    closedir(entries);
    return is_published;
}

void run_folder_close(run_folder *folder) {
    if (folder->unfinished.data && rmdir(folder->unfinished.data) != 0)
        fprintf(stderr, "sluice: the results so far are in %s\n", folder->unfinished.data);
    byte_buffer_clear(&folder->unfinished);
    json_decref(folder->written);
    *folder = (run_folder){0};
}
