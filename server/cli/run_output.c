#include "server/cli/run_output.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "protocol/text.h"
#include "server/export/export.h"

#define NO_FRAME UINT64_MAX

static bool is_chosen(uint32_t set, size_t index) {
    return (set >> index & 1) != 0;
}

// Choosing

// Takes the first word off a list. The list is NULL after its last.
static short_text take_word(const char **list) {
    const char *start = *list + strspn(*list, " ");
    size_t length = strcspn(start, ",");
    *list = start[length] ? start + length + 1 : NULL;
    short_text word;
    snprintf(word.text, sizeof word.text, "%.*s", (int)length, start);
    return word;
}

static bool choose_fields(run_output *out, const scene *s, const char *list, fault *f) {
    out->fields = scene_fields(s, &out->field_count);
    CHECK(out->field_count <= 32);
    out->chosen_fields = list ? 0 : UINT32_MAX;
    while (list) {
        const field *which = scene_find_field(s, take_word(&list).text, f);
        if (!which)
            return false;
        out->chosen_fields |= 1U << (which - out->fields);
    }
    return true;
}

// Cells and particles each have a VTK format of their own, and a swarm has both.
static bool is_written_as(const run_output *out, size_t field_index, size_t format_index) {
    return is_chosen(out->chosen_fields, field_index) &&
           is_chosen(out->chosen_formats, format_index) &&
           field_format_check(&field_formats[format_index], &out->fields[field_index], &(fault){0});
}

static bool check_some_field_suits(const run_output *out, const field_format *format, fault *f) {
    for (size_t i = 0; i < out->field_count; i++)
        if (is_chosen(out->chosen_fields, i) &&
            field_format_check(format, &out->fields[i], &(fault){0}))
            return true;
    return field_format_check(format, &out->fields[__builtin_ctz(out->chosen_fields)], f);
}

static bool choose_formats(run_output *out, const char *list, fault *f) {
    if (!list)
        out->chosen_formats =
            1U << FORMAT_NPY | 1U << FORMAT_PNG | 1U << FORMAT_VTI | 1U << FORMAT_VTP;
    while (list) {
        const field_format *format = field_format_find(take_word(&list).text, f);
        if (!format || !check_some_field_suits(out, format, f))
            return false;
        out->chosen_formats |= 1U << (format - field_formats);
    }
    return true;
}

// A field that was asked for by name must not go unwritten.
static bool check_named_fields(const run_output *out, fault *f) {
    if (__builtin_popcount(out->chosen_formats) > 1)
        return true;
    const field_format *only = &field_formats[__builtin_ctz(out->chosen_formats)];
    for (size_t i = 0; i < out->field_count; i++)
        if (is_chosen(out->chosen_fields, i) && !field_format_check(only, &out->fields[i], f))
            return false;
    return true;
}

// Names

static short_text name_file(const field *which, uint64_t frame, const char *extension) {
    short_text name;
    if (frame == NO_FRAME)
        snprintf(name.text, sizeof name.text, "%s.%s", which->name, extension);
    else
        snprintf(name.text, sizeof name.text, "%s_%06" PRIu64 ".%s", which->name, frame, extension);
    return name;
}

static bool has_vtk_series(const run_output *out, size_t field_index) {
    const field_format *vtk = field_format_vtk(&out->fields[field_index]);
    return out->frame_ticks > 0 && is_written_as(out, field_index, (size_t)(vtk - field_formats));
}

// `ending` is what follows a field's name in a file's.
static bool is_claimed_ending(const run_output *out, size_t field_index, const char *ending) {
    if (has_vtk_series(out, field_index) && strcmp(ending, ".pvd") == 0)
        return true;
    size_t digits = ending[0] == '_' ? strspn(ending + 1, "0123456789") : 0;
    if (out->frame_ticks > 0 && digits > 0)
        ending += 1 + digits;
    for (size_t i = 0; ending[0] == '.' && i < FORMAT_COUNT; i++)
        if (is_written_as(out, field_index, i) &&
            strcmp(ending + 1, field_formats[i].extension) == 0)
            return true;
    return false;
}

static bool is_claimed(const void *context, const char *name) {
    const run_output *out = context;
    for (size_t i = 0; i < out->field_count; i++) {
        size_t length = strlen(out->fields[i].name);
        if (is_chosen(out->chosen_fields, i) && strncmp(name, out->fields[i].name, length) == 0 &&
            is_claimed_ending(out, i, name + length))
            return true;
    }
    return strcmp(name, RUN_PROBES_NAME) == 0;
}

// Writing

static bool write_file(run_output *out, const field_values *read, const field_format *format,
                       uint64_t frame, fault *f) {
    draft file;
    if (!draft_open(&file, &out->folder, name_file(&read->field, frame, format->extension).text, f))
        return false;
    if (format->write(read, file.stream, f))
        return draft_keep(&file, f);
    draft_discard(&file);
    return false;
}

static bool write_fields(run_output *out, uint64_t frame, fault *f) {
    bool is_written = true;
    for (size_t i = 0; is_written && i < out->field_count; i++) {
        if (!is_chosen(out->chosen_fields, i))
            continue;
        field_values read = {0};
        is_written = playback_read_field(out->playback, &out->fields[i], &read, f);
        for (size_t k = 0; is_written && k < FORMAT_COUNT; k++)
            if (is_written_as(out, i, k))
                is_written = write_file(out, &read, &field_formats[k], frame, f);
        field_values_clear(&read);
    }
    return is_written;
}

static uint64_t tick_of_frame(const run_output *out, uint64_t frame) {
    return (uint64_t)llround((double)frame * out->frame_ticks);
}

static bool write_due_frame(run_output *out, uint64_t tick, fault *f) {
    if (out->frame_ticks == 0 || tick < tick_of_frame(out, out->frame_count))
        return true;
    if (!write_fields(out, out->frame_count, f))
        return false;
    out->frame_count++;
    return true;
}

// Its times are the run's, which go on rising when a `reset` takes the world's back.
static bool list_series_of(run_output *out, const field *which, fault *f) {
    draft file;
    if (!draft_open(&file, &out->folder, name_file(which, NO_FRAME, "pvd").text, f))
        return false;
    vtk_begin_series(file.stream);
    for (uint64_t frame = 0; frame < out->frame_count; frame++)
        vtk_add_to_series((double)tick_of_frame(out, frame) / out->tick_rate,
                          name_file(which, frame, field_format_vtk(which)->extension).text,
                          file.stream);
    vtk_end_series(file.stream);
    return draft_keep(&file, f);
}

static bool list_series(run_output *out, fault *f) {
    if (out->has_listed_series || out->frame_count == 0)
        return true;
    out->has_listed_series = true;
    for (size_t i = 0; i < out->field_count; i++)
        if (has_vtk_series(out, i) && !list_series_of(out, &out->fields[i], f))
            return false;
    return true;
}

static bool check_room(const run_output *out, uint64_t tick_count, fault *f) {
    double bytes = 0;
    for (size_t i = 0; i < out->field_count; i++) {
        field_values read = {0};
        if (is_chosen(out->chosen_fields, i) &&
            !playback_read_field(out->playback, &out->fields[i], &read, f))
            return false;
        for (size_t k = 0; k < FORMAT_COUNT; k++)
            if (is_written_as(out, i, k))
                bytes += (double)read.layout.count * field_formats[k].least_value_bytes;
        field_values_clear(&read);
    }
    double frames = out->frame_ticks > 0 ? 1 + floor((double)tick_count / out->frame_ticks) : 0;
    return run_folder_check_room(&out->folder, (frames + 1) * bytes, f);
}

bool run_output_open(run_output *out, const output_settings *settings, playback *p, const scene *s,
                     const command_file *commands, uint64_t tick_count, fault *f) {
    *out = (run_output){.playback = p, .tick_rate = s->tick_rate};
    if (settings->every_seconds > 0)
        out->frame_ticks = fmax(1, settings->every_seconds * s->tick_rate);
    return choose_fields(out, s, settings->fields, f) &&
           choose_formats(out, settings->formats, f) &&
           (!settings->fields || check_named_fields(out, f)) &&
           run_folder_open(&out->folder, settings->folder, (name_filter){is_claimed, out}, f) &&
           check_room(out, tick_count, f) &&
           run_probes_open(&out->probes, &out->folder, s, commands, f) &&
           write_due_frame(out, 0, f);
}

bool run_output_add_tick(run_output *out, uint64_t tick, fault *f) {
    return run_probes_add_row(&out->probes, out->playback, f) && write_due_frame(out, tick, f);
}

bool run_output_finish(run_output *out, fault *f) {
    return run_probes_finish(&out->probes, f) && list_series(out, f) &&
           write_fields(out, NO_FRAME, f);
}

bool run_output_publish(run_output *out, fault *f) {
    return run_folder_publish(&out->folder, f);
}

void run_output_close(run_output *out) {
    run_probes_clear(&out->probes);
    list_series(out, &(fault){0});
    run_folder_close(&out->folder);
}
