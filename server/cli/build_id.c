#include "server/cli/build_id.h"

#include <link.h>
#include <stdio.h>
#include <string.h>

static size_t padded(size_t size, size_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

static void read_notes(const unsigned char *at, const ElfW(Phdr) * segment, build_id *id) {
    size_t alignment = segment->p_align > 4 ? segment->p_align : 4;
    for (const unsigned char *end = at + segment->p_memsz; at < end;) {
        const ElfW(Nhdr) *note = (const ElfW(Nhdr) *)at;
        const unsigned char *body = at + padded(sizeof *note + note->n_namesz, alignment);
        for (size_t i = 0; note->n_type == NT_GNU_BUILD_ID && i < note->n_descsz; i++) {
            size_t used = strlen(id->text);
            snprintf(id->text + used, sizeof id->text - used, "%02x", body[i]);
        }
        at = body + padded(note->n_descsz, alignment);
    }
}

// The program comes first, and its libraries are not looked at.
static int read_program(struct dl_phdr_info *program, size_t size, void *id) {
    (void)size;
    for (int i = 0; i < program->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
        if (segment->p_type == PT_NOTE)
            read_notes((const unsigned char *)(program->dlpi_addr + segment->p_vaddr), segment, id);
    }
    return 1;
}

build_id build_id_read(void) {
    build_id id = {SLUICE_VERSION " "};
    dl_iterate_phdr(read_program, &id);
    return id;
}
