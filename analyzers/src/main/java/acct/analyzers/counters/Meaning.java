package acct.analyzers.counters;

import acct.formats.notes.counters.EventName;
import java.util.Arrays;

/** What an event stands for, across perf's, PAPI's and the vendors' names. */
enum Meaning {
    INSTRUCTIONS(
            0.01,
            "instructions|papi_tot_ins|inst_retired(\\.any(_p)?)?|instructions?_retired|retired_instructions|ex_ret_instr"),
    CYCLES(0.1, "cycles|papi_tot_cyc|cpu_clk_unhalted\\.(thread(_p)?|core)|unhalted_core_cycles|cpu_cycles"),
    REFERENCE_CYCLES(0.1, "ref-cycles|papi_ref_cyc|cpu_clk_unhalted\\.ref_tsc|unhalted_reference_cycles"),
    BRANCHES(0.01, "branches|papi_br_ins|br_inst_retired\\.all_branches|retired_branch_instructions|ex_ret_brn"),
    LOADS(0.1, "l1-dcache-loads|papi_ld_ins|mem_(inst|uops)_retired\\.all_loads"),
    STORES(0.1, "l1-dcache-stores|papi_sr_ins|mem_(inst|uops)_retired\\.all_stores"),
    FLOPS(
            0.01,
            "papi_(fp_ins|fp_ops|dp_ops)|(retired_sse_avx_flops|fp_ret_sse_avx_ops)([._](all|any))?"
                    + "|fp_arith(_inst_retired)?\\.scalar(_double)?|fp_comp_ops_exe\\.sse_(fp|scalar_double)"),
    /** Of a kind that the calibration's kernels do not do. */
    SOME_FLOPS(
            0.01,
            "papi_(sp_ops|f.._ins|vec_..+)|(retired_sse_avx_flops|fp_ret_sse_avx_ops|fp_arith|fp_comp_ops_exe|simd_fp_256).*"),
    CACHE_ACCESSES(0.1, "cache-references|papi_l1_[dit]ca|longest_lat_cache\\.reference"),
    OTHER_CORE(0.1, "papi_.*|(branch|cache)-misses|(l1-.cache|llc|.tlb)-.*|stalled-cycles-.*"),
    PAGE_FAULTS(0.01, "(page|minor)-faults"),
    SCHEDULING(0.1, "context-switches|cpu-migrations"),
    SOFTWARE(0.1, "(task|cpu)-clock|(major|alignment|emulation)-faults|(duration|user|system)_time"),
    GPU_INSTRUCTIONS(0, "gpu-(fma|flops.*)|sm(sp)?__(sass_)?(thread_)?inst_executed.*\\.sum"),
    UNKNOWN(0.1, "(?s).*");

    /** The share by which a count may miss. Those of the CPU's events are the ones of PAPI's validation tests. */
    final double tolerance;

    private final String events;

    Meaning(double tolerance, String events) {
        this.tolerance = tolerance;
        this.events = events;
    }

    static Meaning of(EventName name) {
        return Arrays.stream(values())
                .filter(meaning -> name.event().matches(meaning.events))
                .findFirst()
                .orElse(UNKNOWN);
    }

    /** Whether a core is known to count it, so that its rate has a bound. */
    boolean isOfCore() {
        return compareTo(OTHER_CORE) <= 0;
    }

    boolean isOfLinux() {
        return this == PAGE_FAULTS || this == SCHEDULING || this == SOFTWARE;
    }

    /** Whether no code can run without it. */
    boolean isUnavoidable() {
        return compareTo(BRANCHES) <= 0;
    }

    boolean isFloatingPoint() {
        return this == FLOPS || this == SOME_FLOPS;
    }
}
