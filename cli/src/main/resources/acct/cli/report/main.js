// Unpacks the data and ties the parts of the page together.

const MOST_LISTED_FINDINGS = 2000;

async function unpack() {
  const text = atob(byId("data").textContent);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const data = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  data.lines = new Map(data.source.map(([file, line, source]) => [`${file}:${line}`, source]));
  return data;
}

function showHeader(data) {
  const { processes, analysis } = data;
  const main = processes.find((process) => process.events > 0) ?? processes[0];
  const total = (key) => sum(processes, (process) => process[key]);
  const verdict = ["error", "warning", "note"].map((level) => {
    const found = analysis.findings.filter((finding) => finding.severity === level).length;
    return found > 0 && element(`span.severity.${level}`, count(found, level));
  });
  const failed = processes.find((process) => process.exitStatus);
  document.title = `${visible(main?.program ?? "")} · acct report`;
  fill(byId("program"), main?.program);
  fill(byId("about"), ["acct report", total("events") > 0 && (data.modelled ? "ran on the CPU" : "ran on a device"),
    processes.length > 1 ? count(processes.length, "process") : main?.threads > 1 && count(main.threads, "thread"),
    total("events") > 0 && `runtime ${main.runtime}`, failed && `exit status ${failed.exitStatus}`].filter(Boolean).join(" · "));
  const modelled = data.modelled ? ", modelled" : "";
  const figures = [["findings", analysis.findings.length ? verdict : "none"]];
  if (total("events") > 0) {
    figures.push(["elapsed", duration(greatest(processes, (process) => process.spanNs))], ["events", number(total("events"))],
      ...(data.deviceTimes ? [["in kernels", duration(total("kernelNs"))], ["in copies", duration(total("deviceNs") - total("kernelNs"))]] : []),
      ...(data.modelled ? [] : [["host in waits", duration(total("waitNs"))]]),
      ["uploaded" + modelled, bytes(total("uploaded"))], ["downloaded" + modelled, bytes(total("downloaded"))]);
  }
  fill(byId("figures"), figures.map(([name, value]) => element("div", element("dt", name), element("dd", value))));
  fill(byId("lost"), data.lost.slice(0, 5).map((message) => element("p", prose(message))),
    data.lost.length > 5 && element("p", prose(`and ${data.lost.length - 5} more; \`acct info\` lists them`)));
}

function showChecked(data) {
  const { findings, skipped, accepted } = data.analysis;
  const clean = Object.keys(data.analyzers).filter((name) => ![...findings, ...skipped].some((each) => each.analyzer === name));
  const acceptances = accepted.in_source + accepted.by_baseline;
  fill(byId("checked"),
    findings.length > MOST_LISTED_FINDINGS && element("p.quiet", prose(`and ${findings.length - MOST_LISTED_FINDINGS} more; \`acct analyze --format json\` lists them`)),
    clean.length > 0 && element("p.good", element("span.severity", "clean: "), clean.join(", ")),
    acceptances > 0 && element("p.quiet", count(acceptances, "finding"), " accepted by a comment or the baseline"),
    [...new Set(skipped.map((gap) => gap.reason))].map((reason) => {
      const gaps = skipped.filter((gap) => gap.reason === reason);
      const names = gaps.map((gap) => gap.check ?? gap.analyzer).join(", ");
      return element("p.quiet", element("b", `${gaps[0].check ? "not covered by" : "skipped"} ${names}: `), prose(reason));
    }));
  const summaries = Object.entries(data.analyzers).filter(([, lines]) => lines.length > 0);
  byId("summaries").hidden = summaries.length === 0;
  byId("summaries").append(facts(summaries.map(([name, lines]) => [name, element("pre", lines.join("\n"))])));
}

class Page {
  constructor(data) {
    this.data = data;
    this.findings = data.analysis.findings.slice(0, MOST_LISTED_FINDINGS);
    this.finding = -1;
    byId("timeline").hidden = data.timelines.length === 0;
    this.timeline = data.timelines.length > 0 ? new Timeline(data, this) : null;
    fill(byId("findings"), this.findings.map((finding, index) => button(`button.finding.${finding.severity}`, () => this.showFinding(index, true),
      element("div", severity(finding), " ", element("span.quiet", where(finding.location), extent(data, finding))), prose(finding.message))));
    showDirectives(data, (directive) => {
      this.timeline?.markDirective(data.directives.indexOf(directive));
      this.showDetail(-1, directiveDetail(data, directive));
      scrollTo(0, 0);
    });
    showRanks(data, (process) => this.timeline?.open(data.processes.indexOf(process)) && scrollTo(0, 0));
    addEventListener("hashchange", () => this.followLink());
    this.followLink();
  }

  /** The address holds the view, so that it can be sent to a colleague. */
  followLink() {
    const link = new URLSearchParams(location.hash.slice(1));
    const [finding, process, from, to] = ["finding", "process", "from", "to"].map((key) => Number.parseFloat(link.get(key)));
    const first = this.findings[0]?.example?.process;
    this.timeline?.open(Number.isNaN(process) ? first : process);
    this.showFinding(this.findings[finding - 1] ? finding - 1 : 0, finding > 0 && !(from < to));
    if (from < to) this.timeline?.show(from, to);
  }

  changed() {
    clearTimeout(this.timer);
    // Browsers limit how often the address may change.
    this.timer = setTimeout(() => {
      const { sketch, from, to } = this.timeline;
      const finding = this.finding >= 0 ? `finding=${this.finding + 1}&` : "";
      history.replaceState(null, "", `#${finding}process=${sketch.process}&from=${Math.round(from)}&to=${Math.round(to)}`);
    }, 150);
  }

  picked(span) {
    if (span) this.showDetail(-1, spanDetail(this.data, span, this.timeline.sketch.process));
    else this.showFinding(Math.max(0, this.findings.indexOf(this.timeline.finding)), false);
  }

  showFinding(index, go) {
    const finding = this.findings[index];
    if (finding) this.showDetail(index, findingDetail(this.data, finding, this.timeline?.markFinding(finding, go)));
    else this.showDetail(-1, element("p.quiet", this.timeline ? "Click an event or a directive to see its source." : "The trace has no OpenACC events."));
  }

  showDetail(finding, content) {
    this.finding = finding;
    [...byId("findings").children].forEach((entry, index) => entry.setAttribute("aria-current", index === finding));
    fill(byId("detail"), content);
  }
}

fill(byId("status"), "Loading…");
unpack().then((data) => {
  byId("page").hidden = false;
  showHeader(data);
  showChecked(data);
  showCounters(data);
  new Page(data);
  byId("status").hidden = true;
}).catch((problem) => fill(byId("status"), `This report cannot be shown (${problem}). It may have been cut short, or the browser may be too old.`));
