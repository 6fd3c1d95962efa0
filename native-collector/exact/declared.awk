# A GCC that was configured without offload targets does not list the variables in `declare` directives. This makes
# that list from the file's assembly and from what the compiler read: preprocessed C, or Fortran's dump of its symbols.

pass == "assembly" && ($1 == ".comm" || $1 == ".size") {
    split($2 $3, words, ",")
    if (words[2] ~ /^[0-9]+$/)
        sizes[words[1]] = words[2]
}

# A name that fits several symbols is left out, and the conversion then knows that it has not seen it.
function list(pattern,    symbol, found, count) {
    for (symbol in sizes)
        if (symbol ~ "^(" pattern ")$" && !count++)
            found = symbol
    if (count == 1 && !listed[found]++)
        print "\t.section\t.gnu.offload_vars\n\t.quad\t" found "\n\t.quad\t" sizes[found] "\n\t.text"
}

pass == "c" && /^ *#pragma +acc +declare/ {
    for (text = $0; match(text, /(create|copyin|device_resident|deviceptr) *\([^)]*/); text = rest) {
        rest = substr(text, RSTART + RLENGTH)
        names = substr(text, RSTART, RLENGTH)
        gsub(/^[^(]*\(|\[[^]]*\]|[A-Za-z_0-9]* *::?| /, "", names)
        for (i = split(names, words, ","); i > 0; i--) {
            mangled = length(words[i]) words[i]
            list(depth ? words[i] "\\.[0-9]+|_ZZ.*E" mangled "(_[0-9]+)?" : words[i] "|_ZL?" mangled "|_ZN.*" mangled "E")
        }
    }
}

# Counts the open braces, but for those of namespaces and of extern "C".
pass == "c" && !/^ *#/ {
    gsub(/"([^"\\]|\\.)*"|'([^'\\]|\\.)*'/, "@")
    for (text = head " " $0; match(text, /[{};]/); text = substr(text, RSTART + 1)) {
        mark = substr(text, RSTART, 1)
        if (mark == "{" && (depth || substr(text, 1, RSTART) !~ /(^| )namespace[ {]|extern *@ *[{]/))
            depth++
        else if (mark == "}" && depth)
            depth--
    }
    head = text
}

pass == "fortran" && $1 == "procedure" && $2 == "name" { unit = $NF }
pass == "fortran" && $1 == "symtree:" {
    split($0, words, "'")
    name = words[4]
    label = /binding_label/ ? "|" words[6] : ""
}
pass == "fortran" && $1 == "attributes:" && /OACC-DECLARE-(CREATE|COPYIN|DEVICE)/ && !/USE-ASSOC|DUMMY/ {
    symbol = "__" unit "_MOD_" name
    if (symbol in sizes || /SAVE/)
        list(symbol in sizes ? symbol : name "\\.[0-9]+" label)
}
