#include "protocol/codec/film/shot.h"

static sheet_symbols symbols_of(const shot_sheet *s) {
    return (sheet_symbols){s->symbols.items, s->mask.items, s->earlier_mask.items};
}

bool shot_write(const shot *s, slab *scratch, packet *written) {
    sheet_symbols picture = symbols_of(&s->picture);
    sheet_symbols flow = symbols_of(&s->flow);
    return film_write(&s->head, &picture, &flow, scratch, written);
}

bool shot_write_join(const shot *s, slab *scratch, packet *written) {
    if (s->head.picture.is_fresh)
        return shot_write(s, scratch, written);
    film_head head = s->head;
    head.picture.is_fresh = 1;
    head.picture.step = s->join_step;
    sheet_symbols picture = symbols_of(&s->picture);
    sheet_symbols flow = symbols_of(&s->flow);
    picture.symbols = s->join_symbols.items;
    return film_write(&head, &picture, &flow, scratch, written);
}

bool shot_is_still(const shot *s) {
    return !s->head.picture.is_fresh && s->head.serial == s->head.base;
}

static void clear_sheet(shot_sheet *s) {
    slab_clear(&s->symbols);
    slab_clear(&s->mask);
    slab_clear(&s->earlier_mask);
}

void shot_clear(shot *s) {
    clear_sheet(&s->picture);
    clear_sheet(&s->flow);
    slab_clear(&s->join_symbols);
    slab_clear(&s->errors);
}
