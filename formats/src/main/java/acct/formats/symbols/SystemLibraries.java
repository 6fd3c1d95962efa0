package acct.formats.symbols;

import acct.formats.UserPaths;
import acct.formats.raw.CodeAddress;
import java.util.regex.Pattern;

/** The libraries of the system and of runtimes, in which no user looks for a cause. */
public final class SystemLibraries {
    private static final Pattern NAMES = Pattern.compile(
            "(ld-|linux-vdso|libgomp|libacc(t|host|dev)|libcrayacc|libcuda|libcupti|libnv|libmpi|libopen-|libomp"
                    + "|lib(c|m|pthread|gcc_s|stdc\\+\\+|c\\+\\+(abi)?|gfortran|[atl]san|ubsan|cublas(Lt)?|cufft|cusparse|cusolver)[.-]).*");

    private static final Pattern SOURCES = Pattern.compile(
            "^/usr/(include|lib)/|^\\.\\./(sysdeps|csu)/|/include/(c\\+\\+|crt|cccl|thrust|cub)/|(^|/)(cuda_runtime\\.h|acct\\.(h|f90))$|\\.stub\\.c$");

    /** Those of nvcc, and those that GCC and NVHPC give a random name in a folder for temporary files. */
    private static final Pattern TEMPORARIES = Pattern.compile(
            "(^|/)tmpxft_[^/]*$|\\.cudafe\\d\\.[^/]*$|/crt/link\\.stub$|/tmp/(cc\\w{6}|(nv|pg)(acc|cuda|c\\+\\+|c|fortran)[\\w-]{12,})\\.[^/]*$");

    private SystemLibraries() {}

    public static boolean holdSource(String file) {
        return SOURCES.matcher(file).find() || isTemporary(file);
    }

    /** Whether a compiler made this source file for itself, and removed it. */
    public static boolean isTemporary(String file) {
        return TEMPORARIES.matcher(file).find();
    }

    public static boolean hold(CodeAddress address) {
        return NAMES.matcher(UserPaths.baseName(address.binary().path())).matches();
    }
}
