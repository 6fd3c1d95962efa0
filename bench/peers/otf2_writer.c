/* Stands behind the collector's own entry points and writes OTF2: an Enter with six attributes, and a Leave. */
#include "openacc/call_record.h"
#include "core/clock.h"

#include <otf2/OTF2_Pthread_Locks.h>
#include <otf2/otf2.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { CHUNK = 4 << 20, MOST_THREADS = 256 };

ACCT_THREAD_LOCAL bool acct_inside_call;
static ACCT_THREAD_LOCAL OTF2_EvtWriter *writer;
static ACCT_THREAD_LOCAL OTF2_AttributeList *attributes;
static OTF2_Archive *archive;
static OTF2_EvtWriter *writers[MOST_THREADS];
static atomic_uint thread_count;

static OTF2_FlushType flush(void *data, OTF2_FileType type, OTF2_LocationRef location, void *caller, bool final) {
    (void)data, (void)type, (void)location, (void)caller, (void) final;
    return OTF2_FLUSH;
}

__attribute__((constructor)) static void open_archive(void) {
    static OTF2_FlushCallbacks callbacks = {flush, NULL};
    acct_clock_start();
    archive = OTF2_Archive_Open(getenv("OTF2_FOLDER"), "trace", OTF2_FILEMODE_WRITE, CHUNK, CHUNK, OTF2_SUBSTRATE_POSIX,
                                OTF2_COMPRESSION_NONE);
    OTF2_Archive_SetFlushCallbacks(archive, &callbacks, NULL);
    OTF2_Archive_SetSerialCollectiveCallbacks(archive);
    OTF2_Pthread_Archive_SetLockingCallbacks(archive, NULL);
    OTF2_Archive_OpenEvtFiles(archive);
}

__attribute__((destructor)) static void close_archive(void) {
    OTF2_GlobalDefWriter *definitions = OTF2_Archive_GetGlobalDefWriter(archive);
    for (unsigned i = 0; i < thread_count; i++) {
        OTF2_GlobalDefWriter_WriteLocation(definitions, i, 0, OTF2_LOCATION_TYPE_CPU_THREAD, 0, 0);
        OTF2_Archive_CloseEvtWriter(archive, writers[i]);
    }
    OTF2_Archive_CloseEvtFiles(archive);
    OTF2_Archive_Close(archive);
}

void acct_call_begin(const struct acct_call *call, struct acct_real *real) {
    (void)real;
    acct_inside_call = true;
    if (!writer) {
        unsigned number = thread_count++;
        writer = writers[number] = OTF2_Archive_GetEvtWriter(archive, number);
        attributes = OTF2_AttributeList_New();
    }
    /* Less than acct records, which keeps every wait and every data clause. */
    OTF2_AttributeList_AddUint64(attributes, 0, call->caller);
    OTF2_AttributeList_AddInt32(attributes, 1, call->async);
    OTF2_AttributeList_AddInt32(attributes, 2, call->wait_count ? call->waits[0] : 0);
    OTF2_AttributeList_AddUint64(attributes, 3, call->maps.count ? (uintptr_t)call->maps.addresses[0] : 0);
    OTF2_AttributeList_AddUint64(attributes, 4, call->maps.count ? call->maps.sizes[0] : 0);
    OTF2_AttributeList_AddUint16(attributes, 5, call->maps.count ? call->maps.kinds[0] : 0);
    OTF2_EvtWriter_Enter(writer, attributes, acct_ticks(), call->entry);
}

void acct_call_end(const struct acct_call *call, int64_t result) {
    (void)result;
    OTF2_EvtWriter_Leave(writer, NULL, acct_ticks(), call->entry);
    acct_inside_call = false;
}
