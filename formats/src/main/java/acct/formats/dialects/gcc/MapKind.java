package acct.formats.dialects.gcc;

import acct.formats.model.Mapping;
import acct.formats.model.Motion;

/** libgomp's map kinds (include/gomp-constants.h): the kind in the low byte, the alignment's logarithm in the high. */
public final class MapKind {

    private MapKind() {}

    public static Motion motion(int kind) {
        return switch (kind & 0xff) {
            case 0, 7, 9, 23, 128 -> Motion.NEITHER;
            case 1, 17, 129 -> Motion.TO;
            case 2, 18, 130 -> Motion.FROM;
            case 3, 19, 131 -> Motion.BOTH;
            case 6 -> Motion.PRESENT;
            case 8 -> Motion.DEVICE_POINTER;
            case 11 -> Motion.IF_PRESENT;
            case 15 -> Motion.POINTER_TARGET;
            default -> Motion.NONE;
        };
    }

    /** False if a later GCC has added a kind, whose entry would be passed over. */
    static boolean areKnown(int[] kinds) {
        for (int kind : kinds) {
            boolean known = switch (kind & 0xff) {
                case 4, 5, 10, 12, 13, 14, 16, 28, 29, 30, 31, 80, 81, 82, 209 -> true;
                default -> motion(kind) != Motion.NONE;
            };
            if (!known) {
                return false;
            }
        }
        return true;
    }

    /** On an update, the lack of if_present; on exit data, finalize. */
    static boolean isForced(int kind) {
        return (kind & 0x80) != 0 || (kind & 0xff) == 7;
    }

    public static boolean isAttach(int kind) {
        return (kind & 0xff) == 80;
    }

    public static boolean isUseDevice(int kind) {
        return (kind & 0xff) == 14 || (kind & 0xff) == 16;
    }

    static boolean isHostData(int[] kinds) {
        for (int kind : kinds) {
            if (isUseDevice(kind)) {
                return true;
            }
        }
        return false;
    }

    /** The size of the pointer or the descriptor that the runtime sets on the device; 0 for other kinds. */
    public static long pointerSize(int kind, long size) {
        return switch (kind & 0xff) {
            case 5 -> size;
            case 4, 29, 30, 80, 81, 82, 209 -> Long.BYTES;
            default -> 0;
        };
    }

    /** Whether GCC up to 11 means exit data by a list with these kinds. */
    static boolean isExit(int[] kinds) {
        for (int kind : kinds) {
            int low = kind & 0xff;
            if (low != 4 && low != 5 && low != 28) {
                return low == 2 || low == 7 || low == 23 || low == 81 || low == 130 || low == 209;
            }
        }
        return false;
    }

    /** A complex number is twice as large as its alignment. */
    static boolean isScalar(int kind, long size) {
        return size <= Mapping.LARGEST_SCALAR && size <= 2L << Math.min(kind >> 8, 8);
    }

    /** On a compute construct, a firstprivate value, which is taken at once. */
    public static boolean isCaptured(int kind, long size) {
        return (kind & 0xff) == 1 && isScalar(kind, size);
    }
}
