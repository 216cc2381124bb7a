// What a pipe world declares: its fields, and the arrays of its state.

#include "sim/pipes/pipes_parts.h"

field_image pipes_image(const void *solver, size_t field_index) {
    const pipes *p = solver;
    field_image image = {p->shown,
                         p->layer.cells,
                         {p->layer.lattice, 4, .channel_count = 1},
                         p->layer.cell_size,
                         .has_rooms = true};
    int first = field_index == PIPES_PRESSURE ? 2 : field_index == PIPES_SOLID ? 3 : 0;
    if (field_index == PIPES_DYE) {
        image.values = p->dye;
        image.decay = p->stage->scene->params.pipes.dye_decay;
    }
    if (first == 0)
        image.view.channel_count = field_index == PIPES_DYE ? 3 : 2;
    for (int i = 0; i < image.view.channel_count; i++)
        image.view.channels[i] = (channel_view){first + i, first + i, 1};
    return image;
}

// The flow follows from the scene and the tanks, which the stage holds.
size_t pipes_list_state(void *solver, state_array *arrays) {
    const pipes *p = solver;
    lattice l = p->layer.lattice;
    arrays[0] = (state_array){
        .name = "dye",
        .buffer = p->dye,
        .first = 4 * (size_t)l.origin,
        .item_stride = 4,
        .row_stride = 4 * (size_t)l.stride,
        .columns = (size_t)l.columns,
        .rows = (size_t)l.rows,
        .channels = 3,
    };
    return 1;
}
