#include "server/store/database.h"

#include <errno.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LOG_TABLE(name, body_type)                                                                 \
    "CREATE TABLE " name " (world TEXT NOT NULL, number INTEGER NOT NULL, tick INTEGER NOT NULL,"  \
    " body " body_type " NOT NULL, PRIMARY KEY (world, number)) WITHOUT ROWID;"

// The nth leads from version n of the schema to the next. One that has been released never changes.
// clang-format off
static const char *const migrations[] = {
    LOG_TABLE("journal", "TEXT")
    LOG_TABLE("events", "TEXT")
    LOG_TABLE("keys", "TEXT")
    LOG_TABLE("probes", "BLOB")
    LOG_TABLE("origins", "BLOB")
    "CREATE TABLE notes (world TEXT NOT NULL, name TEXT NOT NULL, body TEXT NOT NULL,"
    " PRIMARY KEY (world, name));",
};
// clang-format on

static const struct {
    const char *name;
    bool is_text;
} tables[STORE_LOG_COUNT] = {
    [LOG_JOURNAL] = {"journal", true},  [LOG_EVENTS] = {"events", true},
    [LOG_KEYS] = {"keys", true},        [LOG_PROBES] = {"probes", false},
    [LOG_ORIGINS] = {"origins", false},
};

struct database {
    sqlite3 *connection;
    byte_buffer path;
    sqlite3_stmt *append[STORE_LOG_COUNT];
    sqlite3_stmt *trim[STORE_LOG_COUNT];
    sqlite3_stmt *read[STORE_LOG_COUNT];
    sqlite3_stmt *note;
    sqlite3_stmt *erase;
    sqlite3_stmt *read_notes;
};

static bool refuse(const database *d, const char *doing, fault *f) {
    int error =
        sqlite3_errcode(d->connection) == SQLITE_IOERR ? sqlite3_system_errno(d->connection) : 0;
    return fail(f, STATUS_UNAVAILABLE, "cannot %s %s: %s", doing, d->path.data,
                error ? strerror(error) : sqlite3_errmsg(d->connection));
}

static bool execute(database *d, const char *statements) {
    return sqlite3_exec(d->connection, statements, NULL, NULL, NULL) == SQLITE_OK;
}

// Opening

// Each %s stands for the table.
static bool prepare(database *d, sqlite3_stmt **prepared, const char *pattern, const char *table) {
    char *text = sqlite3_mprintf(pattern, table);
    int result = sqlite3_prepare_v2(d->connection, text, -1, prepared, NULL);
    sqlite3_free(text);
    return result == SQLITE_OK;
}

static bool prepare_all(database *d) {
    for (store_log log = 0; log < STORE_LOG_COUNT; log++) {
        const char *table = tables[log].name;
        if (!prepare(d, &d->append[log], "REPLACE INTO %s VALUES (?, ?, ?, ?)", table) ||
            !prepare(d, &d->trim[log], "DELETE FROM %s WHERE world = ? AND number <= ?", table) ||
            !prepare(d, &d->read[log],
                     "SELECT number, tick, body FROM %s WHERE world = ? AND number > ?"
                     " ORDER BY number",
                     table))
            return false;
    }
    return prepare(d, &d->note,
                   "INSERT INTO %s VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET body = ?3",
                   "notes") &&
           prepare(d, &d->erase, "DELETE FROM %s WHERE world = ? AND name = ?", "notes") &&
           prepare(d, &d->read_notes, "SELECT world, name, body FROM %s ORDER BY rowid", "notes");
}

static int take_version(void *version, int count, char **values, char **names) {
    (void)count;
    (void)names;
    *(size_t *)version = strtoul(values[0], NULL, 10);
    return 0;
}

static bool migrate(database *d, fault *f) {
    size_t version = 0;
    if (sqlite3_exec(d->connection, "PRAGMA user_version", take_version, &version, NULL))
        return refuse(d, "read", f);
    if (version > COUNT_OF(migrations))
        return fail(f, STATUS_UNAVAILABLE,
                    "%s has version %zu of the schema, and this Sluice reads up to version %zu",
                    d->path.data, version, COUNT_OF(migrations));

    bool is_done = execute(d, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                              "PRAGMA journal_size_limit = 4194304");
    for (; is_done && version < COUNT_OF(migrations); version++) {
        char *step = sqlite3_mprintf("BEGIN; %s PRAGMA user_version = %d; COMMIT",
                                     migrations[version], (int)version + 1);
        is_done = execute(d, step);
        sqlite3_free(step);
    }
    return is_done || refuse(d, "set up", f);
}

// SQLite would let anyone read a file that it made. Its other files take this one's mode.
static bool make_private_file(const char *path, fault *f) {
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0)
        return fail(f, STATUS_UNAVAILABLE, "cannot open %s: %s", path, strerror(errno));
    close(file);
    return true;
}

static bool connect(database *d, fault *f) {
    const int patience_ms = 1000;
    if (sqlite3_open_v2(d->path.data, &d->connection, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK)
        return refuse(d, "open", f);
    sqlite3_busy_timeout(d->connection, patience_ms);
    return migrate(d, f) && (prepare_all(d) || refuse(d, "read", f));
}

database *database_open(const char *folder, fault *f) {
    database *d = allocate(1, sizeof *d);
    byte_buffer_print(&d->path, "%s/sluice.db", folder);
    if (make_private_file(d->path.data, f) && connect(d, f))
        return d;
    database_close(d);
    return NULL;
}

void database_close(database *d) {
    if (!d)
        return;
    for (sqlite3_stmt *left; d->connection && (left = sqlite3_next_stmt(d->connection, NULL));)
        sqlite3_finalize(left);
    sqlite3_close(d->connection);
    byte_buffer_clear(&d->path);
    free(d);
}

// Writing

static void bind_number(sqlite3_stmt *statement, int place, uint64_t number) {
    sqlite3_bind_int64(statement, place, number > INT64_MAX ? INT64_MAX : (int64_t)number);
}

static void bind_body(sqlite3_stmt *statement, int place, const store_record *r, bool is_text) {
    if (is_text)
        sqlite3_bind_text64(statement, place, r->bytes, r->size, SQLITE_STATIC, SQLITE_UTF8);
    else
        sqlite3_bind_blob64(statement, place, r->bytes, r->size, SQLITE_STATIC);
}

static sqlite3_stmt *statement_for(database *d, const store_write *w) {
    switch (w->action) {
    case STORE_APPEND:
        return d->append[w->log];
    case STORE_TRIM:
        return d->trim[w->log];
    case STORE_NOTE:
        return d->note;
    default:
        return d->erase;
    }
}

static bool carry_out(database *d, const store_write *w) {
    sqlite3_stmt *statement = statement_for(d, w);
    sqlite3_bind_text(statement, 1, w->world, -1, SQLITE_STATIC);
    if (w->action == STORE_APPEND || w->action == STORE_TRIM)
        bind_number(statement, 2, w->record.number);
    else
        sqlite3_bind_text(statement, 2, w->name, -1, SQLITE_STATIC);

    if (w->action == STORE_APPEND) {
        bind_number(statement, 3, w->record.tick);
        bind_body(statement, 4, &w->record, tables[w->log].is_text);
    } else if (w->action == STORE_NOTE) {
        bind_body(statement, 3, &w->record, true);
    }
    sqlite3_step(statement);
    return sqlite3_reset(statement) == SQLITE_OK;
}

// SQLite goes on writing to files that have lost their names, where no restart would find anything.
static bool check_files(const database *d, fault *f) {
    int has_moved = 0;
    sqlite3_file_control(d->connection, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    const char *log_path = sqlite3_filename_wal(sqlite3_db_filename(d->connection, "main"));
    return (!has_moved && access(log_path, F_OK) == 0) ||
           fail(f, STATUS_UNAVAILABLE,
                "%s or its -wal has been deleted or moved, so the server needs a restart",
                d->path.data);
}

bool database_commit(database *d, const store_write *first, fault *f) {
    bool is_written = execute(d, "BEGIN IMMEDIATE");
    for (const store_write *w = first; is_written && w; w = w->next)
        is_written = carry_out(d, w);
    if (is_written && execute(d, "COMMIT"))
        return check_files(d, f);
    refuse(d, "write to", f);
    execute(d, "ROLLBACK");
    // Emptying the write-ahead log may give the next try the room that this one lacked.
    sqlite3_wal_checkpoint_v2(d->connection, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    return false;
}

// Reading

static const char *text_at(sqlite3_stmt *row, int column) {
    return (const char *)sqlite3_column_text(row, column);
}

bool database_read_log(database *d, const char *world, store_log log, uint64_t after,
                       record_reader *take, void *context, fault *f) {
    sqlite3_stmt *rows = d->read[log];
    sqlite3_bind_text(rows, 1, world, -1, SQLITE_STATIC);
    bind_number(rows, 2, after);
    for (bool goes_on = true; goes_on && sqlite3_step(rows) == SQLITE_ROW;) {
        store_record record = {
            .number = (uint64_t)sqlite3_column_int64(rows, 0),
            .tick = (uint64_t)sqlite3_column_int64(rows, 1),
            .bytes = sqlite3_column_blob(rows, 2),
        };
        record.size = (size_t)sqlite3_column_bytes(rows, 2);
        goes_on = take(context, &record);
    }
    return sqlite3_reset(rows) == SQLITE_OK || refuse(d, "read", f);
}

bool database_read_notes(database *d, note_reader *take, void *context, fault *f) {
    sqlite3_stmt *rows = d->read_notes;
    while (sqlite3_step(rows) == SQLITE_ROW)
        take(context, text_at(rows, 0), text_at(rows, 1), text_at(rows, 2));
    return sqlite3_reset(rows) == SQLITE_OK || refuse(d, "read", f);
}
