package acct.analyzers.waits;

import acct.formats.dataset.Names;

/** What an operation does to a range of bytes. */
enum Act {
    UPLOAD,
    DOWNLOAD,
    KERNEL,
    /** A kernel whose source shows that it only reads the data. */
    KERNEL_READ,
    /** The same by a name that may be another variable's. */
    KERNEL_LIKELY_READ,
    UNMAP,
    // What a kernel built by `acct cc` was seen to do.
    LOAD,
    STORE,
    ATOMIC_LOAD,
    ATOMIC_STORE,
    // What the host did, by itself or through MPI.
    HOST_READ,
    HOST_WRITE,
    FREE,
    SEND,
    RECEIVE;

    /** Whether it is a kernel's, of which only the data clauses are known. */
    boolean isKernel() {
        return this == KERNEL || this == KERNEL_READ || this == KERNEL_LIKELY_READ;
    }

    /** Whether it is a copy, or a kernel of which only the data clauses are known. */
    boolean isByDirective() {
        return this == UPLOAD || this == DOWNLOAD || isKernel();
    }

    boolean isAtomic() {
        return this == ATOMIC_LOAD || this == ATOMIC_STORE;
    }

    boolean isInKernel() {
        return this == LOAD || this == STORE || isAtomic();
    }

    boolean isByHost() {
        return compareTo(HOST_READ) >= 0;
    }

    boolean isMpi() {
        return this == SEND || this == RECEIVE;
    }

    boolean mayWrite(boolean onHost) {
        boolean reads = this == KERNEL_READ || this == LOAD || this == ATOMIC_LOAD || this == HOST_READ || this == SEND;
        return this == UPLOAD ? !onHost : this == DOWNLOAD ? onHost : !reads;
    }

    /** What the host and MPI do to each other is no matter of queues. */
    boolean conflictsWith(Act other, boolean onHost) {
        return (mayWrite(onHost) || other.mayWrite(onHost))
                && !(isAtomic() && other.isAtomic())
                && !(isByHost() && other.isByHost());
    }

    String noun() {
        return isKernel() || isInKernel() ? "kernel" : isByHost() && !isMpi() ? "host" : Names.of(this);
    }
}
