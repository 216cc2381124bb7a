#include "server/net/thumbnail_route.h"

#include <stdlib.h>
#include <string.h>

#include "server/export/export.h"
#include "server/export/thumbnail.h"
#include "server/net/downloads.h"
#include "server/net/system_time.h"

enum {
    MOST_KEPT = 256
};

// However many ask, a running world is drawn no more often than this.
static const double fresh_seconds = 3;

typedef struct thumbnail_download {
    download download;
    json_t *outline; // The world's, from when the reading began.
    thumbnail_parts parts;
    size_t read_count;
    json_t *kept_png; // If it needs no drawing.
} thumbnail_download;

static bool has_same(const json_t *a, const json_t *b, const char *key) {
    return json_equal(json_object_get(a, key), json_object_get(b, key));
}

// What is kept of a world is its outline, with `png` and `drawn_at`.
static json_t *find_kept(const exchange *x, const json_t *outline) {
    const json_t *kept = json_object_get(x->service->thumbnails, x->match.world);
    double age = system_time_monotonic() - json_real_value(json_object_get(kept, "drawn_at"));
    bool is_current = has_same(kept, outline, "epoch") && has_same(kept, outline, "look") &&
                      (has_same(kept, outline, "tick") || age < fresh_seconds);
    return is_current ? json_object_get(kept, "png") : NULL;
}

static void keep(download *d) {
    thumbnail_download *job = (thumbnail_download *)d;
    json_t *all = d->exchange->service->thumbnails;
    if (d->fault.status == STATUS_OK && !job->kept_png) {
        if (json_object_size(all) >= MOST_KEPT)
            json_object_del(all, json_object_iter_key(json_object_iter(all)));
        json_object_set_new(job->outline, "png",
                            json_stringn_nocheck(d->body.data, d->body.length));
        json_object_set_new(job->outline, "drawn_at", json_real(system_time_monotonic()));
        json_object_set(all, d->exchange->match.world, job->outline);
    }
    thumbnail_parts_clear(&job->parts);
    json_decref(job->kept_png);
    json_decref(job->outline);
}

static bool write_thumbnail(download *d, FILE *out, fault *f) {
    const thumbnail_download *job = (thumbnail_download *)d;
    if (!job->kept_png)
        return thumbnail_write(&job->parts, out, f);
    fwrite(json_string_value(job->kept_png), 1, json_string_length(job->kept_png), out);
    return true;
}

static void read_next(thumbnail_download *job);

static void take_field(void *context, const field_values *read, const fault *f) {
    thumbnail_download *job = context;
    if (f) {
        download_fail(&job->download, f);
        return;
    }
    job->parts.fields[job->read_count++] = *read;
    read_next(job);
}

static void read_next(thumbnail_download *job) {
    const exchange *x = job->download.exchange;
    const char *name = thumbnail_field_name(&job->parts, job->read_count);
    if (name)
        hub_read_field(x->service->hub, &x->visitor.caller, x->match.world, name, 0,
                       (field_responder){.respond = take_field, .context = job});
    else
        download_encode(&job->download);
}

static void read_world(download *d) {
    thumbnail_download *job = (thumbnail_download *)d;
    const exchange *x = d->exchange;
    fault f;
    job->outline = hub_outline(x->service->hub, &x->visitor.caller, x->match.world, &f);
    if (!job->outline) {
        download_fail(d, &f);
        return;
    }
    job->kept_png = json_incref(find_kept(x, job->outline));
    if (job->kept_png) {
        download_encode(d);
        return;
    }
    job->parts.kind = json_string_value(json_object_get(job->outline, "kind"));
    job->parts.look = json_object_get(job->outline, "look");
    read_next(job);
}

void get_thumbnail(exchange *x) {
    thumbnail_download *job = allocate(1, sizeof *job);
    job->download = (download){
        .exchange = x,
        .read = read_world,
        .write = write_thumbnail,
        .end = keep,
        .content_type = MEDIA_PNG,
    };
    download_submit(&job->download);
}
