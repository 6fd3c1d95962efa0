/* The raw format, as docs/raw-format.md defines it. Numbers are stored, so add at the end only. */
#pragma once

#include <stdint.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && sizeof(void *) == 8, "needs a little-endian 64-bit CPU");

#define ACCT_FILE_MAGIC UINT64_C(0x1a0a0d5443434189)    /* \x89ACCT\r\n\x1a */
#define ACCT_CHUNK_MAGIC UINT64_C(0x4b4e484354434189)   /* \x89ACTCHNK */
#define ACCT_SUMMARY_MAGIC UINT64_C(0x4d4d555354434189) /* \x89ACTSUMM */
#define ACCT_CHUNK_SEALED UINT64_C(0x80000000)

enum {
    ACCT_FORMAT_VERSION = 3,
    ACCT_MAX_CHUNK = 1048576,
    ACCT_MAX_IDS = 8192,
    ACCT_MAX_DEPTH = 16,
    ACCT_MAX_VARIED = 385,
    ACCT_ADDRESS_SLOTS = 8,
    ACCT_RUN_ID_SIZE = 128,
    ACCT_SUMMARY_SIZE = 14,
};

/* The start of a file, rewritten as the run goes on. */
struct acct_state {
    uint64_t magic;
    uint32_t version;
    uint32_t checksum; /* of the fields below */
    uint64_t length;
    uint64_t ticks, ns;
    uint64_t stop_ns;
    uint32_t threads, chunks;
    uint32_t runtime, stop_reason;
    uint32_t ended : 1, left_out : 31;
    int32_t exit_status;
};

/* Follows the state and never changes. Then come host, program, directory, runtime library, spool, and job size. */
struct acct_identity {
    uint32_t checksum; /* of the fields below and the strings */
    uint32_t size;     /* with the strings */
    uint64_t start_epoch_ns;
    uint32_t pid;
    int32_t rank;
    uint64_t flags;
    char run_id[ACCT_RUN_ID_SIZE];
};

struct acct_header {
    struct acct_state state;
    struct acct_identity identity;
};

struct acct_chunk {
    uint64_t magic;
    uint32_t checksum; /* of the fields from thread to system_thread */
    uint32_t thread, index, capacity;
    uint64_t ticks, ns;
    uint32_t depth, system_thread;
    uint64_t checked; /* a length, ACCT_CHUNK_SEALED and a checksum in one word, so that a kill cannot part them */
    uint64_t used;
};

enum acct_flag {
    ACCT_FLAG_FORKED = 1,
    ACCT_FLAG_SIBLING = 2,
    ACCT_FLAG_ERRORS = 4,
    ACCT_FLAG_IDLE = 8,
    ACCT_FLAG_ESCAPED = 16,
    ACCT_FLAG_STATIC = 32,
};

enum acct_call_flag { ACCT_CALL_HOST_FALLBACK = 1, ACCT_CALL_TRUNCATED = 2 };

enum acct_head { ACCT_HEAD_GENERAL = 0, ACCT_HEAD_BEGIN = 1, ACCT_HEAD_END = 2, ACCT_HEAD_END_WITH_RESULT = 3 };

enum acct_record {
    ACCT_RECORD_VARIED_BEGIN = 0,
    ACCT_RECORD_MODULE = 1,
    ACCT_RECORD_DEVICE = 2,
    ACCT_RECORD_CALL_SITE = 3,
    ACCT_RECORD_CALLBACK_SITE = 4,
    ACCT_RECORD_SHAPE = 5,
    ACCT_RECORD_NOTE = 6,
    ACCT_RECORD_SUMMARY = 7,
};

enum acct_topic { ACCT_TOPIC_ERRORS, ACCT_TOPIC_COUNTERS, ACCT_TOPIC_ACCESSES, ACCT_TOPIC_DEVICE };

enum acct_detail { ACCT_DETAIL_NONE = 0, ACCT_DETAIL_DATA = 1, ACCT_DETAIL_LAUNCH = 2 };

enum acct_stop {
    ACCT_STOP_NONE,
    ACCT_STOP_DISK_FULL,
    ACCT_STOP_SIZE_LIMIT,
    ACCT_STOP_FILE_LOST,
    ACCT_STOP_NO_MEMORY,
    ACCT_STOP_WRITE_FAILED,
    ACCT_STOP_NO_SPOOL,
};

enum acct_runtime {
    ACCT_RUNTIME_NONE,
    ACCT_RUNTIME_GCC,
    ACCT_RUNTIME_GCC_CALLBACKS,
    ACCT_RUNTIME_NVHPC,
    ACCT_RUNTIME_CRAY,
    ACCT_RUNTIME_CLACC,
    ACCT_RUNTIME_UNKNOWN,
};

enum acct_entry {
    ACCT_ENTRY_GOACC_PARALLEL,
    ACCT_ENTRY_GOACC_DATA_START,
    ACCT_ENTRY_GOACC_DATA_END,
    ACCT_ENTRY_GOACC_ENTER_DATA,
    ACCT_ENTRY_GOACC_EXIT_DATA,
    ACCT_ENTRY_GOACC_ENTER_EXIT_DATA,
    ACCT_ENTRY_GOACC_UPDATE,
    ACCT_ENTRY_GOACC_WAIT,
    ACCT_ENTRY_GOACC_DECLARE,
    ACCT_ENTRY_ACC_COPYIN,
    ACCT_ENTRY_ACC_CREATE,
    ACCT_ENTRY_ACC_COPYOUT,
    ACCT_ENTRY_ACC_COPYOUT_FINALIZE,
    ACCT_ENTRY_ACC_DELETE,
    ACCT_ENTRY_ACC_DELETE_FINALIZE,
    ACCT_ENTRY_ACC_UPDATE_DEVICE,
    ACCT_ENTRY_ACC_UPDATE_SELF,
    ACCT_ENTRY_ACC_MEMCPY_TO_DEVICE,
    ACCT_ENTRY_ACC_MEMCPY_FROM_DEVICE,
    ACCT_ENTRY_ACC_MALLOC,
    ACCT_ENTRY_ACC_FREE,
    ACCT_ENTRY_ACC_MAP_DATA,
    ACCT_ENTRY_ACC_UNMAP_DATA,
    ACCT_ENTRY_ACC_DEVICEPTR,
    ACCT_ENTRY_ACC_IS_PRESENT,
    ACCT_ENTRY_ACC_ATTACH,
    ACCT_ENTRY_ACC_DETACH,
    ACCT_ENTRY_ACC_DETACH_FINALIZE,
    ACCT_ENTRY_ACC_WAIT,
    ACCT_ENTRY_ACC_WAIT_ALL,
    ACCT_ENTRY_ACC_ASYNC_TEST,
    ACCT_ENTRY_ACC_ASYNC_TEST_ALL,
    ACCT_ENTRY_ACC_INIT,
    ACCT_ENTRY_ACC_SHUTDOWN,
    ACCT_ENTRY_ACC_SET_DEVICE_TYPE,
    ACCT_ENTRY_ACC_SET_DEVICE_NUM,
    ACCT_ENTRY_ACC_GET_NUM_DEVICES,
    ACCT_ENTRY_ACC_GET_DEVICE_TYPE,
    ACCT_ENTRY_ACC_GET_CUDA_STREAM,
    ACCT_ENTRY_ACC_SET_CUDA_STREAM,
    ACCT_ENTRY_ACC_MEMCPY_DEVICE,
    ACCT_ENTRY_ACC_WAIT_ANY,
    ACCT_ENTRY_ACC_SET_DEFAULT_ASYNC,
};
