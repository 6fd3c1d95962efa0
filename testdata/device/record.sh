#!/bin/sh
# Builds the slow programs here for an NVIDIA GPU, each as it is and as acct advises, then times and records them.
# Run it in a copy of this folder, with acct on the PATH. datasets.zip holds what it converts.
set -eu

# measure NAME COMMAND...
measure() {
    name=$1
    shift
    echo "$name: $("$@"); $("$@"); $("$@"); recorded $(acct record --device-times -o "$name.bin" -- "$@")"
    acct convert "$name.bin"
}

for program in time_loop pipeline wait_all overlaps; do
    gcc -O2 -g -fopenacc -foffload=nvptx-none -mcmodel=medium $program.c -o $program
    gcc -O2 -g -fopenacc -foffload=nvptx-none -mcmodel=medium -DFIXED $program.c -o ${program}_fixed
done
for program in time_loop pipeline wait_all; do
    measure $program ./$program
    measure ${program}_fixed ./${program}_fixed
done
for case in series pageable; do
    measure $case ./overlaps $case
    measure ${case}_fixed ./overlaps_fixed $case
done
measure joined ./overlaps joined
measure launches ./overlaps launches 500
