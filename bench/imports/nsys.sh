#!/bin/sh
# Times the import of an Nsight Systems export with ROWS rows (default: ten million), in a heap of 128 MiB.
# Each of its compute constructs has 8: the construct, a launch and a wait, two calls, a kernel, a sync and a range.
# Needs sqlite3 and GNU time.
set -eu

home=$(dirname "$(readlink -f "$0")")/../..
rows=${1-10000000}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

sqlite3 "$scratch/report.sqlite" >/dev/null <<SQL
PRAGMA journal_mode = OFF;
.read '$home/testdata/imports/nsys_schema.sql'
INSERT INTO StringIds VALUES (1, 'solver.f90'), (2, 'step'), (3, 'cuLaunchKernel'), (4, 'cuStreamSynchronize');
CREATE TEMP VIEW steps AS SELECT value AS i, value * 20000 + abs(random() % 999) AS t, 10 + value % 50 * 10 AS line,
    (4711 << 24) AS pid FROM generate_series(1, $rows / 8);
CREATE TEMP TABLE s AS SELECT * FROM steps;
INSERT INTO CUPTI_ACTIVITY_KIND_OPENACC_OTHER SELECT t + 100, t + 15000, pid + 1, 9, 4, line, 0, 16, 1, 2 FROM s;
INSERT INTO CUPTI_ACTIVITY_KIND_OPENACC_OTHER SELECT t + 6000, t + 14000, pid + 1, 7, 4, line, 0, 16, 1, 2 FROM s;
INSERT INTO CUPTI_ACTIVITY_KIND_OPENACC_LAUNCH SELECT t + 200, t + 5000, pid + 1, 4, 4, line, 0, 16, 1, 2 FROM s;
INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME SELECT t + 300 + 6000 * value, t + 4000 + 9000 * value, pid + 1, 2 * i + value,
    3 + value, 0 FROM s CROSS JOIN generate_series(0, 1);
INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL SELECT t + 5000, t + 12000, 0, 1, 16, 2 * i, pid, 2, 64, 1, 1 FROM s;
INSERT INTO CUPTI_ACTIVITY_KIND_SYNCHRONIZATION SELECT t + 6400, t + 12900, 0, 1, 16, 2 * i + 1, pid, 3, 0 FROM s;
INSERT INTO NVTX_EVENTS SELECT t, t + 16000, 59, 'step', pid + 1, NULL FROM s;
SQL

"$home/acct" --version
du -h "$scratch/report.sqlite" | cut -f1
ACCT_JAVA_OPTIONS=-Xmx128m /usr/bin/time -f "$rows rows: %e s, %U s user, %S s system, %M KiB resident" \
    "$home/acct" convert "$scratch/report.sqlite"
