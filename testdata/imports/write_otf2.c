/* Writes trace/traces.otf2 with Score-P's names for OpenACC and CUDA, from a script on standard input.
 * Each of two ranks gets the same events. A tick is 10 ns, and every line takes one:
 *     enter|leave host|stream NAME [ATTRIBUTE VALUE]...
 *     get|put BYTES        a copy to or from the device, which takes another tick */
#include <otf2/otf2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RANKS = 2, FIRST_TICK = 1000, MOST_STRINGS = 256, NAME_BYTES = 128 };

static char strings[MOST_STRINGS][NAME_BYTES];
static int is_region[MOST_STRINGS];
static OTF2_Type attribute_type[MOST_STRINGS];
static uint32_t string_count;
static uint64_t event_counts[2 * RANKS];

/* A region or an attribute has the id of its name. */
static uint32_t intern(const char *text) {
    for (uint32_t i = 0; i < string_count; i++)
        if (strcmp(strings[i], text) == 0)
            return i;
    if (string_count == MOST_STRINGS)
        abort();
    snprintf(strings[string_count], NAME_BYTES, "%s", text);
    return string_count++;
}

static OTF2_FlushType flush(void *data, OTF2_FileType type, OTF2_LocationRef location, void *caller, bool last) {
    (void)data, (void)type, (void)location, (void)caller, (void)last;
    return OTF2_FLUSH;
}

static void add_attribute(OTF2_AttributeList *list, const char *name, const char *text, int rank) {
    uint32_t id = intern(name);
    OTF2_AttributeValue value;
    if (strcmp(name, "CUDA_STREAM_REF") == 0) {
        attribute_type[id] = OTF2_TYPE_LOCATION;
        value.locationRef = RANKS + rank;
    } else if (strcmp(name, "acc_variable_name") == 0) {
        attribute_type[id] = OTF2_TYPE_STRING;
        value.stringRef = intern(text);
    } else {
        attribute_type[id] = OTF2_TYPE_UINT64;
        value.uint64 = strtoull(text, NULL, 10);
    }
    OTF2_AttributeList_AddAttribute(list, id, attribute_type[id], value);
}

static void write_line(OTF2_Archive *archive, const char *line, int rank, uint64_t tick) {
    char words[7][NAME_BYTES] = {{0}};
    sscanf(line, "%127s %127s %127s %127s %127s %127s %127s", words[0], words[1], words[2], words[3], words[4],
           words[5], words[6]);
    OTF2_EvtWriter *writer = OTF2_Archive_GetEvtWriter(archive, strcmp(words[1], "host") == 0 ? rank : RANKS + rank);
    if (!words[2][0]) {
        (words[0][0] == 'g' ? OTF2_EvtWriter_RmaGet : OTF2_EvtWriter_RmaPut)(writer, NULL, tick, rank, 0,
                                                                             strtoull(words[1], NULL, 10), 42);
        OTF2_EvtWriter_RmaOpCompleteBlocking(writer, NULL, tick + 1, rank, 42);
        return;
    }
    OTF2_AttributeList *list = OTF2_AttributeList_New();
    for (int i = 3; i < 7 && words[i][0]; i += 2)
        add_attribute(list, words[i], words[i + 1], rank);
    uint32_t region = intern(words[2]);
    is_region[region] = 1;
    (words[0][0] == 'e' ? OTF2_EvtWriter_Enter : OTF2_EvtWriter_Leave)(writer, list, tick, region);
    OTF2_AttributeList_Delete(list);
}

static void define_names(OTF2_GlobalDefWriter *writer) {
    for (uint32_t i = 0; i < string_count; i++)
        OTF2_GlobalDefWriter_WriteString(writer, i, strings[i]);
    for (uint32_t i = 0; i < string_count; i++) {
        OTF2_Paradigm paradigm = strncmp(strings[i], "acc_", 4) == 0 ? OTF2_PARADIGM_OPENACC
                                 : strcmp(strings[i], "main") == 0   ? OTF2_PARADIGM_COMPILER
                                                                     : OTF2_PARADIGM_CUDA;
        if (is_region[i])
            OTF2_GlobalDefWriter_WriteRegion(writer, i, i, i, 0, OTF2_REGION_ROLE_WRAPPER, paradigm,
                                             OTF2_REGION_FLAG_NONE, OTF2_UNDEFINED_STRING, 0, 0);
        if (attribute_type[i])
            OTF2_GlobalDefWriter_WriteAttribute(writer, i, i, 0, attribute_type[i]);
    }
}

static void define(OTF2_GlobalDefWriter *writer, uint64_t ticks) {
    uint32_t node = intern("node"), host = intern("gpu01"), thread = intern("Master thread");
    uint32_t stream = intern("CUDA[1:13]"), ranks[RANKS] = {intern("MPI Rank 0"), intern("MPI Rank 1")};
    OTF2_GlobalDefWriter_WriteClockProperties(writer, 100000000, FIRST_TICK, ticks, OTF2_UNDEFINED_TIMESTAMP);
    define_names(writer);
    OTF2_GlobalDefWriter_WriteSystemTreeNode(writer, 0, host, node, OTF2_UNDEFINED_SYSTEM_TREE_NODE);
    for (int rank = 0; rank < RANKS; rank++) {
        OTF2_GlobalDefWriter_WriteLocationGroup(writer, rank, ranks[rank], OTF2_LOCATION_GROUP_TYPE_PROCESS, 0,
                                                OTF2_UNDEFINED_LOCATION_GROUP);
        OTF2_GlobalDefWriter_WriteLocationGroup(writer, RANKS + rank, stream, OTF2_LOCATION_GROUP_TYPE_ACCELERATOR, 0,
                                                rank);
        OTF2_GlobalDefWriter_WriteLocation(writer, rank, thread, OTF2_LOCATION_TYPE_CPU_THREAD, event_counts[rank],
                                           rank);
        OTF2_GlobalDefWriter_WriteLocation(writer, RANKS + rank, stream, OTF2_LOCATION_TYPE_ACCELERATOR_STREAM,
                                           event_counts[RANKS + rank], RANKS + rank);
    }
    uint64_t members[] = {0, 1, 2, 3};
    OTF2_GlobalDefWriter_WriteGroup(writer, 0, 0, OTF2_GROUP_TYPE_COMM_LOCATIONS, OTF2_PARADIGM_CUDA,
                                    OTF2_GROUP_FLAG_NONE, 2 * RANKS, members);
    for (int rank = 0; rank < RANKS; rank++) {
        uint64_t pair[] = {rank, RANKS + rank};
        OTF2_GlobalDefWriter_WriteGroup(writer, 1 + rank, 0, OTF2_GROUP_TYPE_COMM_GROUP, OTF2_PARADIGM_CUDA,
                                        OTF2_GROUP_FLAG_NONE, 2, pair);
        OTF2_GlobalDefWriter_WriteComm(writer, rank, 0, 1 + rank, OTF2_UNDEFINED_COMM, OTF2_COMM_FLAG_NONE);
        OTF2_GlobalDefWriter_WriteRmaWin(writer, rank, 0, rank, OTF2_RMA_WIN_FLAG_NONE);
    }
}

int main(void) {
    OTF2_Archive *archive = OTF2_Archive_Open("trace", "traces", OTF2_FILEMODE_WRITE, 1 << 18, 1 << 18,
                                              OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);
    OTF2_FlushCallbacks callbacks = {.otf2_pre_flush = flush};
    OTF2_Archive_SetFlushCallbacks(archive, &callbacks, NULL);
    OTF2_Archive_SetSerialCollectiveCallbacks(archive);
    OTF2_Archive_OpenEvtFiles(archive);
    OTF2_Archive_OpenDefFiles(archive);
    intern("");
    uint64_t ticks = 0;
    for (char line[1024]; fgets(line, sizeof line, stdin); ticks++)
        for (int rank = 0; rank < RANKS; rank++)
            write_line(archive, line, rank, FIRST_TICK + ticks);
    for (int location = 0; location < 2 * RANKS; location++) {
        OTF2_EvtWriter *events = OTF2_Archive_GetEvtWriter(archive, location);
        OTF2_EvtWriter_GetNumberOfEvents(events, &event_counts[location]);
        OTF2_Archive_CloseEvtWriter(archive, events);
        OTF2_Archive_CloseDefWriter(archive, OTF2_Archive_GetDefWriter(archive, location));
    }
    OTF2_Archive_CloseEvtFiles(archive);
    OTF2_Archive_CloseDefFiles(archive);
    define(OTF2_Archive_GetGlobalDefWriter(archive), ticks);
    return OTF2_Archive_Close(archive) != OTF2_SUCCESS;
}
