-- the host's time in each directive or routine, longest first
CREATE VIEW directive_times AS
SELECT file, line, construct, sum(n)::BIGINT AS events, sum(ns)::BIGINT AS total_ns,
    (sum(ns) / nullif(sum(timed), 0))::BIGINT AS mean_ns, max(longest) AS max_ns
FROM (
    SELECT site, count(*) AS n, count(duration_ns) AS timed, sum(duration_ns) AS ns, max(duration_ns) AS longest
    FROM events GROUP BY site
) JOIN sites USING (site)
GROUP BY file, line, construct, CASE WHEN line IS NULL THEN site END
ORDER BY total_ns DESC, file, line;

-- the copies of each variable in each direction, largest total first
CREATE VIEW variable_transfers AS
SELECT variable, direction, count(*) AS copies, sum(bytes)::BIGINT AS total_bytes, max(bytes) AS max_bytes, modelled
FROM transfers
GROUP BY variable, direction, modelled
ORDER BY total_bytes DESC, variable, direction;

-- the work that each queue was given, with NULL for synchronous work
CREATE VIEW queue_activity AS
SELECT process, device_type, device, queue, count(*) AS events, count(*) FILTER (kind = 'compute') AS kernels,
    coalesce(sum(copies), 0)::BIGINT AS copies, coalesce(sum(bytes), 0)::BIGINT AS bytes,
    min(start_ns) AS first_ns, max(start_ns) AS last_ns
FROM events LEFT JOIN (
    SELECT process, seq, count(*) AS copies, sum(bytes) AS bytes FROM transfers GROUP BY process, seq
) USING (process, seq)
GROUP BY process, device_type, device, queue
ORDER BY process, device_type, device, queue NULLS FIRST;

-- who waited where and for which queues, and the host's time in those events
CREATE VIEW wait_times AS
WITH known AS NOT MATERIALIZED (FROM waits WHERE evidence NOT IN ('possible', 'unseen'))
SELECT file, line, waiter, waiting_queue,
    list_sort(list_distinct(flatten(list(queues) FILTER (len(queues) > 0)))) AS awaited,
    sum(n)::BIGINT AS waits, sum(ns) FILTER (waiter = 'host')::BIGINT AS host_ns
FROM (
    SELECT site, waiter, waiting_queue, list_distinct(list(DISTINCT awaited)) AS queues, count(*) AS n
    FROM known GROUP BY site, waiter, waiting_queue
) LEFT JOIN (
    SELECT site, sum(duration_ns) AS ns
    FROM events SEMI JOIN (FROM known WHERE waiter = 'host') USING (process, seq) GROUP BY site
) USING (site) LEFT JOIN sites USING (site)
GROUP BY file, line, waiter, waiting_queue, CASE WHEN line IS NULL THEN site END
ORDER BY host_ns DESC, waits DESC, file, line;

-- each counter over each region, construct or kernel
CREATE VIEW region_counters AS
SELECT kind, region, coalesce(c.file, sites.file) AS file, coalesce(c.line, sites.line) AS line, name, unit,
    count(*) AS passes, count(value) AS counted, sum(value) FILTER (NOT is_level)::BIGINT AS total,
    avg(coalesce(real_value, value)) AS mean, min(coverage) AS min_coverage
FROM counters AS c LEFT JOIN sites USING (site)
GROUP BY 1, 2, 3, 4, name, unit, scope, mode, CASE WHEN sites.line IS NULL THEN site END
ORDER BY 1, 2, 3, 4, name;

-- each distinct error over all processes, earliest first
CREATE VIEW error_counts AS
SELECT source, name, cause, message, file, line, count(DISTINCT process) AS processes, min(process) AS first_process,
    min(time_ns) AS first_ns, bool_or(fatal) AS fatal
FROM errors WHERE cause NOT IN ('faulting_kernel', 'present_entry')
GROUP BY source, name, cause, message, file, line
ORDER BY first_ns, message;

-- what `acct analyze` reports, most severe first
CREATE VIEW findings AS
SELECT number, f.severity, f."check" AS check_id, f.location.file, f.location.line::BIGINT AS line, f.message,
    f.count, f.why, f.fix, f.analyzer, f.related, f.evidence, f.example.process, f.example.seq AS seqs, f.fingerprint
FROM (
    SELECT unnest(list) AS f, generate_subscripts(list, 1) AS number
    FROM (SELECT from_json(acct_report($trace) -> 'findings', '[{
        "severity": "VARCHAR", "check": "VARCHAR", "location": {"file": "VARCHAR", "line": "BIGINT"},
        "message": "VARCHAR", "count": "BIGINT", "why": "VARCHAR", "fix": "VARCHAR", "analyzer": "VARCHAR",
        "related": [{"role": "VARCHAR", "file": "VARCHAR", "line": "BIGINT"}], "evidence": "JSON",
        "example": {"process": "BIGINT", "seq": ["BIGINT"]}, "fingerprint": "VARCHAR"}]') AS list)
);

-- what the analyzers could not check, and why
CREATE VIEW skipped AS
SELECT s.analyzer, s."check" AS check_id, s.reason
FROM (SELECT unnest(from_json(acct_report($trace) -> 'skipped',
    '[{"analyzer": "VARCHAR", "check": "VARCHAR", "reason": "VARCHAR"}]')) AS s);
