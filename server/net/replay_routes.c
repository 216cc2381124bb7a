#include "server/net/replay_routes.h"

#include <inttypes.h>

#include "server/core/checkpoint_file.h"
#include "server/core/replay_files.h"
#include "server/net/downloads.h"

// It has a checkpoint that is still to be encoded, or else the bytes.
typedef struct replay_download {
    download download;
    checkpoint *checkpoint;
    byte_buffer bytes;
} replay_download;

static bool write_bytes(download *d, FILE *out, fault *f) {
    replay_download *job = (replay_download *)d;
    bool is_encoded = !job->checkpoint || checkpoint_encode(job->checkpoint, &job->bytes, f);
    checkpoint_destroy(job->checkpoint);
    if (job->bytes.length > 0)
        fwrite(job->bytes.data, 1, job->bytes.length, out);
    byte_buffer_clear(&job->bytes);
    return is_encoded;
}

static void answer_from(download *d, replay_base base) {
    byte_buffer_print(&d->headers, "Sluice-Epoch: %" PRIu64 "\r\nSluice-Tick: %" PRIu64 "\r\n",
                      base.epoch, base.tick);
    download_encode(d);
}

static void read_checkpoint(download *d) {
    const exchange *x = d->exchange;
    fault f;
    checkpoint *copy = hub_read_checkpoint(x->service->hub, &x->visitor.caller, x->match.world, &f);
    ((replay_download *)d)->checkpoint = copy;
    if (copy)
        answer_from(d, (replay_base){copy->epoch, copy->tick});
    else
        download_fail(d, &f);
}

static void read_journal(download *d) {
    const exchange *x = d->exchange;
    fault f;
    replay_base base;
    if (hub_read_journal(x->service->hub, &x->visitor.caller, x->match.world, &base,
                         &((replay_download *)d)->bytes, &f))
        answer_from(d, base);
    else
        download_fail(d, &f);
}

static void submit(exchange *x, void (*read)(download *d)) {
    replay_download *job = allocate(1, sizeof *job);
    job->download = (download){
        .exchange = x,
        .read = read,
        .write = write_bytes,
        .content_type = x->match.route->content_type,
    };
    download_submit(&job->download);
}

void get_checkpoint(exchange *x) {
    submit(x, read_checkpoint);
}

void get_journal(exchange *x) {
    submit(x, read_journal);
}
