/* Reads the trace that otf2_writer.c wrote, one thread after the other, and only counts the directives. */
#include <otf2/otf2.h>
#include <stdio.h>

static OTF2_CallbackCode count(OTF2_LocationRef location, OTF2_TimeStamp time, uint64_t position, void *directives,
                               OTF2_AttributeList *attributes, OTF2_RegionRef region) {
    (void)location, (void)time, (void)position, (void)attributes, (void)region;
    ++*(unsigned long *)directives;
    return OTF2_CALLBACK_SUCCESS;
}

int main(int argc, char **argv) {
    OTF2_Reader *reader = argc == 2 ? OTF2_Reader_Open(argv[1]) : NULL;
    if (!reader)
        return 2;
    uint64_t threads, events;
    unsigned long directives = 0;
    OTF2_Reader_SetSerialCollectiveCallbacks(reader);
    OTF2_Reader_GetNumberOfLocations(reader, &threads);
    for (uint64_t i = 0; i < threads; i++)
        OTF2_Reader_SelectLocation(reader, i);
    OTF2_Reader_OpenEvtFiles(reader);
    OTF2_EvtReaderCallbacks *callbacks = OTF2_EvtReaderCallbacks_New();
    OTF2_EvtReaderCallbacks_SetEnterCallback(callbacks, count);
    for (uint64_t i = 0; i < threads; i++) {
        OTF2_EvtReader *thread = OTF2_Reader_GetEvtReader(reader, i);
        OTF2_Reader_RegisterEvtCallbacks(reader, thread, callbacks, &directives);
        OTF2_Reader_ReadAllLocalEvents(reader, thread, &events);
        OTF2_Reader_CloseEvtReader(reader, thread);
    }
    printf("%lu\n", directives);
    return directives ? 0 : 1;
}
