#include "protocol/codec/decoder.h"

#include "protocol/codec/column.h"

struct decoder {
    cloud cloud; // At most one of these two is valid.
    shell shell;
    column columns[DECODER_COLUMNS];
    slab values;
    decoded_frame frame;
};

decoder *decoder_create(void) {
    decoder *d = __builtin_malloc(sizeof *d);
    if (d)
        *d = (decoder){0};
    return d;
}

void decoder_destroy(decoder *d) {
    if (!d)
        return;
    cloud_clear(&d->cloud);
    shell_clear(&d->shell);
    for (int i = 0; i < DECODER_COLUMNS; i++)
        column_clear(&d->columns[i]);
    slab_clear(&d->values);
    __builtin_free(d);
}

// Returns room for the values, and for as many again.
static float *start_frame(decoder *d, size_t count, int channels, float step) {
    float *values = slab_reserve(&d->values, 2 * count * (size_t)channels, sizeof *values);
    d->frame = (decoded_frame){
        .count = (uint32_t)count,
        .channels = (uint32_t)channels,
        .is_shell = d->shell.is_valid,
        .step = step,
        .values = values,
    };
    return values;
}

static const decoded_frame *show_cloud(decoder *d) {
    const cloud *c = &d->cloud;
    float *values = start_frame(d, c->count, c->dimensions, c->step);
    if (!values)
        return NULL;
    float *before = values + c->count * (size_t)c->dimensions;
    d->frame.before = c->has_base ? before : NULL;
    const cloud_point *points = c->points.items;
    for (size_t i = 0; i < c->count; i++) {
        for (int axis = 0; axis < c->dimensions; axis++) {
            *values++ = c->step * (float)points[i].position.at[axis];
            *before++ = c->step * (float)(points[i].position.at[axis] - points[i].motion.at[axis]);
        }
    }
    return &d->frame;
}

static const decoded_frame *show_shell(decoder *d) {
    const shell *s = &d->shell;
    float *values = start_frame(d, s->count, s->lattice.dimensions, shell_widest_cell(&s->lattice));
    if (!values)
        return NULL;
    const shell_point *points = s->points.items;
    for (size_t i = 0; i < s->count; i++)
        shell_locate(s, &points[i], &values[i * (size_t)s->lattice.dimensions]);
    return &d->frame;
}

static const decoded_frame *show_column(decoder *d, const column *c) {
    float *values = start_frame(d, c->count, c->channels, c->step);
    if (!values)
        return NULL;
    const element *elements = c->elements.items;
    float fraction = (float)c->fraction / CLOCK_FRACTIONS;
    for (size_t i = 0; i < c->count; i++)
        for (int channel = 0; channel < c->channels; channel++)
            *values++ = c->step * ((float)elements[i].at[channel] + fraction);
    return &d->frame;
}

const decoded_frame *decoder_read_positions(decoder *d, const uint8_t *bytes, size_t size) {
    coder from;
    frame_kind kind = coder_read(&from, bytes, size);
    d->shell.is_valid = false;
    if (kind == FRAME_CLOUD_JOIN || kind == FRAME_CLOUD_PREDICTED)
        return cloud_read(&d->cloud, &from, kind) ? show_cloud(d) : NULL;
    d->cloud.is_valid = false;
    return kind == FRAME_SHELL && shell_read(&d->shell, &from) ? show_shell(d) : NULL;
}

const decoded_frame *decoder_read_column(decoder *d, unsigned column_index, const uint8_t *bytes,
                                         size_t size) {
    if (column_index >= DECODER_COLUMNS)
        return NULL;
    column *c = &d->columns[column_index];
    coder from;
    frame_kind kind = coder_read(&from, bytes, size);
    if (kind == FRAME_COLUMN_JOIN || kind == FRAME_COLUMN_PREDICTED)
        column_read(c, &d->cloud, &from, kind);
    else if (kind == FRAME_SHELL_COLUMN)
        column_read_on_shell(c, &d->shell, &from);
    else
        c->is_valid = false;
    return c->is_valid ? show_column(d, c) : NULL;
}
