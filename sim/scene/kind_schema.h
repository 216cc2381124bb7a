// How the scenes of one kind of world read. See docs/adding-a-kind.md.
#pragma once

#include "protocol/schema.h"
#include "sim/scene/scene.h"

typedef struct kind_schema {
    // The whole document, over `scene_schema`. It fills a `scene`, and has a row for `params`.
    schema document;
    const char *const *object_types; // Ends in NULL.
    const char *const *ops;          // Which of `force`, `dye` and `pour` it takes. Likewise.
    // What its probes and samples read, beside the time and objects' positions. Likewise.
    const char *const *measures;
    // The keys of the document that `set` replaces with `maps`. May be NULL.
    const schema *maps;
    // Whether its fluid is poured in and has a surface. Else it fills the world.
    bool is_poured;
    // Checks what rows cannot, and fixes the sizes in a document that has passed its rows.
    bool (*resolve)(json_t *document, const scene_options *options, fault *f);
    // Fills in the settings that rows do not, from the resolved document. May be NULL.
    void (*complete)(scene *s);
    // For `scene_resolution`.
    double (*resolution)(const scene *s);
    // Judges the whole scene, once it is made and after each edit, which is undone if this fails.
    // It must not read the document, which may lag behind. May be NULL.
    bool (*check)(const scene *s, fault *f);
    // Adds its own warnings to those of `scene_advice`. May be NULL.
    void (*advise)(const scene *s, json_t *advice);
    // For a kind whose probes poll the individuals in an area. Else NULL.
    size_t (*count_individuals)(const scene *s);
    // For `scene_has_cyclic_phase`. May be NULL.
    bool (*has_cyclic_phase)(const scene *s);
    // For `scene_most_solved_cells`. May be NULL.
    double (*most_solved_cells)(const scene *s);
    // For `scene_check_player_s_shape`. May be NULL.
    bool (*check_player_s_shape)(const scene *s, const object *before, const object *after,
                                 fault *f);
} kind_schema;

// The keys that every kind has.
extern const schema scene_schema;

#define SCENE_SLOT(member) SLOT(scene, member)

// Ends in NULL.
extern const struct kind *const kinds[];

// Finds the kind that a document names.
const struct kind *kind_of_document(const json_t *document, fault *f);
