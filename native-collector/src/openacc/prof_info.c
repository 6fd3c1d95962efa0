#include "prof_info.h"

#include <string.h>

/* Byte offsets in acc_prof_info. */
struct layout {
    int device_type, device_type_size, device_number, thread, async, file, function, line, end_line;
};

static const struct layout common = {12, 4, 16, 20, 24, 40, 48, 56, 60};
static const struct layout cray = {16, 8, 24, 28, 32, 48, 56, 64, 68}; /* Its acc_device_t has 64 bits. */

enum { VALID_BYTES = 4, COMMON_SIZE = 72 };

/* Byte offsets in acc_event_info. */
enum { PARENT_CONSTRUCT = 8, IMPLICIT = 12, NAME = 24, BYTES = 32, HOST_ADDRESS = 40, DEVICE_ADDRESS = 48 };

/* What lies past valid_bytes may be uninitialised, or not there at all. */
struct view {
    const uint8_t *bytes;
    int32_t valid_bytes;
};

static struct view view_of(const void *info) {
    struct view view = {info, 0};
    if (info)
        memcpy(&view.valid_bytes, view.bytes + VALID_BYTES, sizeof view.valid_bytes);
    return view;
}

static int64_t field(struct view view, int offset, int size) {
    int32_t narrow;
    int64_t wide;
    if (offset + size > view.valid_bytes)
        return ACCT_UNKNOWN;
    if (size == sizeof narrow) {
        memcpy(&narrow, view.bytes + offset, sizeof narrow);
        return narrow;
    }
    memcpy(&wide, view.bytes + offset, sizeof wide);
    return wide;
}

static const char *text(struct view view, int offset) {
    int64_t address = field(view, offset, 8);
    return address == ACCT_UNKNOWN ? NULL : (const char *)address;
}

static enum acct_detail detail_of(int event) {
    if ((event >= ACCT_EVENT_CREATE && event <= ACCT_EVENT_FREE) || event == ACCT_EVENT_UPLOAD_START ||
        event == ACCT_EVENT_DOWNLOAD_START)
        return ACCT_DETAIL_DATA;
    return event == ACCT_EVENT_LAUNCH_START ? ACCT_DETAIL_LAUNCH : ACCT_DETAIL_NONE;
}

struct acct_callback acct_decode_callback(enum acct_runtime runtime, const void *prof_info, const void *event_info) {
    struct view general = view_of(prof_info), specific = view_of(event_info);
    const struct layout *layout = runtime == ACCT_RUNTIME_CRAY && general.valid_bytes != COMMON_SIZE ? &cray : &common;
    if (runtime == ACCT_RUNTIME_UNKNOWN && general.valid_bytes != COMMON_SIZE)
        general.valid_bytes = specific.valid_bytes = 0; /* The layout is unknown, so no pointer can be trusted. */

    int event = *(const int *)prof_info;
    enum acct_detail detail = detail_of(event);
    struct view data = detail == ACCT_DETAIL_DATA ? specific : view_of(NULL);
    int64_t implicit = field(specific, IMPLICIT, 4);
    return (struct acct_callback){
        .event = event,
        .device_type = field(general, layout->device_type, layout->device_type_size),
        .device_number = field(general, layout->device_number, 4),
        .async = field(general, layout->async, 8),
        .file = text(general, layout->file),
        .function = text(general, layout->function),
        .line = field(general, layout->line, 4),
        .end_line = field(general, layout->end_line, 4),
        .parent_construct = field(specific, PARENT_CONSTRUCT, 4),
        .implicit = implicit && implicit != ACCT_UNKNOWN,
        .detail = detail,
        .name = detail == ACCT_DETAIL_NONE ? NULL : text(specific, NAME),
        .bytes = field(data, BYTES, 8),
        .host_address = field(data, HOST_ADDRESS, 8),
        .device_address = field(data, DEVICE_ADDRESS, 8),
    };
}

bool acct_looks_like_libgomp(const void *prof_info) {
    struct view view = view_of(prof_info);
    return view.valid_bytes == COMMON_SIZE && field(view, common.thread, 4) == -1 && !text(view, common.file) &&
           field(view, common.line, 4) == -1;
}
