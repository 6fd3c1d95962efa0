package acct.formats.notes.errors;

import acct.formats.dataset.ErrorRow.Cause;
import org.jspecify.annotations.Nullable;

/** The error codes of CUDA, in which the driver and the runtime agree. */
public final class CudaErrors {
    private CudaErrors() {}

    public static Cause cause(int code) {
        return switch (code) {
            case 2 -> Cause.OUT_OF_MEMORY;
            case 214, 700, 702, 710, 714, 715, 716, 717, 718, 719 -> Cause.DEVICE_FAULT;
            default -> Cause.OTHER;
        };
    }

    /** Such as "cudaMalloc: out of memory (error 2)". */
    public static String message(String function, int code) {
        String text = text(code);
        return function + ": " + (text == null ? "error " + code : text + " (error " + code + ")");
    }

    private static @Nullable String text(int code) {
        return switch (code) {
            case 1 -> "invalid argument";
            case 2 -> "out of memory";
            case 3 -> "not initialized";
            case 4 -> "driver shutting down";
            case 9 -> "invalid launch configuration";
            case 35 -> "the driver is too old for the runtime";
            case 46 -> "the device is busy or unavailable";
            case 52 -> "the launch is not configured";
            case 98 -> "invalid device function";
            case 100 -> "no device";
            case 101 -> "invalid device number";
            case 201 -> "invalid context";
            case 209 -> "no kernel image for this device";
            case 214 -> "uncorrectable ECC error";
            case 400 -> "invalid handle";
            case 500 -> "symbol not found";
            case 700 -> "illegal memory access";
            case 701 -> "too many resources for the launch";
            case 702 -> "the launch timed out";
            case 709 -> "the context is destroyed";
            case 710 -> "device-side assert";
            case 714 -> "hardware stack error";
            case 715 -> "illegal instruction";
            case 716 -> "misaligned address";
            case 717 -> "invalid address space";
            case 718 -> "invalid program counter";
            case 719 -> "unspecified launch failure";
            default -> null;
        };
    }
}
