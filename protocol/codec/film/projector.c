#include "protocol/codec/film/projector.h"

#include "protocol/codec/film/frame.h"

typedef struct reel {
    slab now;
    slab earlier;
    slab mask;
} reel;

struct projector {
    film_head head;
    bool is_valid;
    reel picture;
    reel flow;
    slab coefficients;
    slab scratch;
    film_view view;
};

projector *projector_create(void) {
    projector *p = __builtin_malloc(sizeof *p);
    if (p)
        *p = (projector){0};
    return p;
}

static void reel_clear(reel *r) {
    slab_clear(&r->now);
    slab_clear(&r->earlier);
    slab_clear(&r->mask);
}

void projector_destroy(projector *p) {
    if (!p)
        return;
    reel_clear(&p->picture);
    reel_clear(&p->flow);
    slab_clear(&p->coefficients);
    slab_clear(&p->scratch);
    __builtin_free(p);
}

// A fresh picture's are wiped, so that what a prediction can read is always in range.
static bool reel_advance(reel *r, const sheet *s) {
    size_t count = sheet_texel_count(s);
    slab_swap(&r->now, &r->earlier);
    if (!slab_reserve(&r->now, count, sizeof(texel)) ||
        !slab_reserve(&r->earlier, count, sizeof(texel)) ||
        !slab_reserve(&r->mask, sheet_block_count(s), sizeof(dark_block)))
        return false;
    if (s->is_fresh && s->use != SHEET_FLOW) {
        __builtin_memset(r->now.items, 0, count * sizeof(texel));
        __builtin_memset(r->earlier.items, 0, count * sizeof(texel));
    }
    return true;
}

static bool follows(const film_head *next, const film_head *last) {
    const sheet *a = &next->picture;
    const sheet *b = &last->picture;
    return next->base == last->serial && a->use == b->use && a->channels == b->channels &&
           a->width == b->width && a->height == b->height && a->pitch == b->pitch;
}

// It is the last of its section.
static bool read_band(projector *p, coder *c, const sheet *s, reel *r, const texel *flow,
                      int band) {
    texel *residual = slab_reserve(&p->coefficients, sheet_row(s, s->band_rows), sizeof(texel));
    bool has_residual = residual && code_symbols(c, s, band, residual, &p->scratch);
    if (!residual || !coder_finish(c))
        return false;

    int height = sheet_band_height(s, band);
    for (int i = 0; has_residual && i < height; i++)
        sheet_dequantise_row(s, i, &residual[sheet_row(s, i)], &residual[sheet_row(s, i)]);
    if (has_residual)
        wavelet_merge_band(s, band, residual);
    for (int i = 0; i < height; i++) {
        int y = band * s->band_rows + i;
        texel *row = (texel *)r->now.items + sheet_row(s, y);
        sheet_predict_row(s, r->earlier.items, flow, y, row);
        if (has_residual)
            sheet_add_row(s, &residual[sheet_row(s, i)], row);
        sheet_darken_row(s, r->mask.items, y, row);
    }
    return true;
}

static const film_view *show(projector *p) {
    const sheet *s = &p->head.picture;
    p->view = (film_view){
        .width = s->width,
        .height = s->height,
        .channels = s->channels,
        .is_dye = s->use == SHEET_DYE,
        .scale = s->use == SHEET_DYE ? 1.0f / FILM_ONE : p->head.scale,
        .is_fresh = s->is_fresh,
        .band_count = sheet_band_count(s),
        .band_rows = s->band_rows,
        .flow_width = p->head.flow.width,
        .flow_height = p->head.flow.height,
        .flow_pitch = 1 << s->pitch,
        .flow = p->flow.now.items,
        .earlier = p->picture.earlier.items,
        .picture = p->picture.now.items,
    };
    for (int band = 0; !s->is_fresh && band < p->view.band_count; band++)
        sheet_find_reach(s, p->view.flow, band, &p->view.reach[band].first,
                         &p->view.reach[band].end);
    return &p->view;
}

const film_view *projector_read_head(projector *p, const uint8_t *bytes, size_t size) {
    bool was_valid = p->is_valid;
    p->is_valid = false;
    coder c;
    film_head head = {0};
    if (!film_open_section(bytes, size, 0, &c))
        return NULL;
    code_head(&c, &head);
    if (c.has_failed || head.picture.width * head.picture.height > PROJECTOR_MAX_PIXELS ||
        !film_has_sections(bytes, size, 1 + sheet_band_count(&head.picture)) ||
        !(head.picture.is_fresh || (was_valid && follows(&head, &p->head))) ||
        !reel_advance(&p->flow, &head.flow) || !reel_advance(&p->picture, &head.picture))
        return NULL;

    p->head = head;
    code_mask(&c, &head.flow, head.are_masks_fresh, p->flow.mask.items, p->flow.mask.items);
    code_mask(&c, &head.picture, head.are_masks_fresh, p->picture.mask.items,
              p->picture.mask.items);
    p->is_valid = read_band(p, &c, &head.flow, &p->flow, NULL, 0);
    return p->is_valid ? show(p) : NULL;
}

bool projector_read_band(projector *p, const uint8_t *bytes, size_t size, int band) {
    coder c;
    p->is_valid = p->is_valid && band >= 0 && band < p->view.band_count &&
                  film_open_section(bytes, size, 1 + band, &c) &&
                  read_band(p, &c, &p->head.picture, &p->picture, p->flow.now.items, band);
    return p->is_valid;
}

const film_view *projector_read(projector *p, const uint8_t *bytes, size_t size) {
    const film_view *view = projector_read_head(p, bytes, size);
    for (int band = 0; view && band < view->band_count; band++) {
        if (!projector_read_band(p, bytes, size, band))
            return NULL;
    }
    return view;
}

float film_value(const film_view *view, int element) {
    if (!view->is_dye || element <= FILM_ONE)
        return view->scale * (float)element;
    float root =
        2.0f * FILM_ONE / (float)film_clamp(FILM_TOP - element, FILM_LEAST_HEADROOM, FILM_TOP);
    return root * root;
}
