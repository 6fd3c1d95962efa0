package acct.formats.raw;

/**
 * The entry points that the collector records. The ordinal is the number in raw files, so add at the end only. Aliases
 * and a routine's {@code _async} form share a constant. So does a wait's or test's {@code _device} form, whose argument
 * is the device number.
 */
public enum Entry {
    GOACC_PARALLEL,
    GOACC_DATA_START,
    GOACC_DATA_END,
    GOACC_ENTER_DATA,
    GOACC_EXIT_DATA,
    GOACC_ENTER_EXIT_DATA,
    GOACC_UPDATE,
    /** No waits: all queues. */
    GOACC_WAIT,
    GOACC_DECLARE,
    ACC_COPYIN,
    ACC_CREATE,
    ACC_COPYOUT,
    ACC_COPYOUT_FINALIZE,
    ACC_DELETE,
    ACC_DELETE_FINALIZE,
    ACC_UPDATE_DEVICE,
    ACC_UPDATE_SELF,
    /** Arguments: the device address. */
    ACC_MEMCPY_TO_DEVICE,
    /** Arguments: the device address. */
    ACC_MEMCPY_FROM_DEVICE,
    /** Arguments: the size. Result: the device address. */
    ACC_MALLOC,
    /** Arguments: the device address. */
    ACC_FREE,
    /** Arguments: the device address. */
    ACC_MAP_DATA,
    ACC_UNMAP_DATA,
    /** Result: the device address. */
    ACC_DEVICEPTR,
    /** Result: the answer. */
    ACC_IS_PRESENT,
    ACC_ATTACH,
    ACC_DETACH,
    ACC_DETACH_FINALIZE,
    ACC_WAIT,
    ACC_WAIT_ALL,
    /** Result: the answer. */
    ACC_ASYNC_TEST,
    /** Result: the answer. */
    ACC_ASYNC_TEST_ALL,
    /** Arguments: the device type. */
    ACC_INIT,
    /** Arguments: the device type. */
    ACC_SHUTDOWN,
    /** Arguments: the device type. */
    ACC_SET_DEVICE_TYPE,
    /** Arguments: the device number and type. */
    ACC_SET_DEVICE_NUM,
    /** Arguments: the device type. Result: the answer. */
    ACC_GET_NUM_DEVICES,
    /** Result: the answer. */
    ACC_GET_DEVICE_TYPE,
    /** The queue is in {@code async}. */
    ACC_GET_CUDA_STREAM,
    /** The queue is in {@code async}. */
    ACC_SET_CUDA_STREAM,
    /** Arguments: the destination's and the source's device address, and the size. */
    ACC_MEMCPY_DEVICE,
    /** Result: the queue that has finished, or the runtime's acc_async_sync. */
    ACC_WAIT_ANY,
    /** The queue is in {@code async}. */
    ACC_SET_DEFAULT_ASYNC
}
