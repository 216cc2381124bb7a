#include "server/cli/command_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/document.h"
#include "protocol/schema.h"
#include "server/cli/whole_file.h"
#include "server/core/author.h"

enum {
    MAX_BYTES = 256 << 20
};

// Each line is read as a JSON file of this name, whose errors are then given the real place.
#define LINE_NAME "line.json"

static document_source source_of(const command_file *file, const command_line *line) {
    return (document_source){LINE_NAME, file->text.data + line->offset, line->length};
}

static bool rename_place(const command_file *file, const command_line *line, fault *f) {
    const char *from_column = strchr(f->message + strlen(LINE_NAME ":"), ':');
    return fail(f, f->status, "%s:%zu%s", file->path, line->number, from_column);
}

// Starts the message of a fault in a line's command with its place.
static void locate_fault(const command_file *file, const command_line *line, fault *f) {
    document_source source = source_of(file, line);
    document_locate(&source, f);
    rename_place(file, line, f);
}

static bool take_tick(json_t *entry, uint64_t *tick, fault *f) {
    if (!json_is_object(entry))
        return fail(f, STATUS_INVALID_ARGUMENT,
                    "each line must be one command, as {\"tick\": 1, \"op\": ...}");
    const json_t *given = json_object_get(entry, "tick");
    if (!given)
        return fail(f, STATUS_INVALID_ARGUMENT, "the command needs a \"tick\", counted from 1");
    if (!schema_check(INTEGER(1, LARGEST_INTEGER), given, PATH_KEY(NULL, "tick"), f))
        return false;
    *tick = (uint64_t)json_number_value(given);
    json_object_del(entry, "tick");
    return true;
}

// A server's journal says who gave each command, and what it follows.
static bool take_origin(json_t *entry, const checkpoint *start, fault *f) {
    const json_t *author = tree_get(entry, "by");
    const json_t *base = tree_get(entry, "base");
    if (author && !author_check(author, PATH_KEY(NULL, "by"), f))
        return false;
    double epoch = json_number_value(json_object_get(base, "epoch"));
    double tick = json_number_value(json_object_get(base, "tick"));
    if (tick > (double)start->tick || (base && start->epoch > 0 && epoch != (double)start->epoch))
        return fail_at(
            f, PATH_KEY(NULL, "base"),
            "this journal follows tick %.0f of epoch %.0f, and the run starts at tick %" PRIu64
            " of epoch %" PRIu64 "; download the checkpoint again, and give it as --from",
            tick, epoch, start->tick, start->epoch ? start->epoch : 1);
    json_object_del(entry, "by");
    json_object_del(entry, "base");
    return true;
}

static bool add_line(command_file *file, const checkpoint *start, command_line line, fault *f) {
    document_source source = source_of(file, &line);
    json_t *entry = document_read(&source, f);
    if (!entry)
        return rename_place(file, &line, f);
    bool is_valid = take_tick(entry, &line.tick, f) && take_origin(entry, start, f) &&
                    playback_check(start->edition->scene, entry, f) &&
                    asset_files_inline(&file->assets, entry, f);
    json_decref(entry);
    if (!is_valid) {
        locate_fault(file, &line, f);
        return false;
    }
    if (line.tick <= start->tick)
        return true;
    if (file->count == file->capacity) {
        file->capacity = file->capacity ? 2 * file->capacity : 256;
        file->lines = reallocate(file->lines, file->capacity, sizeof *file->lines);
    }
    file->lines[file->count++] = line;
    return true;
}

static bool read_text(command_file *file, fault *f) {
    byte_buffer bytes = {0};
    bool is_read =
        whole_file_read(file->path, MAX_BYTES, &bytes, f) &&
        document_decode(&(document_source){file->path, bytes.data, bytes.length}, &file->text, f);
    byte_buffer_clear(&bytes);
    return is_read;
}

static int compare_lines(const void *a, const void *b) {
    const command_line *first = a;
    const command_line *second = b;
    if (first->tick != second->tick)
        return first->tick < second->tick ? -1 : 1;
    return (first->number > second->number) - (first->number < second->number);
}

bool command_file_read(command_file *file, const char *path, const checkpoint *from, fault *f) {
    *file = (command_file){.path = path, .assets.beside = path};
    if (!read_text(file, f))
        return false;
    command_line line = {.number = 1};
    for (; line.offset < file->text.length; line.offset += line.length + 1, line.number++) {
        const char *start = file->text.data + line.offset;
        line.length = strcspn(start, "\n");
        bool is_blank = strspn(start, " \t\r") >= line.length;
        if (!is_blank && !add_line(file, from, line, f))
            return false;
    }
    if (file->count > 0)
        qsort(file->lines, file->count, sizeof *file->lines, compare_lines);
    return true;
}

void command_file_clear(command_file *file) {
    byte_buffer_clear(&file->text);
    free(file->lines);
    asset_files_clear(&file->assets);
    *file = (command_file){0};
}

json_t *command_file_command(const command_file *file, const command_line *line) {
    document_source source = source_of(file, line);
    fault f;
    json_t *entry = document_read(&source, &f);
    CHECK(entry);
    json_object_del(entry, "tick");
    json_object_del(entry, "base");
    // Every asset was read with its line, so this only looks them up.
    asset_files assets = file->assets;
    CHECK(asset_files_inline(&assets, entry, &f));
    return entry;
}

bool command_file_apply(command_file *file, playback *p, uint64_t tick, fault *f) {
    for (; file->applied < file->count && file->lines[file->applied].tick == tick;
         file->applied++) {
        const command_line *line = &file->lines[file->applied];
        json_t *request = command_file_command(file, line);
        caller storage;
        const caller *who = author_read(tree_get(request, "by"), &storage);
        json_object_del(request, "by");
        bool is_applied = playback_apply(p, who, request, f);
        json_decref(request);
        if (!is_applied) {
            locate_fault(file, line, f);
            f->status = STATUS_INVALID_ARGUMENT;
            return false;
        }
    }
    return true;
}
