#include "file.h"

#include "buffer.h"
#include "clock.h"
#include "crc.h"
#include "file_names.h"
#include "message.h"
#include "process.h"
#include "runtime.h"
#include "spool.h"

#include <errno.h>
#include <unistd.h>

static struct acct_claim claim;
static struct acct_guarded_file output, spool;
static struct acct_state state;
static atomic_bool stopped;
static bool forked;

bool acct_file_stopped(void) {
    return stopped;
}

static void stamp(struct acct_state *target) {
    struct acct_instant now = acct_clock_now();
    target->magic = ACCT_FILE_MAGIC;
    target->version = ACCT_FORMAT_VERSION;
    target->ticks = now.ticks;
    target->ns = now.ns;
    target->runtime = acct_runtime();
    target->checksum = acct_crc(&target->length, target + 1);
}

/* One small write, which a kill cannot tear. */
static bool write_state(void) {
    stamp(&state);
    return acct_guarded_write(&output, &state, sizeof state, 0);
}

static void stop_because(enum acct_stop reason, const char *explanation) {
    if (atomic_exchange(&stopped, true))
        return;
    acct_invalidate_caches();
    acct_say("%s %s: %s; the program goes on", state.chunks ? "stopped recording to" : "cannot record to",
             claim.path[0] ? claim.path : acct_process.run.output, explanation);
    state.stop_reason = reason;
    if (!state.left_out)
        state.stop_ns = acct_clock_ns();
    if (state.length)
        write_state();
}

void acct_file_stop(enum acct_stop reason) {
    static const char *const explanations[] = {
        [ACCT_STOP_DISK_FULL] = "the disk or the quota is full",
        [ACCT_STOP_SIZE_LIMIT] = "the file size limit (ulimit -f) is reached",
        [ACCT_STOP_FILE_LOST] = "the program closed the file, and it cannot be opened again",
        [ACCT_STOP_NO_MEMORY] = "there is no memory left",
        [ACCT_STOP_NO_SPOOL] = "no local folder takes the spool file (set ACCT_SPOOL to an absolute path)",
    };
    stop_because(reason, explanations[reason] ? explanations[reason] : strerror(errno));
}

static bool stop_on_errno(void) {
    acct_file_stop(errno == ENOSPC || errno == EDQUOT ? ACCT_STOP_DISK_FULL
                   : errno == EFBIG                   ? ACCT_STOP_SIZE_LIMIT
                   : errno == EBADF                   ? ACCT_STOP_FILE_LOST
                   : errno == ENOMEM                  ? ACCT_STOP_NO_MEMORY
                                                      : ACCT_STOP_WRITE_FAILED);
    return false;
}

struct full_header {
    struct acct_header fixed;
    uint8_t strings[5 * PATH_MAX];
};

/* Completes a header that is zero but for its state. */
static void fill(struct full_header *header, const char *program, const char *spool_path, uint64_t flags) {
    struct acct_buffer strings = acct_buffer_over(header->strings, sizeof header->strings);
    acct_put_string(&strings, acct_process.run.host);
    acct_put_string(&strings, program);
    acct_put_string(&strings, acct_process.run.directory);
    acct_put_string(&strings, acct_runtime_library());
    acct_put_string(&strings, spool_path);
    acct_put_number(&strings, (uint64_t)acct_process.run.job_size);

    struct acct_identity *identity = &header->fixed.identity;
    identity->size = (uint32_t)acct_round_up(sizeof *identity + (size_t)(strings.next - strings.start), 8);
    identity->start_epoch_ns = acct_clock.start_epoch_ns;
    identity->pid = (uint32_t)getpid();
    identity->rank = acct_process.run.rank;
    identity->flags = flags;
    memcpy(identity->run_id, acct_process.run.id, sizeof identity->run_id);
    header->fixed.state.length = sizeof state + identity->size;
    identity->checksum = acct_crc(&identity->size, (uint8_t *)header + header->fixed.state.length);
    stamp(&header->fixed.state);
}

static bool write_header(void) {
    static struct full_header header;
    memset(&header, 0, sizeof header);
    header.fixed.state = state;
    fill(&header, acct_process.program, spool.path,
         (forked ? ACCT_FLAG_FORKED : 0) | (claim.sibling ? ACCT_FLAG_SIBLING : 0) |
             (acct_process.watches_errors ? ACCT_FLAG_ERRORS : 0));
    state = header.fixed.state;
    return acct_guarded_write(&output, &header, state.length, 0) &&
           (!spool.path || acct_guarded_write(&spool, &header, state.length, 0));
}

/* A marker is a header alone. Its buffers are mapped: the stack may be small, and static memory a parent's. */
static void leave_marker(enum acct_name first, enum acct_name last, const char *program, uint64_t flags) {
    struct {
        struct acct_claim claim;
        struct full_header header;
    } *marker = acct_allocate(sizeof *marker, 0);
    if (!marker)
        return;
    int fd = acct_claim(&acct_process.run, first, last, &marker->claim);
    if (fd >= 0) {
        struct acct_guarded_file file;
        acct_guarded_adopt(&file, fd, marker->claim.path);
        marker->header.fixed.state.ended = true;
        fill(&marker->header, program, NULL, flags | ACCT_FLAG_SIBLING);
        acct_guarded_write(&file, &marker->header, marker->header.fixed.state.length, 0);
        acct_guarded_close(&file);
    }
    munmap(marker, sizeof *marker);
}

void acct_file_mark_escape(const char *program, bool is_static) {
    if (acct_process.run.id[0])
        leave_marker(ACCT_PID_NAME, ACCT_LAST_NAME, program, ACCT_FLAG_ESCAPED | (is_static ? ACCT_FLAG_STATIC : 0));
}

static bool create(void) {
    int fd = acct_claim(&acct_process.run, ACCT_OWN_NAME, ACCT_LAST_NAME, &claim);
    if (fd < 0 && claim.foreign)
        stop_because(ACCT_STOP_WRITE_FAILED, "it exists and is not a recording");
    else if (fd < 0 && errno == EEXIST)
        stop_because(ACCT_STOP_WRITE_FAILED, "its .old file is not a recording");
    if (fd < 0)
        return stop_on_errno();
    bool spool_missing = acct_spool_needed(fd) && !acct_spool_create(&spool);
    acct_guarded_adopt(&output, fd, claim.path);
    if (!write_header())
        return stop_on_errno();
    if (spool.path && state.ended)
        unlink(spool.path);
    if (spool_missing)
        acct_file_stop(ACCT_STOP_NO_SPOOL);
    return !spool_missing;
}

void acct_file_leave_out(void) {
    if (stopped || (!output.path && !create()) || state.left_out == INT32_MAX)
        return;
    if (!state.left_out)
        state.stop_ns = acct_clock_ns();
    state.left_out++;
    /* After a longjmp out of a call, all later ones come here, and a write for each would be slow. */
    if ((state.ended || (state.left_out & (state.left_out - 1u)) == 0) && !write_state())
        stop_on_errno();
}

bool acct_file_is_spooled(void) {
    return spool.path;
}

bool acct_file_open_chunk(struct acct_open_chunk *place, struct acct_chunk header) {
    if (stopped || (!output.path && !create()))
        return false;
    place->offset = spool.path ? (uint64_t)place->spool_slot * ACCT_MAX_CHUNK : state.length;
    struct acct_chunk *chunk =
        acct_guarded_map(spool.path ? &spool : &output, place->offset, header.capacity, &place->window);
    if (!chunk)
        return stop_on_errno();
    struct acct_instant now = acct_clock_now();
    header.ticks = now.ticks;
    header.ns = now.ns;
    header.checksum = acct_crc(&header.thread, &header.checked);
    __atomic_store_n(&chunk->magic, 0, __ATOMIC_SEQ_CST);
    *chunk = header;
    __atomic_store_n(&chunk->magic, ACCT_CHUNK_MAGIC, __ATOMIC_RELEASE);
    place->chunk = chunk;

    if (!spool.path)
        state.length += header.capacity;
    if (header.thread >= state.threads)
        state.threads = header.thread + 1;
    if (!spool.path || !state.ended) /* Else it may never reach the file, and must not be missed. */
        state.chunks++;
    return write_state() || stop_on_errno();
}

/* Returns the size of the chunk up to the end of what was checksummed. */
static size_t checksum(struct acct_chunk *chunk, uint64_t sealed) {
    uint64_t used = __atomic_load_n(&chunk->used, __ATOMIC_ACQUIRE);
    uint64_t crc = acct_crc(chunk + 1, (uint8_t *)(chunk + 1) + used);
    __atomic_store_n(&chunk->checked, crc << 32 | sealed | used, __ATOMIC_RELEASE);
    return sizeof *chunk + used;
}

static void append_from_spool(const struct acct_chunk *chunk, size_t size) {
    struct acct_chunk header = {0};
    memcpy(&header, chunk, offsetof(struct acct_chunk, used));
    header.used = size - sizeof header;
    uint64_t offset = acct_round_up(state.length, 8);
    if (acct_guarded_write(&output, &header, sizeof header, offset) &&
        acct_guarded_write(&output, chunk + 1, header.used, offset + sizeof header)) {
        state.length = offset + size;
        write_state();
        return;
    }
    stop_on_errno();
    acct_guarded_truncate(&output, state.length);
    if (!state.ended)
        state.chunks--;
    if (chunk->ns < state.stop_ns)
        state.stop_ns = chunk->ns;
    write_state();
}

void acct_file_checkpoint(struct acct_open_chunk *place) {
    if (!place->chunk)
        return;
    size_t size = checksum(place->chunk, 0);
    if (spool.path)
        append_from_spool(place->chunk, size);
}

void acct_file_seal_chunk(struct acct_open_chunk *place) {
    if (!place->chunk)
        return;
    size_t size = checksum(place->chunk, ACCT_CHUNK_SEALED), capacity = place->chunk->capacity;
    if (spool.path)
        append_from_spool(place->chunk, size);
    acct_window_unmap(&place->window);
    place->chunk = NULL;
    if (!spool.path && place->offset + capacity == state.length && capacity - size > 1024) {
        /* The state goes first: a file shorter than its state says counts as cut. */
        state.length = place->offset + acct_round_up(size, 8);
        if (write_state())
            acct_guarded_truncate(&output, state.length);
    }
}

void acct_file_finish(int exit_status) {
    if (acct_process.leads_rank && !output.path && !stopped)
        leave_marker(ACCT_OWN_NAME, ACCT_OWN_NAME, acct_process.program, ACCT_FLAG_IDLE);
    state.ended = true;
    state.exit_status = exit_status & 0xff;
    if (state.length)
        write_state();
    if (spool.path)
        unlink(spool.path);
}

void acct_file_after_fork(void) {
    forked |= output.path != NULL;
    acct_guarded_close(&output);
    acct_guarded_close(&spool);
    memset(&state, 0, sizeof state);
    stopped = false; /* The child has a file of its own, or says why not. */
    claim.path[0] = '\0';
}
