#include "server/cli/subcommand.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "protocol/text.h"
#include "protocol/wire.h"

typedef struct device_settings {
    int backend;
    int64_t index;
    bool has_index;
    int64_t threads;
} device_settings;

static const char *const backend_words[] = {
    [BACKEND_AUTO] = "auto", [BACKEND_VULKAN] = "vulkan", [BACKEND_CPU] = "cpu", NULL};

static const flag device_flags[] = {
    {"backend", FLAG_CHOICE, offsetof(device_settings, backend),
     .help = "where to simulate: auto takes a hardware Vulkan device, else the native CPU kernels",
     .initial = "auto", .choices = backend_words},
    {"device", FLAG_INTEGER, offsetof(device_settings, index), .value_name = "N",
     .help = "the Vulkan device, as `sluice devices` numbers them", .max = DEVICE_MAX_LISTED - 1,
     .given = offsetof(device_settings, has_index)},
    {"threads", FLAG_INTEGER, offsetof(device_settings, threads), .value_name = "N",
     .help = "threads for the native CPU kernels; 0 is one for each core", .initial = "0",
     .max = 256},
};

size_t subcommand_list_flags(const subcommand *chosen, flag_group groups[MAX_FLAG_GROUPS]) {
    size_t count = 0;
    if (chosen->shared_flags)
        groups[count++] = *chosen->shared_flags;
    if (chosen->flag_count > 0)
        groups[count++] = (flag_group){chosen->flags, chosen->flag_count, NULL};
    if (chosen->simulates)
        groups[count++] = (flag_group){device_flags, COUNT_OF(device_flags), NULL};
    return count;
}

static bool read_device_options(const device_settings *settings, device_options *options,
                                fault *f) {
    if (settings->has_index && settings->backend == BACKEND_CPU)
        return fail(f, STATUS_INVALID_ARGUMENT,
                    "--device chooses a Vulkan device, so it cannot go with --backend cpu");
    *options = (device_options){
        .backend = (backend)settings->backend,
        .has_index = settings->has_index,
        .index = (int)settings->index,
        .threads = (int)settings->threads,
    };
    return true;
}

static bool asks_for_help(char **arguments, size_t count) {
    for (size_t i = 0; i < count && strcmp(arguments[i], "--") != 0; i++)
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0)
            return true;
    return false;
}

static void print_help(const subcommand *chosen, const flag_group *groups, size_t group_count) {
    bool has_flags = group_count > 0;
    printf("Usage: sluice %s%s", chosen->name, has_flags ? " [OPTIONS]" : "");
    if (chosen->operands)
        printf(" %s", chosen->operands);
    printf("\n\n%s\n", chosen->summary);
    if (chosen->details)
        printf("\n%s\n", chosen->details);
    if (!has_flags)
        return;
    printf("\nOptions:\n");
    flags_print_help(groups, group_count, stdout);
    printf("\nAn option such as --some-flag can also be set as SLUICE_SOME_FLAG.\n");
}

static bool check_operands(const subcommand *chosen, const operand_list *operands, fault *f) {
    if (operands->count < chosen->min_operands)
        return fail(f, STATUS_INVALID_ARGUMENT, "%s needs %s", chosen->name, chosen->operands);
    if (operands->count > chosen->max_operands)
        return fail(f, STATUS_INVALID_ARGUMENT, "unexpected argument %s",
                    text_quote(operands->items[chosen->max_operands]).text);
    return true;
}

// libuv's pool encodes the frames, and would have four threads on any machine. Two cores are left
// to the loop and the stepper. The environment may only be changed before there are threads.
static void size_thread_pool(void) {
    unsigned cores = uv_available_parallelism();
    char threads[16];
    snprintf(threads, sizeof threads, "%u", cores > 6 ? cores - 2 : 4);
    setenv("UV_THREADPOOL_SIZE", threads, false);
}

exit_status subcommand_main(const subcommand *chosen, char **arguments, size_t count) {
    size_thread_pool();
    void *settings = allocate(1, chosen->settings_size ? chosen->settings_size : 1);
    device_settings chosen_device = {0};
    flag_group groups[MAX_FLAG_GROUPS];
    size_t group_count = subcommand_list_flags(chosen, groups);
    for (size_t i = 0; i < group_count; i++)
        groups[i].settings = groups[i].rows == device_flags ? &chosen_device : settings;

    invocation given = {.settings = settings};
    exit_status result = EXIT_DONE;
    fault f;
    if (asks_for_help(arguments, count)) {
        print_help(chosen, groups, group_count);
    } else if (flags_parse(groups, group_count, arguments, count, &given.operands, &f) &&
               check_operands(chosen, &given.operands, &f) &&
               read_device_options(&chosen_device, &given.device, &f)) {
        result = chosen->run(&given);
    } else {
        result = report_fault(&f);
        fprintf(stderr, "Try `sluice %s --help`.\n", chosen->name);
    }
    free(settings);
    return result;
}

void report_json(const json_t *result) {
    byte_buffer text = {0};
    wire_write(WIRE_JSON, result, &text);
    puts(text.data);
    byte_buffer_clear(&text);
}

exit_status report_fault(const fault *f) {
    fprintf(stderr, "sluice: %s\n", f->message);
    return exit_status_of(f);
}

exit_status exit_status_of(const fault *f) {
    bool is_bad_input = f->status == STATUS_INVALID_ARGUMENT || f->status == STATUS_NOT_FOUND ||
                        f->status == STATUS_TOO_LARGE;
    return is_bad_input ? EXIT_BAD_INPUT : EXIT_FAILED;
}
