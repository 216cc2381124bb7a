// `sluice devices`: lists where fluid can be computed, and which of them `auto` takes.

#include "server/cli/subcommand.h"

static void print_device(const char *choice, const device_info *info, const char *what) {
    printf("%-14s %s (%s, %.1f GB)\n", choice, info->name, what, (double)info->memory_bytes / 1e9);
}

static exit_status list_devices(const invocation *given) {
    (void)given;
    device_list list;
    device_survey(&list);

    for (int i = 0; i < list.vulkan_count; i++) {
        char choice[32];
        snprintf(choice, sizeof choice, "--device %d", i);
        print_device(choice, &list.vulkan[i],
                     list.vulkan[i].is_gpu ? "Vulkan GPU" : "software Vulkan");
    }
    print_device("--backend cpu", &list.cpu, "native kernels");

    if (list.chosen >= 0)
        printf("\nauto takes device %d: %s.\n", list.chosen, list.reason);
    else
        printf("\nauto takes the native kernels: %s.\n", list.reason);
    return EXIT_DONE;
}

const subcommand devices_subcommand = {
    .name = "devices",
    .summary = "List devices, the one that `auto` takes, and why",
    .run = list_devices,
};
