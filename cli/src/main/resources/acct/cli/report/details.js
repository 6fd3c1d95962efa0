// What is said about one finding, event or directive.

const CONTEXT_LINES = 2;
const MOST_PLACES = 12;

/** The source around some places, each with its label below its directive. */
function sourceView(data, places) {
  const placed = places.filter((place) => data.lines.has(`${place.file}:${place.line}`));
  placed.sort((a, b) => (b.role === "earlier") - (a.role === "earlier"));
  const rows = [];
  const ordered = places.some((place) => place.role === "earlier");
  const turn = (place) => (place.role === "earlier" ? "first: " : ordered && place === places[0] ? "then: " : "");
  const label = (place) => element("div.label", "↳ ", turn(place), prose(place.label));
  for (const file of new Set(placed.map((place) => place.file))) {
    const here = placed.filter((place) => place.file === file);
    const lastLine = (place) => place.lastLine ?? data.directives.find((each) => each.file === file && each.line === place.line)?.lastLine ?? place.line;
    const wanted = new Set();
    for (const place of here) {
      for (let line = place.line - 1; line <= lastLine(place) + CONTEXT_LINES; line++) wanted.add(line);
    }
    if (placed.some((place) => place.file !== places[0].file)) rows.push(element("div.file", file));
    const lines = [...wanted].filter((line) => data.lines.has(`${file}:${line}`)).sort((a, b) => a - b);
    lines.forEach((line, i) => {
      const marked = here.some((place) => line >= place.line && line <= lastLine(place));
      if (i > 0 && line > lines[i - 1] + 1) rows.push(element("div", element("span.number", "⋮")));
      rows.push(element(marked ? "div.marked" : "div", element("span.number", line), data.lines.get(`${file}:${line}`)));
      rows.push(here.filter((place) => place.label && lastLine(place) === line).map(label));
    });
  }
  for (const place of places.filter((each) => !placed.includes(each) && each.label)) {
    rows.push(element("div.file", whereInFull(place)), label(place));
  }
  return rows.length > 0 && element("div.source", rows);
}

function extent(data, finding) {
  const { processes } = finding;
  const who = processes.length === 1 ? data.processes[processes[0]].name : count(processes.length, "process");
  return (finding.count > 1 && processes.length ? ` · ${count(finding.count, "time")}` : "")
    + (data.processes.length > 1 && processes.length ? ` · ${who}` : "");
}

const severity = (finding) => element("span.severity", `${finding.severity}[${finding.check}]`);

function findingDetail(data, finding, onTimeline) {
  const more = finding.related.length - MOST_PLACES;
  const elsewhere = finding.example?.seq.length > 0 && !onTimeline;
  return element(`div.${finding.severity}`,
    element("h3", severity(finding), " ", prose(finding.message)),
    element("p.quiet", whereInFull(finding.location), extent(data, finding)),
    sourceView(data, [finding.location, ...finding.related.slice(0, MOST_PLACES)]),
    more > 0 && element("p.quiet", "and ", count(more, "more place")),
    facts([["why", prose(finding.why)], ["fix", prose(finding.fix)], ["rows", finding.rows && element("code", finding.rows)]]),
    elsewhere && element("p.quiet", `Its example, in ${data.processes[finding.example.process].name}, is not on this timeline.`),
    element("details", element("summary", "About ", finding.check), element("pre", data.manual[finding.check])));
}

/** From the longest to the shortest. */
function spanLabels(data, span) {
  const directive = data.directives[span.directive];
  if (!directive || WORKS[span.work] === "host_code") return [span.name ?? workName(span.work)];
  const name = span.lane.measured && span.lane.onDevice && span.bytes ? `${workName(span.work)} ${bytes(span.bytes)}` : directive.name;
  return [`${name} · ${where(directive)}`, where(directive), ...(directive.line ? [":" + directive.line] : [])];
}

function spanTime(span) {
  const time = duration(span.end - span.start);
  if (span.lane.onDevice && WORKS[span.work] === "wait") return "the queue waits here for another";
  if (span.lane.isPath) return `${time} of the critical path: ${workName(span.work)}`;
  if (!span.lane.onDevice) return time + (span.lane.type === "thread" ? " on the host" : "");
  return span.lane.measured ? `${time} on the device` : `enqueued in ${time}; the device time is not known`;
}

function spanBytes(data, span) {
  const timed = span.lane.onDevice && span.lane.measured && span.end > span.start;
  const rate = timed ? ` at ${rounded(span.bytes / (span.end - span.start))} GB/s` : data.modelled ? " (modelled)" : "";
  return span.bytes > 0 && bytes(span.bytes) + rate;
}

function itemTip(data, item) {
  if (item.summed) {
    const shares = item.busy.map((ns, work) => ns > 0 && element("div", swatch(WORKS[work], workName(work)), duration(ns)));
    return [element("b", `${count(item.summed, "event")} in ${duration(item.end - item.start)}`), shares];
  }
  const directive = data.directives[item.directive];
  const copied = spanBytes(data, item);
  return [element("b", spanLabels(data, item)[0]), directive && element("div", element("code", directive.text)),
    element("div", spanTime(item), copied && ` · ${copied}`)];
}

function spanDetail(data, span, process) {
  const directive = data.directives[span.directive];
  return [element("h3", spanLabels(data, span)[0]),
    directive && [element("p.quiet", whereInFull(directive)), sourceView(data, [directive])],
    facts([["lane", span.lane.name], ["start", instant(span.start, 1)], ["time", spanTime(span)], ["bytes", spanBytes(data, span)],
      ["kernel", directive && span.name], ["critical", span.critical && "the run's end waits on this"],
      ["rows", directive && element("code", `SELECT * FROM events WHERE process = ${process} AND seq = ${span.seq}`)]])];
}

function directiveDetail(data, directive) {
  const total = (ns) => ns > 0 && `${duration(ns)}, ${duration(ns / directive.events)} an event`;
  return [element("h3", directive.name, " · ", where(directive)), element("p.quiet", whereInFull(directive)),
    sourceView(data, [directive]),
    facts([["events", number(directive.events)], ["host time", total(directive.hostNs)], ["device time", total(directive.deviceNs)],
      ["uploaded", directive.uploaded && bytes(directive.uploaded)], ["downloaded", directive.downloaded && bytes(directive.downloaded)]]),
    data.timelines.length > 0 && element("p.quiet", "The timeline dims all other directives. Esc brings them back.")];
}
