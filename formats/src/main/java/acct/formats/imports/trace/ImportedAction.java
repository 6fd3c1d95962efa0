package acct.formats.imports.trace;

import acct.formats.dataset.DeviceWorkRow;
import acct.formats.dataset.Kind;
import acct.formats.dialects.callbacks.CallbackEvent;

/** What another tool saw a host thread do: an event of the OpenACC profiling interface, or a CUDA call. */
public enum ImportedAction {
    INIT(CallbackEvent.INIT),
    SHUTDOWN(CallbackEvent.SHUTDOWN),
    ENTER_DATA(CallbackEvent.ENTER_DATA),
    EXIT_DATA(CallbackEvent.EXIT_DATA),
    UPDATE(CallbackEvent.UPDATE),
    COMPUTE(CallbackEvent.COMPUTE),
    CREATE(CallbackEvent.CREATE),
    DELETE(CallbackEvent.DELETE),
    ALLOC(CallbackEvent.ALLOC),
    FREE(CallbackEvent.FREE),
    LAUNCH(CallbackEvent.LAUNCH),
    UPLOAD(CallbackEvent.UPLOAD),
    DOWNLOAD(CallbackEvent.DOWNLOAD),
    WAIT(CallbackEvent.WAIT),

    CUDA_LAUNCH(Kind.COMPUTE),
    CUDA_UPLOAD(Kind.MEMCPY),
    CUDA_DOWNLOAD(Kind.MEMCPY),
    /** A copy or a fill that stays on the devices. */
    CUDA_COPY(Kind.MEMCPY),
    /** The host waits. */
    CUDA_WAIT(Kind.WAIT),
    /** A stream waits. */
    CUDA_STREAM_WAIT(Kind.WAIT),
    CUDA_TEST(Kind.TEST);

    final CallbackEvent event;
    final Kind kind;

    ImportedAction(CallbackEvent event) {
        this.event = event;
        this.kind = event.kind;
    }

    ImportedAction(Kind kind) {
        this.event = CallbackEvent.OTHER;
        this.kind = kind;
    }

    /** The CUDA call that asks for such work. */
    public static ImportedAction of(DeviceWorkRow.Kind kind) {
        return switch (kind) {
            case KERNEL -> CUDA_LAUNCH;
            case UPLOAD -> CUDA_UPLOAD;
            case DOWNLOAD -> CUDA_DOWNLOAD;
            case COPY, FILL -> CUDA_COPY;
        };
    }

    public boolean isCuda() {
        return event == CallbackEvent.OTHER;
    }

    /** Whether other actions can be pieces of it. */
    public boolean isConstruct() {
        return event.isDirective() && this != WAIT;
    }

    /** Without addresses, these say nothing that their construct does not. */
    public boolean isBookkeeping() {
        return this == CREATE || this == DELETE || this == ALLOC || this == FREE;
    }

    /** Whether it gives a queue something to do. */
    public boolean isWork() {
        return this == LAUNCH
                || this == UPLOAD
                || this == DOWNLOAD
                || (isCuda() && (kind == Kind.COMPUTE || kind == Kind.MEMCPY));
    }
}
