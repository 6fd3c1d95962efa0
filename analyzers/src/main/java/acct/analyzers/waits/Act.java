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
    UNMAP;

    boolean isKernel() {
        return this == KERNEL || this == KERNEL_READ || this == KERNEL_LIKELY_READ;
    }

    boolean mayWrite(boolean onHost) {
        return this != KERNEL_READ && this != (onHost ? UPLOAD : DOWNLOAD);
    }

    String noun() {
        return isKernel() ? "kernel" : Names.of(this);
    }
}
