#!/bin/sh
# Builds the programs here for an NVIDIA GPU, each as it is and as acct advises, and records and times them.
# Usage: record.sh build, then record.sh run, in a copy of this folder; ACCT_RECORD names acct-record.
set -eu

# variant NAME SOURCE SED-SCRIPT
variant() {
    sed "$3" "$2.c" >"$1.tmp"
    mv "$1.tmp" "$1.c"
    gcc -O2 -g -fopenacc -foffload=nvptx-none -mcmodel=medium -no-pie "$1.c" -o "$1"
}

# measure NAME COMMAND...
measure() {
    name=$1
    shift
    echo "$name: $("$@"); $("$@"); $("$@"); recorded $("$ACCT_RECORD" --device-times -o "$name.bin" -- "$@")"
}

if [ "$1" = build ]; then
    for program in time_loop pipeline wait_all overlaps; do variant $program $program ''; done
    variant time_loop_fixed time_loop '/int step = 0/i #pragma acc data copy(next, u)'
    variant pipeline_fixed pipeline 's/async(1)/async(1 + block % 3)/'
    variant synchronous pipeline 's/ async(1)//; /acc wait/d'
    variant whole pipeline '/part = /d; /present/s/part.*]/image/; /update/s/part.0/image[block * SIZE/; s/part.i]/image[block * SIZE + i]/g'
    variant whole_fixed whole 's/async(1)/async(1 + block % 3)/; s/present(image)/& firstprivate(block)/'
    variant wait_all_fixed wait_all 's/acc wait$/acc wait(2)/; /^    }$/i #pragma acc wait'
    variant series_fixed overlaps '/^static void series/,/^}/s/present(left) async(1)/present(left) async(2)/'
    variant pageable_fixed overlaps '/^static void pageable/a pin(frame, sizeof frame);'
    variant joined_fixed overlaps '/^static void joined/,/^}/{s/acc wait$/acc wait(1)/; /int step/a #pragma acc wait
}'
    # Near misses, for which the same advice would add a race.
    variant dependent overlaps '/^static void series/,/^}/{s/present(right)/present(left, right)/; s/relax(right/relax(left/}'
    variant one_buffer pipeline 's/image + block . SIZE/image/'
    variant stateful pipeline 's/double image.N]/&, last[SIZE]/; s/create(image/&, last/; s/present(/&last, /; s/= relax(part.i]/= last[i] = relax(last[i] + part[i]/'
    variant checkpoints wait_all 's/update self(probes) async(2)/&\n#pragma acc update self(field) async(1)/; /pin(/a pin(field, sizeof field);'
    variant library wait_all '/sum += /i #pragma acc host_data use_device(field)\nsum += !(volatile void *){field};'
    nvcc -g -shared -Xcompiler -fPIC square_all.cu -o libsquare.so
    gcc -O2 -g -fopenacc -foffload=nvptx-none -no-pie library_kernel.c -L. -lsquare -Wl,-rpath,"$PWD" -o library_kernel
else
    for program in time_loop pipeline wait_all; do
        measure $program ./$program
        measure ${program}_fixed ./${program}_fixed
    done
    measure synchronous ./synchronous
    measure whole ./whole
    measure whole_fixed ./whole_fixed
    for case in series pageable joined; do
        measure $case ./overlaps $case
        measure ${case}_fixed ./${case}_fixed $case
    done
    measure launches ./overlaps launches 500
    for program in dependent one_buffer stateful checkpoints library; do
        "$ACCT_RECORD" --device-times -o $program.bin -- ./$program series
    done
    "$ACCT_RECORD" --device-times -o library_kernel.bin -- ./library_kernel
    "$ACCT_RECORD" --device-times -o library_kernel_fixed.bin -- ./library_kernel wait
fi
