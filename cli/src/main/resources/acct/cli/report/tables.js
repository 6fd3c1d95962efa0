// Time by directive, imbalance and counters.

const FIRST_ROWS = 15;

/** A column has a `name`, a `value` to sort by, and perhaps `show`, a bar's `colour`, or `words` to align it left. */
function sortableTable(rows, allColumns, sortedBy, pick) {
  const columns = allColumns.filter(Boolean);
  const holder = element("div");
  let key = columns.find((column) => column.name === sortedBy);
  let limit = FIRST_ROWS;
  for (const column of columns) column.most = column.colour && greatest(rows, column.value);

  function cell(column, row) {
    const value = column.value(row);
    const made = element(column.words ? "td.words" : "td", column.words || value ? (column.show ?? String)(value, row) : "–");
    if (column.words) made.title = made.textContent;
    if (column.colour) {
      const bar = element("i");
      Object.assign(bar.style, { width: (100 * value) / (column.most || 1) + "%", background: `var(--${column.colour})` });
      made.append(element("span.meter", bar));
    }
    return made;
  }

  function line(row) {
    const made = element(pick ? "tr.link" : "tr", columns.map((column) => cell(column, row)));
    if (pick) {
      made.tabIndex = 0;
      made.addEventListener("click", () => pick(row));
      made.addEventListener("keydown", (event) => event.key === "Enter" && pick(row));
    }
    return made;
  }

  function heading(column) {
    const made = element(column.words ? "th.words" : "th", button("button", () => draw(column, limit), column.name));
    if (column === key) made.setAttribute("aria-sort", column.words ? "ascending" : "descending");
    return made;
  }

  function draw(newKey, newLimit) {
    [key, limit] = [newKey, newLimit];
    const collator = new Intl.Collator("en", { numeric: true });
    const order = (a, b) => (key.words ? collator.compare(key.value(a), key.value(b)) : key.value(b) - key.value(a));
    const shown = (key ? [...rows].sort(order) : rows).slice(0, limit);
    fill(holder, element("div.table", element("table", element("thead", element("tr", columns.map(heading))), element("tbody", shown.map(line)))),
      rows.length > limit && button("button", () => draw(key, limit * 10), `Show more of ${number(rows.length)}`));
  }

  draw(key, limit);
  return holder;
}

const costColumns = (data) => [
  { name: "events", value: (row) => row.events, show: number },
  { name: "host time", value: (row) => row.hostNs, show: duration, colour: "other" },
  data.deviceTimes && { name: "device time", value: (row) => row.deviceNs, show: duration, colour: "kernel" },
  { name: "uploaded", value: (row) => row.uploaded, show: bytes },
  { name: "downloaded", value: (row) => row.downloaded, show: bytes },
];

function showDirectives(data, pick) {
  const several = data.processes.length > 1;
  const overMean = (row) => (row.mostNs * data.processes.length) / (Math.max(row.hostNs, row.deviceNs) || 1);
  const ran = data.directives.filter((row) => row.events > 0);
  byId("directives").hidden = ran.length === 0;
  byId("directives").append(sortableTable(ran, [
    { name: "place", words: true, value: where },
    { name: "directive", words: true, value: (row) => row.text, show: (text) => element("code", text) },
    data.deviceTimes && { name: "critical path", value: (row) => row.criticalNs, show: duration, colour: "critical" },
    ...costColumns(data),
    several && { name: "slowest ÷ mean", value: overMean, show: (ratio, row) => `${ratio.toFixed(2)} (${data.processes[row.slowest].name})` },
  ], data.deviceTimes ? "critical path" : "host time", pick), element("p.quiet",
    data.deviceTimes && "A directive's part of the critical path includes the host code just before it. ",
    several && "Summed over all processes. ", data.windowed && "For the whole run, not only the timeline's window. ",
    data.modelled ? "On the CPU, a kernel's time is host time, and bytes are those that a discrete GPU would copy."
      : "Host time is spent in the directive itself, which for a wait is the time blocked. The first one also starts the device."));
}

function showRanks(data, pick) {
  const active = data.processes.filter((process) => process.events > 0);
  if (active.length < 2) return;
  // Ranks that meet at a barrier all end together, so the work tells more than the elapsed time does.
  const work = (process) => process.workNs;
  const workWords = data.deviceTimes ? "device time" : "host time in directives";
  const most = greatest(active, work);
  const mean = sum(active, work) / active.length;
  const bars = active.map((process) => {
    const bar = element("div");
    Object.assign(bar.style, { height: (100 * work(process)) / (most || 1) + "%", background: `var(--${work(process) === most ? "wait" : "kernel"})` });
    return Object.assign(button("div", () => pick(process), bar), { title: `${process.name}: ${duration(work(process))}` });
  });
  byId("ranks").hidden = false;
  byId("ranks").append(
    element("p", `${active.find((process) => work(process) === most).name} has the most ${workWords}: ${duration(most)}, `,
      `${percent(most / (mean || 1) - (mean ? 1 : 0))} above the mean of ${duration(mean)}.`),
    element(active.length > 200 ? "div.ranks" : "div.ranks.few", bars),
    sortableTable(active, [
      { name: "process", words: true, value: (row) => row.name },
      { name: "host", words: true, value: (row) => row.host ?? "" },
      { name: "elapsed", value: (row) => row.spanNs, show: duration },
      { name: "in waits", value: (row) => row.waitNs, show: duration, colour: "wait" },
      ...costColumns(data),
    ], data.deviceTimes ? "device time" : "host time", pick),
    element("p.quiet", data.timelines.length < active.length
      && prose(`The page holds the timelines of ${count(data.timelines.length, "process")}; \`acct report --process N\` chooses others.`)));
}

function showCounters(data) {
  if (data.counters.length === 0) return;
  const region = (row) => (row.directive >= 0 ? `${data.directives[row.directive].name} · ${where(data.directives[row.directive])}` : row.region);
  const amount = (value, row) => (row.unit === "ns" ? duration(value) : number(value) + (row.unit ? " " + row.unit : ""));
  const remark = (row) => [
    row.level && "a mean",
    row.coverage < 1 && `scaled up from as little as ${percent(row.coverage)} of the time`,
    row.missing > 0 && `not counted in ${count(row.missing, "pass")}${row.reason ? ": " + row.reason : ""}`,
  ].filter(Boolean).join("; ");
  // A count of zero is a result, unlike an empty cell.
  const counted = (name, value) => ({ name, value: (row) => (row.value === null ? 0 : value(row) || Number.MIN_VALUE), show: (_, row) => amount(value(row), row) });
  byId("counters").hidden = false;
  byId("counters").append(sortableTable(data.counters, [
    { name: "over", words: true, value: (row) => row.kind },
    { name: "where", words: true, value: region },
    { name: "counter", words: true, value: (row) => row.name, show: (name) => element("code", name) },
    { name: "passes", value: (row) => row.passes, show: number },
    counted("total", (row) => row.value),
    counted("per pass", (row) => (row.level ? row.value : row.value / (row.passes - row.missing))),
    { name: "remarks", words: true, value: remark },
  ]));
}
