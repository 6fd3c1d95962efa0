package acct.formats;

import java.util.List;

/** Linux's signals, as x86-64 and AArch64 number them. */
public final class Signals {
    private static final List<String> NAMES = List.of(
            "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ"
                    .split(" ", -1));

    private Signals() {}

    public static String name(int number) {
        return number >= 1 && number <= NAMES.size() ? "SIG" + NAMES.get(number - 1) : "signal " + number;
    }

    /** Whether it stands for a fault of the program's own. */
    public static boolean isFault(int number) {
        return List.of("SIGILL", "SIGBUS", "SIGFPE", "SIGSEGV").contains(name(number));
    }
}
