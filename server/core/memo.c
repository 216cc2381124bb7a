#include "server/core/memo.h"

json_t *memo_put(json_t *memo, size_t limit, const char *key, json_t *value) {
    // jansson keeps the order in which keys were added.
    json_object_del(memo, key);
    json_object_set_new(memo, key, value);
    if (json_object_size(memo) <= limit)
        return NULL;
    void *oldest = json_object_iter(memo);
    json_t *forgotten = json_incref(json_object_iter_value(oldest));
    json_object_del(memo, json_object_iter_key(oldest));
    return forgotten;
}
