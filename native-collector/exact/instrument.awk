# Rewrites the assembly of one instrumented file, so that nothing is touched out of sight without the collector
# knowing that it may have been. The sanitizer leaves two gaps: calls of code that was built without it, and some
# stores (a structure that a function returns, a short memset that the compiler expands). Each such place sets the
# `taken` byte of a struct acct_blind_spot (tracker.h). On other machines than x86-64, all count as always taken.

BEGIN {
    hooked = "^(mem(cpy|move|set)|fread|f?write|_ZNSo5writeEPKcl|malloc|calloc|realloc|free|sincosf?|_Zn[wa]m|" \
             "time|clock_gettime|gettimeofday|_gfortran_(system_clock|cpu_time)_[48]|" \
             "v?f?printf|f?puts|fopen|perror|getenv|ato[ifl]|strto[ld]|strlen|strn?cmp|memcmp|strchr|" \
             "_ZSt16__ostream_insertIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_PKS3_l|" \
             "_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc|" \
             "_ZStlsIcSt11char_traitsIcESaIcEERSt13basic_ostreamIT_T0_ES7_RKNSt7__cxx1112basic_stringIS4_S5_T1_EE|" \
             "_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareE(PKc|RKS4_)|" \
             "_gfortran_(string_(len_trim|trim|index)|(compare|concat|select|stop|error_stop)_string|internal_pack)|" \
             "MPI_Comm_(rank|size)|mpi_(comm_rank|comm_size|barrier|finalize)_(f08_)?|" \
             "_gfortran_st_(read|write|open|close|flush|rewind)|" \
             "_gfortran_transfer_(integer|logical|real|complex|character|array)(_write)?)$"
    # Longer blocks always go to the library.
    LONGEST_EXPANDED = 1024
}

pass == "harmless" && /^[^#]/ {
    effects[++patterns] = sub(/^reads /, "") ? "reads" : "none"
    harmless[patterns] = "^(" $0 ")$"
}

function effect(name,    i) {
    if (!(name in verdicts)) {
        for (i = 1; i <= patterns && name !~ harmless[i]; i++)
            continue
        verdicts[name] = i <= patterns ? effects[i] : "writes"
    }
    return verdicts[name]
}

# GCC's last dump of the statements, such as "  [a.c:7:3] v[i_2] = make (i_2);".

pass == "statements" && /^;; Function / {
    current = $0
    sub(/, funcdef_no=.*/, "", current)
    sub(/.*\(\*?/, "", current)
    split("", locals)
    in_body = 0
    next
}
pass == "statements" && /^  <bb / { in_body = 1 }
pass == "statements" && !in_body && /^  .*;$/ && $1 != "static" {
    name = $NF
    sub(/(\[.*)?;$/, "", name)
    locals[name]
}
pass == "statements" && in_body && /\(.*\);/ && !/^  (\[[^]]*\] )?(#|__tsan_)/ { note_hidden_store($0) }

function note_hidden_store(statement,    place, target, size, line) {
    place = match(statement, /\[[^][]*:[0-9]+:[0-9]+[^][]*\]/) ? substr(statement, RSTART + 1, RLENGTH - 2) : "?:0:0"
    gsub(/\[[^][]*:[0-9]+:[0-9]+[^][]*\] /, "", statement)
    sub(/^ +/, "", statement)
    if (match(statement, /__builtin_(mem(p?cpy|move|set)|strn?cpy) \(/)) {
        target = substr(statement, RSTART + RLENGTH)
        size = target
        sub(/.*, /, "", size)
        if (size !~ /^[0-9"]/ || size + 0 > LONGEST_EXPANDED || (sub(/^&/, "", target) && is_private(target)))
            return
    } else if (match(statement, / =(\{v\})? [^(]*[^ (] \(/) && substr(statement, RSTART) !~ /^ =[^ ]* (MEM|VIEW_|BIT_|\.)/) {
        target = substr(statement, 1, RSTART - 1)
        if (target ~ /^[^][*>]*_[0-9]+$/ || is_private(target))
            return
    } else {
        return
    }
    sub(/:[0-9]+[^:]*$/, "", place)
    line = place
    sub(/.*:/, "", line)
    sub(/.*\//, "", place)
    hidden[current, line] = "a store at " place " that the compiler does not instrument"
}

# A compiler's temporary, or a kernel's own variable.
function is_private(target) {
    if (target ~ /^D\.[0-9]+([.,[]|$)/)
        return 1
    sub(/[.,[].*/, "", target)
    return current ~ /\._omp_fn\./ && target in locals
}

pass == "symbols" && $1 == ".intel_syntax" { x86_64 = 0 }
pass == "symbols" && ($1 == ".globl" || $1 == ".weak") { visible[$2] }
pass == "symbols" && ($1 == ".set" || ($1 == ".type" && $NF ~ /function$/)) {
    name = $2
    sub(/,.*/, "", name)
    defined[name]
}

# GCC lists each declared variable as an address and a size.
pass == "symbols" && $1 ~ /^\.(section|text|data|bss)$/ { in_declared = $2 ~ /^\.gnu\.offload_vars/ }
pass == "symbols" && in_declared && ($1 == ".quad" || $1 == ".xword") { declared[++declared_words] = $2 }

pass != "rewrite" { next }

function exit_label(name, callee) {
    if (!(name in exit_numbers)) {
        exit_numbers[name] = ++exits
        exit_names[exits] = name
        exit_callees[exits] = callee
    }
    return ".Lacct_exit" exit_numbers[name]
}

function take(label) {
    if (x86_64)
        print "\tmovb\t$1, " label "(%rip)"
}

# The hooks are linked after the libraries, which the linker drops unless something before them has a use for them.
function keep_needed(callee) {
    if (callee ~ /^sincos/)
        return "\t.globl\tsincos, sincosf\n"
    return "\t.globl\t" (callee ~ /^_Zn/ ? "_Znwm, _Znam" : callee) "\n"
}

function rewrite_call(    callee, label) {
    callee = $2
    sub(/@.*/, "", callee)
    if ($1 == "blr" || callee ~ /^\*/)
        label = exit_label("a call through a pointer", "")
    else if (current == "main" && callee == "__tsan_func_exit")
        sub(callee, "acct_hook_main_exit")
    else if (callee ~ hooked && !(callee in defined))
        $0 = keep_needed(callee) "\t" $1 "\tacct_hook_" $2
    else if (!(callee in defined) && effect(callee) == "reads")
        take(exit_label("`" callee "`", callee))
    else if (!(callee in defined) && effect(callee) == "writes")
        label = exit_label("`" callee "`", callee)
    if (label && x86_64)
        print "\tcmpb\t$0, " label "(%rip)\n\tjne\t.Lacct_call" ++calls "\n\tcall\tacct_hook_leaving\n.Lacct_call" calls ":"
    if (label)
        take(label)
    print
    if (x86_64 && (label || callee in defined || callee ~ /^(GOACC|acc)_/))
        print "\t.byte\t0x0f, 0x1f, 0x80, 0x41, 0x43, 0x43, 0x54"
}

/^#APP/ { in_asm = 1 }
/^#NO_APP/ { in_asm = 0 }
/^[^.\t#].*:$/ && substr($0, 1, length($0) - 1) in defined { current = substr($0, 1, length($0) - 1) }

# The linker rewrites the calls for thread-local storage, and needs them as they are.
!in_asm && ($1 == "call" || $1 == "bl" || $1 == "blr") && $2 !~ /@TLSCALL/ {
    rewrite_call()
    next
}

{ print }

$1 == ".loc" && (current, $3) in hidden {
    take(exit_label(hidden[current, $3], ""))
    marked[current, $3]
}

END {
    for (place in hidden)
        if (!(place in marked))
            always[exit_label(hidden[place], "")]
    print "\t.section\t.rodata"
    for (name in defined)
        if (name in visible)
            print "\t.weak\t" name ".acct\n" name ".acct:\n\t.byte\t0"
    for (i = 1; i <= exits; i++) {
        name = exit_names[i]
        gsub(/["\\]/, "?", name)
        print ".Lacct_name" i ":\n\t.string\t\"" name "\""
    }
    for (i = 1; i < declared_words; i += 2)
        print ".Lacct_symbol" i ":\n\t.string\t\"" declared[i] "\""
    print "\t.section\tacct_declared,\"aw\"\n\t.balign\t8"
    for (i = 1; i < declared_words; i += 2)
        print "\t.quad\t" declared[i] ", " declared[i + 1] ", .Lacct_symbol" i
    print "\t.section\tacct_exits,\"aw\"\n\t.balign\t8"
    for (i = 1; i <= exits; i++) {
        marker = exit_callees[i] == "" ? 0 : exit_callees[i] ".acct"
        if (marker)
            print "\t.weak\t" marker
        print ".Lacct_exit" i ":\n\t.byte\t0, " (!x86_64 || (".Lacct_exit" i) in always) ", " \
              (effect(exit_callees[i]) == "reads") ", 0, 0, 0, 0, 0"
        print "\t.quad\t" marker ", .Lacct_name" i
    }
}
