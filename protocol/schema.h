// The one table. Each command argument and scene key is a row, and one walker checks a jansson tree
// against the rows and fills a typed struct. JSON Schemas, TypeScript types and the reference page
// are written from the same rows.
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "protocol/byte_buffer.h"
#include "protocol/fault.h"
#include "protocol/role.h"
#include "protocol/tree.h"

// Each with what it fills. Pointers are borrowed from the tree.
typedef enum value_type {
    VALUE_BOOL,    // bool
    VALUE_INTEGER, // int or int64_t. 2.0 is an integer too.
    VALUE_NUMBER,  // double
    VALUE_NAME,    // const char * or char[NAME_MAX_LENGTH + 1]
    VALUE_TEXT,    // const char *, of `min` to `max` bytes
    VALUE_CHOICE,  // An enum: the index among `choices`.
    VALUE_ID,      // const json_t *: a number, or text of at most `max` bytes.
    VALUE_TUPLE,   // An array of exactly `max` numbers or integers, each an `item`.
    VALUE_VECTOR,  // double[3]: an `item` for each of the world's dimensions.
    VALUE_TURN,    // double[3]: one `item`, about z; or in 3D one for each axis.
    VALUE_LIST,    // const json_t *: from `min` to `max` of `item`.
    VALUE_RECORD,  // A struct, by the rows of `record`.
    VALUE_EITHER,  // const json_t *: one of `choices`, or a map by the rows of `record`.
    VALUE_MAP,     // const json_t *: a map, which the code that takes it checks.
} value_type;

typedef struct schema_value {
    value_type type;
    double min;
    double max;
    const char *unit;
    const char *const *choices; // Ends in NULL.
    const struct schema_value *item;
    const struct schema *record;
    const char *title; // Its name as a generated type. For a map, the type that it holds.
    bool has_names;    // For a map: it holds any number of that type, each under a name.
    bool takes_number; // For a vector: one `item` may stand for it, and then nothing is stored.
    // For a choice: why a word that exists elsewhere is not one here, or NULL. May be NULL.
    const char *(*explain)(const char *word);
} schema_value;

// Where a row's value goes in the struct. A row without a slot is only checked.
typedef struct schema_slot {
    size_t offset;
    size_t size;
} schema_slot;

#define SLOT(type, member)                                                                         \
    { offsetof(type, member), sizeof(__typeof__(((type *)0)->member)) }

typedef struct schema_row {
    const char *name;
    const schema_value *value;
    const char *help;
    bool is_required;
    bool is_nullable;   // Generated types offer null, though every optional row takes it.
    double preset;      // The default of a bool, an integer, a number or a choice.
    const char *absent; // In place of a default: what leaving it out means, or empty.
    role role;          // What giving it needs, where that is more than its command does.
    schema_slot slot;
    schema_slot given; // A bool that says whether it was there.
} schema_row;

typedef struct schema {
    const char *title; // Its name as a type, in generated files.
    const char *help;
    const schema_row *rows; // Ends in a row without a name.
    // More rows for the same map and the same struct, which several schemas share.
    const struct schema *base;
    // Keys of which exactly one must be given. Ends in NULL.
    const char *const *one_of;
} schema;

// Schemas of which a map follows one, as its tag says.
typedef struct schema_family {
    const char *title;
    const char *help;
    const schema *members[32];
    size_t count;
} schema_family;

// Values to write in a row.
#define NUMBER(low, high, in)                                                                      \
    (&(const schema_value){.type = VALUE_NUMBER, .min = (low), .max = (high), .unit = (in)})
#define INTEGER(low, high)                                                                         \
    (&(const schema_value){.type = VALUE_INTEGER, .min = (low), .max = (high)})
#define TEXT(low, high) (&(const schema_value){.type = VALUE_TEXT, .min = (low), .max = (high)})
#define CHOICE(names) (&(const schema_value){.type = VALUE_CHOICE, .choices = (names)})
#define TUPLE(count, of) (&(const schema_value){.type = VALUE_TUPLE, .max = (count), .item = (of)})
#define VECTOR(of) (&(const schema_value){.type = VALUE_VECTOR, .item = (of)})
#define TURN(of) (&(const schema_value){.type = VALUE_TURN, .item = (of)})
#define LIST(low, high, of)                                                                        \
    (&(const schema_value){.type = VALUE_LIST, .min = (low), .max = (high), .item = (of)})
#define RECORD(of) (&(const schema_value){.type = VALUE_RECORD, .record = (of)})
#define MAP(of) (&(const schema_value){.type = VALUE_MAP, .title = (of)})
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define ROWS(...) ((const schema_row[]){__VA_ARGS__, {0}})

// The first row of a schema that is one of several, and says which: `TAG_ROW("op", "force")`.
#define TAG_ROW(key, word)                                                                         \
    { .name = (key), .value = CHOICE(WORDS(word)), .is_required = true }

extern const schema_value bool_value;
extern const schema_value name_value;

// The largest integer that every client's numbers hold exactly.
#define LARGEST_INTEGER 9007199254740991.0

// Checks a map and fills `out`, which the caller has zeroed and which may be NULL. Null stands for
// an absent key. A failure names the key, its range and, for a near miss, the likely word.
bool schema_read(const schema *s, const json_t *map, const tree_path *at, void *out, fault *f);

// Checks one value and stores nothing.
bool schema_check(const schema_value *expected, const json_t *value, const tree_path *at, fault *f);

// The same two for a world of 2 or 3 dimensions. Those above take the vectors of either.
bool schema_read_in(int dimensions, const schema *s, const json_t *map, const tree_path *at,
                    void *out, fault *f);
bool schema_check_in(int dimensions, const schema_value *expected, const json_t *value,
                     const tree_path *at, fault *f);

// Reads the key of a map that says which schema the rest follows: one of `names`, ending in NULL.
bool schema_read_tag(const json_t *map, const char *key, const char *const *names,
                     const tree_path *at, int *index, fault *f);

// Counts through the schema's own rows and then its bases'. NULL is past the last.
const schema_row *schema_row_at(const schema *s, size_t index);
// Fails, with the likely word, if there is no such row.
const schema_row *schema_find_row(const schema *s, const char *name, const tree_path *at, fault *f);

// The default of a row as a new value, or NULL if it has none.
json_t *schema_preset(const schema_row *row);

// Appends what a value must be, as `a number from 0 to 1`. Zero dimensions is either.
void schema_describe(int dimensions, const schema_value *value, byte_buffer *out);

// The unit of a value or of its elements, or NULL.
const char *schema_unit(const schema_value *value);
