package acct.analyzers.memory;

import acct.formats.dataset.Names;

/** What is done to a range of bytes. */
public enum Operation {
    UPLOAD(false),
    DOWNLOAD(true),

    // A kernel of which only the data clauses are known.
    KERNEL(false),
    /** Its source shows that it only reads the data. */
    KERNEL_READ(true),
    /** The same by a name that may be another variable's. */
    KERNEL_LIKELY_READ(true),

    UNMAP(false),

    // The two ends of a copy within a device.
    COPY_FROM(true),
    COPY_TO(false),

    // What a kernel built by `acct cc` was seen to do.
    LOAD(true),
    STORE(false),
    ATOMIC_LOAD(true),
    ATOMIC_STORE(false),

    // What the host did, by itself or through MPI.
    HOST_READ(true),
    HOST_WRITE(false),
    FREE(false),
    SEND(true),
    RECEIVE(false);

    /** On the device, for a transfer. */
    private final boolean onlyReads;

    Operation(boolean onlyReads) {
        this.onlyReads = onlyReads;
    }

    /** Whether it is a kernel's, of which only the data clauses are known. */
    public boolean isKernel() {
        return this == KERNEL || this == KERNEL_READ || this == KERNEL_LIKELY_READ;
    }

    boolean isTransfer() {
        return this == UPLOAD || this == DOWNLOAD;
    }

    private boolean isAtomic() {
        return this == ATOMIC_LOAD || this == ATOMIC_STORE;
    }

    public boolean isInKernel() {
        return this == LOAD || this == STORE || isAtomic();
    }

    public boolean isByHost() {
        return compareTo(HOST_READ) >= 0;
    }

    public boolean isMpi() {
        return this == SEND || this == RECEIVE;
    }

    public boolean mayWrite(boolean onHost) {
        return onlyReads == (onHost && isTransfer());
    }

    /** What the host and MPI do to each other is no matter of queues. */
    boolean conflictsWith(Operation other, boolean onHost) {
        return (mayWrite(onHost) || other.mayWrite(onHost))
                && !(isAtomic() && other.isAtomic())
                && !(isByHost() && other.isByHost());
    }

    public String noun() {
        if (isKernel() || isInKernel()) {
            return "kernel";
        }
        return this == COPY_FROM || this == COPY_TO ? "copy" : isByHost() && !isMpi() ? "host" : Names.of(this);
    }
}
