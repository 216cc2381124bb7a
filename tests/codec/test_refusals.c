// What a decoder makes of frames that are damaged or out of turn. Each is given in memory of
// exactly its size, so that the sanitiser sees any read past its end.

#include <stdlib.h>
#include <string.h>

#include "protocol/fault.h"
#include "tests/codec/clips.h"

enum {
    STEPS = 6,
    CHECKSUM_BYTES = 4,
};

// One frame of each kind, in an order that decodes.
typedef struct programme {
    recorder first;
    recorder second;
    shell_clip clip;
    const packet *frames[STEPS];
    decoder *decoder;
} programme;

static int set_up(void **state) {
    programme *p = *state = allocate(1, sizeof *p);
    swarm s = {.dimensions = 3, .seed = 1, .slots = 40};
    swarm again = s;
    recorder_take(&p->first, &again);
    recorder_take(&p->second, &s);
    recorder_take(&p->second, &s);
    p->clip = shell_clip_make((shell_lattice){3, {37, 4, 3}, {1, 1, 1}}, 2);
    const packet *frames[STEPS] = {
        &p->first.joins[POSITIONS], &p->first.joins[DYE],       &p->second.predicted[POSITIONS],
        &p->second.predicted[DYE],  &p->clip.frames[POSITIONS], &p->clip.frames[DYE],
    };
    memcpy((void *)p->frames, (const void *)frames, sizeof frames);
    p->decoder = decoder_create();
    return 0;
}

static int tear_down(void **state) {
    programme *p = *state;
    recorder_clear(&p->first);
    recorder_clear(&p->second);
    shell_clip_clear(&p->clip);
    decoder_destroy(p->decoder);
    free(p);
    return 0;
}

static bool accepts(programme *p, int step, const packet *frame) {
    return read_part(p->decoder, step % 2 ? DYE : POSITIONS, frame) != NULL;
}

static void play_up_to(programme *p, int end) {
    for (int step = 0; step < end; step++)
        assert_true(accepts(p, step, p->frames[step]));
}

static packet copy_of(const packet *frame, size_t size) {
    packet copy = {{allocate(size + (size == 0), 1), size}, size};
    memcpy(copy.bytes.items, frame->bytes.items, size);
    return copy;
}

static void mend_checksum(packet *frame) {
    uint8_t *bytes = frame->bytes.items;
    uint32_t checksum = coder_checksum(bytes, frame->size - CHECKSUM_BYTES);
    for (size_t i = 0; i < CHECKSUM_BYTES; i++)
        bytes[frame->size - CHECKSUM_BYTES + i] = (uint8_t)(checksum >> 8 * i);
}

static void a_frame_cut_short_is_refused_even_with_a_right_checksum(void **state) {
    programme *p = *state;
    for (int step = 0; step < STEPS; step++) {
        for (size_t size = 0; size < p->frames[step]->size; size++) {
            packet cut = copy_of(p->frames[step], size);
            play_up_to(p, step);
            assert_false(accepts(p, step, &cut));
            // The last bytes of coded bits only pad, so a cut among them is for the checksum to
            // find.
            if (size > CHECKSUM_BYTES && size + CHECKSUM_BYTES < p->frames[step]->size) {
                mend_checksum(&cut);
                play_up_to(p, step);
                assert_false(accepts(p, step, &cut));
            }
            slab_clear(&cut.bytes);
        }
    }
}

static void a_changed_byte_is_refused(void **state) {
    programme *p = *state;
    uint64_t seed = 3;
    for (int step = 0; step < STEPS; step++) {
        for (size_t i = 0; i < p->frames[step]->size; i++) {
            packet changed = copy_of(p->frames[step], p->frames[step]->size);
            ((uint8_t *)changed.bytes.items)[i] ^= (uint8_t)(1 + next_random(&seed) % 255);
            play_up_to(p, step);
            assert_false(accepts(p, step, &changed));
            slab_clear(&changed.bytes);
        }
    }
}

// Such a frame may happen to be a sound one. The frames after it must be safe to read, too.
static void damage_behind_a_right_checksum_does_no_harm(void **state) {
    programme *p = *state;
    uint64_t seed = 4;
    int refused = 0;
    const int rounds = 1800;
    for (int round = 0; round < rounds; round++) {
        int step = round % STEPS;
        packet forged = copy_of(p->frames[step], p->frames[step]->size);
        size_t reach = round % 5 == 0 ? 16 : forged.size; // The head matters most.
        size_t place = next_random(&seed) % reach;
        ((uint8_t *)forged.bytes.items)[place] ^= (uint8_t)(1 << next_random(&seed) % 8);
        mend_checksum(&forged);
        play_up_to(p, step);
        refused += !accepts(p, step, &forged);
        for (int later = step + 1; later < STEPS; later++)
            accepts(p, later, p->frames[later]);
        slab_clear(&forged.bytes);
    }
    assert_true(refused > rounds / 2);
    play_up_to(p, STEPS);
}

static void a_frame_is_refused_without_the_one_that_it_builds_on(void **state) {
    programme *p = *state;
    play_up_to(p, 4);
    assert_false(accepts(p, 2, p->frames[2])); // Twice.
    assert_false(accepts(p, 3, p->frames[3])); // On positions that were refused.

    play_up_to(p, 3);
    assert_false(accepts(p, 1, p->frames[1])); // Of another tick.
    play_up_to(p, 5);
    assert_false(accepts(p, 3, p->frames[3])); // Of particles, on a shell.
    assert_false(accepts(p, 2, p->frames[2]));
    play_up_to(p, 1);
    assert_false(accepts(p, 5, p->frames[5])); // Of a shell, on particles.
    assert_null(decoder_read_column(p->decoder, DECODER_COLUMNS, p->frames[1]->bytes.items,
                                    p->frames[1]->size));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_cut_short_is_refused_even_with_a_right_checksum),
        cmocka_unit_test(a_changed_byte_is_refused),
        cmocka_unit_test(damage_behind_a_right_checksum_does_no_harm),
        cmocka_unit_test(a_frame_is_refused_without_the_one_that_it_builds_on),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
