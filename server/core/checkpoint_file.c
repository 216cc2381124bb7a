#include "server/core/checkpoint_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "server/core/checkpoint_document.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are written as they lie");

#define MAGIC "SLUICECK"

enum {
    MAGIC_BYTES = sizeof MAGIC - 1,
    HEAD_BYTES = MAGIC_BYTES + sizeof(uint32_t),
    COMPRESSION_LEVEL = 1,
    BEST_RATIO = 32768, // That zstd can reach, so a frame that claims more is refused unread.
};

static bool fail_for_memory(fault *f) {
    return fail(f, STATUS_RESOURCE_EXHAUSTED, "there is not enough memory for the checkpoint");
}

static bool append_frame(ZSTD_CCtx *compressor, const void *bytes, size_t size, byte_buffer *out) {
    size_t written = ZSTD_compress2(compressor, &out->data[out->length],
                                    out->capacity - out->length, bytes, size);
    out->length += ZSTD_isError(written) ? 0 : written;
    return !ZSTD_isError(written);
}

static bool append_frames(const char *text, const sim_state *arrays, byte_buffer *out) {
    ZSTD_CCtx *compressor = ZSTD_createCCtx();
    if (!compressor)
        return false;
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_checksumFlag, 1);
    bool is_done = append_frame(compressor, text, strlen(text), out);
    for (size_t i = 0; is_done && i < arrays->array_count; i++)
        is_done = append_frame(compressor, arrays->arrays[i].elements,
                               named_array_bytes(&arrays->arrays[i]), out);
    ZSTD_freeCCtx(compressor);
    return is_done;
}

bool checkpoint_encode(const checkpoint *c, byte_buffer *out, fault *f) {
    json_t *document = checkpoint_describe(c);
    char *text = json_dumps(document, JSON_COMPACT);
    json_decref(document);
    if (!text)
        return fail_for_memory(f);

    size_t capacity = HEAD_BYTES + ZSTD_compressBound(strlen(text));
    for (size_t i = 0; i < c->arrays.array_count; i++)
        capacity += ZSTD_compressBound(named_array_bytes(&c->arrays.arrays[i]));
    *out = (byte_buffer){malloc(capacity + 1), HEAD_BYTES, capacity};
    bool is_done = out->data && append_frames(text, &c->arrays, out);
    free(text);
    if (!is_done) {
        byte_buffer_clear(out);
        return fail_for_memory(f);
    }
    memcpy(out->data, MAGIC, MAGIC_BYTES);
    memcpy(&out->data[MAGIC_BYTES], &(uint32_t){CHECKPOINT_VERSION}, sizeof(uint32_t));
    out->data[out->length] = '\0';
    return true;
}

typedef struct remainder_of_file {
    const char *next;
    size_t size;
} remainder_of_file;

static bool fail_as_corrupt(fault *f, const char *part, const char *why) {
    return fail(f, STATUS_INVALID_ARGUMENT, "the checkpoint is corrupt or cut short, at its %s: %s",
                part, why);
}

// The caller frees what it returns.
static void *take_frame(remainder_of_file *rest, const char *part, size_t *size, fault *f) {
    size_t taken = ZSTD_findFrameCompressedSize(rest->next, rest->size);
    unsigned long long claimed = ZSTD_getFrameContentSize(rest->next, rest->size);
    if (ZSTD_isError(taken) || claimed / BEST_RATIO > taken) {
        fail_as_corrupt(f, part, "there is no whole zstd frame");
        return NULL;
    }
    void *bytes = malloc(claimed + 1);
    if (!bytes) {
        fail_for_memory(f);
        return NULL;
    }
    *size = ZSTD_decompress(bytes, claimed, rest->next, taken);
    if (ZSTD_isError(*size)) {
        fail_as_corrupt(f, part, ZSTD_getErrorName(*size));
        free(bytes);
        return NULL;
    }
    *rest = (remainder_of_file){rest->next + taken, rest->size - taken};
    return bytes;
}

static checkpoint *take_document(remainder_of_file *rest, fault *f) {
    size_t size = 0;
    char *text = take_frame(rest, "description", &size, f);
    if (!text)
        return NULL;
    json_error_t error;
    json_t *document = json_loadb(text, size, JSON_REJECT_DUPLICATES, &error);
    free(text);
    if (!document) {
        fail_as_corrupt(f, "description", "it is not JSON");
        return NULL;
    }
    checkpoint *c = checkpoint_from_document(document, f);
    json_decref(document);
    return c;
}

static bool take_arrays(remainder_of_file *rest, sim_state *arrays, fault *f) {
    for (size_t i = 0; i < arrays->array_count; i++) {
        named_array *array = &arrays->arrays[i];
        size_t size = 0;
        array->elements = take_frame(rest, array->name, &size, f);
        if (!array->elements)
            return false;
        if (size != named_array_bytes(array))
            return fail_as_corrupt(f, array->name, "it is not of the stated size");
    }
    return rest->size == 0 || fail_as_corrupt(f, "end", "more bytes follow");
}

static bool check_head(const char *bytes, size_t size, fault *f) {
    if (size < HEAD_BYTES || memcmp(bytes, MAGIC, MAGIC_BYTES) != 0)
        return fail(f, STATUS_INVALID_ARGUMENT, "this is not a Sluice checkpoint");
    uint32_t version;
    memcpy(&version, &bytes[MAGIC_BYTES], sizeof version);
    return version == CHECKPOINT_VERSION ||
           fail(f, STATUS_INVALID_ARGUMENT,
                "the checkpoint is of version %u, and this Sluice reads up to %d", version,
                CHECKPOINT_VERSION);
}

checkpoint *checkpoint_decode(const void *bytes, size_t size, fault *f) {
    if (!check_head(bytes, size, f))
        return NULL;
    remainder_of_file rest = {(const char *)bytes + HEAD_BYTES, size - HEAD_BYTES};
    checkpoint *c = take_document(&rest, f);
    if (c && take_arrays(&rest, &c->arrays, f))
        return c;
    checkpoint_destroy(c);
    return NULL;
}
