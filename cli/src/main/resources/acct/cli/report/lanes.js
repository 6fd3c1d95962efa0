// A process's timeline, unpacked from what the class Sketch wrote.

/** In the order of Span.Work. Each is also the name of a colour. */
const WORKS = ["kernel", "upload", "download", "wait", "other", "copy", "host_code", "range"];
const workName = (work) => (WORKS[work] === "other" ? "runtime" : WORKS[work].replace("_", " "));

/** `makeRow` is given one row's cells, in an array that is used again for the next. */
function unpackRows(columns, makeRow) {
  const cells = columns.map((column) => column.values ?? column.steps);
  const rising = columns.map((column) => "steps" in column);
  const row = cells.map(() => 0);
  return cells[0].map((_, at) => {
    for (let i = 0; i < row.length; i++) row[i] = (rising[i] ? row[i] : 0) + cells[i][at];
    return makeRow(row);
  });
}

/** Its items are spans, and blocks that sum up many of them. */
class Lane {
  constructor(packed, index, names) {
    Object.assign(this, { index, name: packed.name, type: packed.type, measured: packed.measured });
    this.isPath = this.type === "critical_path";
    this.onDevice = ["synchronous", "queue", "stream"].includes(this.type);
    const spans = unpackRows(packed.spans, ([start, length, seq, directive, work, size, name]) => (
      { lane: this, start, end: start + length, seq, directive, work, bytes: size, name: names[name] }));
    const blocks = unpackRows(packed.blocks, ([start, length, summed, ...busy]) => (
      { lane: this, start, end: start + length, summed, busy }));
    this.items = spans.concat(blocks).sort((a, b) => a.start - b.start);
    let end = -Infinity;
    this.reach = this.items.map((item) => (end = Math.max(end, item.end)));
  }

  forEachBetween(from, to, visit) {
    let low = 0;
    for (let high = this.items.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.reach[middle] < from) low = middle + 1;
      else high = middle;
    }
    for (let i = low; i < this.items.length && this.items[i].start <= to; i++) {
      if (this.items[i].end >= from) visit(this.items[i]);
    }
  }

  /** The item at a time, or else the nearest within `slack`. */
  itemAt(time, slack) {
    const distance = (item) => Math.max(item.start - time, time - item.end, 0);
    let best = null;
    this.forEachBetween(time - slack, time + slack, (item) => {
      if (!best || distance(item) <= distance(best)) best = item;
    });
    return best;
  }
}

class Sketch {
  constructor(packed) {
    Object.assign(this, { process: packed.process, from: packed.from, to: Math.max(packed.to, packed.from + 1) });
    this.lanes = packed.lanes.map((lane, index) => new Lane(lane, index, packed.names));
    this.arrows = unpackRows(packed.arrows, ([seq, fromLane, from, toLane, to, certain]) => (
      { seq, fromLane, from, toLane, to, certain }));
    this.memory = packed.memory.map(({ device, points }) => {
      const levels = unpackRows(points, ([time, value]) => ({ time, value }));
      return { name: device ? `device ${device} memory` : "device memory", levels, peak: greatest(levels, (level) => level.value) };
    });
    this.markCriticalWork();
  }

  /** Device work is critical if a step of the path, of the same event, lies in it. */
  markCriticalWork() {
    const path = this.lanes.find((lane) => lane.isPath);
    const steps = (path?.items ?? []).filter((step) => ["kernel", "copy"].includes(WORKS[step.work]));
    const bySeq = new Map();
    steps.forEach((step) => bySeq.get(step.seq)?.push(step) ?? bySeq.set(step.seq, [step]));
    for (const span of this.spans((each) => each.lane.onDevice && bySeq.has(each.seq))) {
      for (const step of bySeq.get(span.seq).filter((each) => each.start < span.end && each.end > span.start)) {
        span.critical = true;
        // The path does not tell an upload from a download.
        if (WORKS[step.work] === "copy" && span.bytes) step.work = span.work;
      }
    }
  }

  spans(test) {
    return this.lanes.flatMap((lane) => lane.items.filter((item) => !item.summed && test(item)));
  }

  /** The span that stands for an event: its longest work on the device, or else its call. */
  spanOf(seq) {
    const weight = (span) => (span.lane.onDevice && WORKS[span.work] !== "wait" ? 1 + span.end - span.start : 0);
    const spans = this.spans((span) => span.seq === seq && span.directive >= 0 && !span.lane.isPath);
    return spans.reduce((best, span) => (weight(span) > weight(best) ? span : best), spans[0]);
  }

  hostCodeBefore(seq) {
    const [call] = this.spans((span) => span.seq === seq && span.lane.type === "thread");
    const previous = call?.lane.items[call.lane.items.indexOf(call) - 1];
    return call && { lane: call.lane, start: Math.min(previous?.end ?? call.start, call.start), end: call.start };
  }

  /** Where the work begins: starting a device can take longer than all the rest. */
  afterStartUp() {
    const firstLaunch = this.lanes.find((lane) => lane.isPath)?.items[0].start;
    if (firstLaunch > this.from) return firstLaunch;
    const calls = this.lanes.find((lane) => lane.type === "thread")?.items ?? [];
    const slow = calls.slice(0, 3).find((call) => call.seq < 3 && call.end - call.start > (this.to - this.from) / 2);
    const works = ["kernel", "wait"].includes(WORKS[slow?.work]);
    return slow && !works && slow.end < this.to ? slow.end : this.from;
  }
}
