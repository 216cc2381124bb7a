#include "server/store/blob_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PIECE_BYTES = 1 << 20
};

static bool refuse(const blob_folder *b, const char *doing, const char *name, fault *f) {
    return fail(f, STATUS_UNAVAILABLE, "cannot %s %s/%s: %s", doing, b->path.data, name,
                strerror(errno));
}

bool blob_folder_open(blob_folder *b, const char *data_folder, fault *f) {
    byte_buffer_print(&b->path, "%s/checkpoints", data_folder);
    if (mkdir(b->path.data, S_IRWXU) != 0 && errno != EEXIST)
        return refuse(b, "make", "", f);
    b->descriptor = open(b->path.data, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return b->descriptor >= 0 || refuse(b, "open", "", f);
}

void blob_folder_close(blob_folder *b) {
    if (b->descriptor >= 0)
        close(b->descriptor);
    byte_buffer_clear(&b->path);
}

// Each piece goes to the disk before the next is written. Otherwise a commit, which shares the
// disk's queue, could find itself behind the whole file.
static bool write_in_pieces(int file, const char *bytes, size_t size) {
    const unsigned to_the_disk =
        SYNC_FILE_RANGE_WAIT_BEFORE | SYNC_FILE_RANGE_WRITE | SYNC_FILE_RANGE_WAIT_AFTER;
    for (size_t done = 0; done < size;) {
        ssize_t count =
            write(file, bytes + done, size - done < PIECE_BYTES ? size - done : PIECE_BYTES);
        if (count < 0 && errno == EINTR)
            continue;
        if (count < 0)
            return false;
        // Not every system has this call. An error that it reports, `fsync` would not repeat.
        if (sync_file_range(file, (off_t)done, count, to_the_disk) != 0 &&
            (errno == EIO || errno == ENOSPC))
            return false;
        done += (size_t)count;
    }
    return true;
}

bool blob_folder_put(const blob_folder *b, const char *name, const void *bytes, size_t size,
                     fault *f) {
    int file =
        openat(b->descriptor, name, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0)
        return refuse(b, "write", name, f);
    bool is_durable =
        write_in_pieces(file, bytes, size) && fsync(file) == 0 && fsync(b->descriptor) == 0;
    if (!is_durable) {
        refuse(b, "write", name, f);
        blob_folder_erase(b, name);
    }
    close(file);
    return is_durable;
}

static bool read_to_end(int file, byte_buffer *bytes) {
    char piece[1 << 16];
    for (ssize_t count; (count = read(file, piece, sizeof piece)) != 0;) {
        if (count > 0)
            byte_buffer_append(bytes, piece, (size_t)count);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

bool blob_folder_get(const blob_folder *b, const char *name, byte_buffer *bytes, fault *f) {
    int file = openat(b->descriptor, name, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return refuse(b, "read", name, f);
    bool is_read = read_to_end(file, bytes) || refuse(b, "read", name, f);
    close(file);
    return is_read;
}

bool blob_folder_list(const blob_folder *b, blob_lister *take, void *context, fault *f) {
    DIR *listing = opendir(b->path.data);
    if (!listing)
        return refuse(b, "list", "", f);
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (entry->d_name[0] != '.')
            take(context, entry->d_name);
    closedir(listing);
    return true;
}

void blob_folder_erase(const blob_folder *b, const char *name) {
    unlinkat(b->descriptor, name, 0);
}
