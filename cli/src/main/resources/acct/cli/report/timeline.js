// The timeline's state, and what the mouse and the keys do to it.

const NARROWEST_NS = 50;
const MOST_MARKED_FINDINGS = 50;

class Timeline {
  /** `listener` hears of a picked span, and of every change. */
  constructor(data, listener) {
    Object.assign(this, { data, listener, sketches: new Map(), finding: null, span: null, directive: -1, ruler: null });
    this.canvas = byId("lanes");
    const picker = byId("process");
    fill(picker, data.timelines.map(({ process }) => Object.assign(element("option", data.processes[process].name), { value: process })));
    picker.hidden = data.processes.length < 2;
    picker.addEventListener("change", () => this.open(Number(picker.value)));
    byId("zoom-in").addEventListener("click", () => this.zoom(0.5));
    byId("zoom-out").addEventListener("click", () => this.zoom(2));
    byId("zoom-all").addEventListener("click", () => this.show(-Infinity, Infinity));
    this.listen();
    new ResizeObserver(() => this.canvas.clientWidth !== this.paintedWidth && this.redraw()).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.redraw());
    this.open(data.timelines[0].process);
  }

  /** Returns false if the page has no timeline of that process. */
  open(process) {
    const packed = this.data.timelines.find((each) => each.process === process);
    if (!packed || this.sketch?.process === process) return Boolean(packed);
    if (!this.sketches.has(process)) this.sketches.set(process, new Sketch(packed));
    this.sketch = this.sketches.get(process);
    this.span = null;
    this.marks = this.data.analysis.findings.slice(0, MOST_MARKED_FINDINGS).map((finding) => this.markOf(finding));
    byId("process").value = process;
    this.describe();
    this.show(this.sketch.afterStartUp(), this.sketch.to, 0.01);
    return true;
  }

  markOf(finding) {
    const seqs = finding.example?.process === this.sketch.process ? finding.example.seq : [];
    const spans = seqs.map((seq) => this.sketch.spanOf(seq)).filter(Boolean);
    // A statement of the host is no event, so a race's example names the event that came next.
    const isStatement = finding.check === "queue-race" && finding.location.line && spans.length === 2
      && where(this.data.directives[spans[1].directive]) !== where(finding.location);
    return { finding, spans: isStatement ? [spans[0], this.sketch.hostCodeBefore(spans[1].seq) ?? spans[1]] : spans };
  }

  /** Returns false if none of its events is in the page. */
  markFinding(finding, go) {
    if (finding.example && go) this.open(finding.example.process);
    Object.assign(this, { finding, span: null, directive: -1 });
    const mark = this.markOf(finding);
    if (!this.marks.some((each) => each.finding === finding)) this.marks.push(mark);
    if (go && mark.spans.length) this.goTo(mark.spans);
    this.redraw();
    return mark.spans.length > 0;
  }

  markDirective(directive) {
    Object.assign(this, { directive, span: null });
    const spans = this.sketch.spans((span) => span.directive === directive && directive >= 0);
    if (spans.length && !spans.some((span) => span.end >= this.from && span.start <= this.to)) this.goTo([spans[0]]);
    this.redraw();
  }

  goTo(spans) {
    const from = Math.min(...spans.map((span) => span.start));
    this.show(from, Math.max(from + 200, ...spans.map((span) => span.end)), 1);
    byId("scroller").scrollTop = (Math.min(...spans.map((span) => span.lane.index)) - 2) * LANE;
    byId("timeline").scrollIntoView({ block: "nearest" });
  }

  /** `margin` is a share of the length, on each side. */
  show(from, to, margin = 0) {
    const edge = (this.sketch.to - this.sketch.from) / 100;
    const [first, last] = [this.sketch.from - edge, this.sketch.to + edge];
    const length = Math.min(Math.max((to - from) * (1 + 2 * margin), NARROWEST_NS), last - first);
    this.from = clamp(margin ? from - margin * (to - from) : from, first, last - length);
    this.to = this.from + length;
    this.redraw();
  }

  zoom(factor, around = (this.from + this.to) / 2) {
    const bounded = Math.max(factor, NARROWEST_NS / (this.to - this.from));
    this.show(around - (around - this.from) * bounded, around + (this.to - around) * bounded);
  }

  pan(ns) {
    this.show(this.from + ns, this.to + ns);
  }

  get nsPerPixel() {
    return (this.to - this.from) / (this.canvas.clientWidth - GUTTER);
  }

  timeAt(event) {
    return this.from + (event.offsetX - GUTTER) * this.nsPerPixel;
  }

  itemAt(event) {
    const lane = event.offsetX >= GUTTER && this.sketch.lanes[Math.floor(event.offsetY / LANE)];
    return lane ? lane.itemAt(this.timeAt(event), 3 * this.nsPerPixel) : null;
  }

  listen() {
    const canvas = this.canvas;
    let drag = null;
    canvas.addEventListener("wheel", (event) => {
      // Over the names, the wheel scrolls as usual.
      if (event.offsetX < GUTTER) return;
      event.preventDefault();
      const pixels = event.deltaMode ? 30 : 1;
      if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.pan(event.deltaX * pixels * this.nsPerPixel);
      else this.zoom(Math.exp((event.deltaY * pixels) / 300), this.timeAt(event));
    }, { passive: false });
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      drag = { x: event.offsetX, time: this.timeAt(event), measures: event.shiftKey, moved: false };
      this.ruler = null;
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      showTip(event, drag ? null : this.tipAt(event));
      if (!drag || !(drag.moved ||= Math.abs(event.offsetX - drag.x) > 3)) return;
      if (drag.measures) this.ruler = [drag.time, this.timeAt(event)].sort((a, b) => a - b);
      this.pan(drag.measures ? 0 : drag.time - this.timeAt(event));
    });
    canvas.addEventListener("pointerup", (event) => {
      if (drag && !drag.moved) this.pick(this.itemAt(event));
      drag = null;
    });
    canvas.addEventListener("pointercancel", () => (drag = null));
    canvas.addEventListener("pointerleave", (event) => showTip(event, null));
    canvas.addEventListener("dblclick", (event) => {
      const item = this.itemAt(event);
      if (item) this.show(item.start, item.end, 0.5);
    });
    for (const type of ["pointerdown", "pointermove"]) {
      byId("axis").addEventListener(type, (event) => {
        const share = (event.offsetX - GUTTER) / (canvas.clientWidth - GUTTER);
        const time = this.sketch.from + share * (this.sketch.to - this.sketch.from);
        if (event.buttons === 1 && share >= 0) this.pan(time - (this.from + this.to) / 2);
      });
    }
    document.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && event.target.tagName !== "SELECT") this.press(event.key.toLowerCase());
    });
  }

  press(key) {
    const step = (this.to - this.from) / 8;
    if (key === "w" || key === "+") this.zoom(0.7);
    else if (key === "s" || key === "-") this.zoom(1 / 0.7);
    else if (key === "a" || key === "arrowleft") this.pan(-step);
    else if (key === "d" || key === "arrowright") this.pan(step);
    else if (key === "0") this.show(-Infinity, Infinity);
    else if (key === "escape") this.pick(null);
  }

  pick(item) {
    Object.assign(this, { span: item && !item.summed ? item : null, directive: -1 });
    this.listener.picked(this.span);
    this.redraw();
  }

  tipAt(event) {
    const memory = this.sketch.memory[Math.floor((event.offsetY - this.sketch.lanes.length * LANE) / MEMORY)];
    if (memory && event.offsetX >= GUTTER) {
      const time = this.timeAt(event);
      return `${bytes(memory.levels.filter((level) => level.time <= time).pop()?.value ?? 0)} mapped`;
    }
    const item = this.itemAt(event);
    return item && itemTip(this.data, item);
  }

  describe() {
    const { lanes } = this.sketch;
    const present = WORKS.map((_, work) => lanes.some((lane) => lane.items.some((item) => item.work === work || item.busy?.[work])));
    const path = lanes.some((lane) => lane.isPath);
    fill(byId("legend"), WORKS.map((colour, work) => present[work] && swatch(colour, workName(work))), path && swatch("critical", "underlined: on the critical path"));
    const timed = lanes.some((lane) => lane.onDevice && lane.measured);
    const why = this.data.modelled ? "A run on the CPU has no device times" : "No device times were recorded (see acct record --device-times)";
    fill(byId("caption"), timed ? "Queue lanes show when the device ran the work." : `${why}: queue lanes show when work was enqueued.`);
  }

  redraw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      // The lanes come first, as their height can bring a scroll bar that narrows them.
      this.paintLanes();
      this.paintAxis();
      this.listener.changed();
    });
  }

  paintAxis() {
    const { sketch } = this;
    const width = this.canvas.clientWidth;
    byId("axis").style.height = OVERVIEW + AXIS + "px";
    const painter = new Painter(byId("axis"), width, this.from, this.to);
    painter.axis(OVERVIEW);
    Object.assign(painter, { from: sketch.from, to: sketch.to, scale: (width - GUTTER) / (sketch.to - sketch.from) });
    painter.label([this.data.windowed ? "whole window" : "whole run"], 0, OVERVIEW / 2, GUTTER, "quiet");
    painter.clipToPlot();
    painter.use("page").fillRect(GUTTER, 0, width, OVERVIEW);
    painter.lanes(sketch.lanes.filter((lane) => lane.type === "thread"), 3, OVERVIEW - 6, null);
    const left = Math.max(GUTTER, painter.x(this.from));
    const right = Math.max(left + 3, Math.min(width, painter.x(this.to)));
    painter.use("card", 0.6).fillRect(GUTTER, 0, left - GUTTER, OVERVIEW);
    painter.pen.fillRect(right, 0, width, OVERVIEW);
    painter.use("accent").strokeRect(left + 0.5, 0.5, right - left - 1, OVERVIEW - 1);
    for (const { finding, spans } of this.marks) {
      if (spans.length) painter.use(finding.severity).fillRect(Math.min(width - 3, painter.x(spans[0].start)), 0, 3, 7);
    }
  }

  paintLanes() {
    const { lanes, memory, arrows } = this.sketch;
    const below = lanes.length * LANE;
    this.canvas.style.height = below + memory.length * MEMORY + "px";
    const width = (this.paintedWidth = this.canvas.clientWidth);
    const painter = new Painter(this.canvas, width, this.from, this.to);
    lanes.forEach((lane, i) => {
      if (i % 2 === 0) painter.use("stripe").fillRect(0, i * LANE, width, LANE);
      painter.use("text").fillText(lane.name, 6, (i + 0.5) * LANE + 1, GUTTER - 12);
    });
    memory.forEach(({ name, peak }, i) => {
      const top = below + i * MEMORY;
      painter.use("line").fillRect(0, top, width, 1);
      painter.label([name], 6, top + 16, GUTTER, "text");
      painter.label(["peak " + bytes(peak)], 6, top + 32, GUTTER, "quiet");
    });
    painter.clipToPlot();
    painter.ticks().times.forEach((time) => painter.use("line").fillRect(Math.round(painter.x(time)), 0, 1, painter.height));
    const look = {
      labels: (span) => spanLabels(this.data, span),
      dimmed: (span) => this.directive >= 0 && span.directive !== this.directive,
    };
    const summed = sum(lanes, (lane) => painter.lanes([lane], lane.index * LANE + PAD, LANE - 2 * PAD, look));
    memory.forEach((level, i) => painter.memory(level, below + i * MEMORY));
    const arrowsShown = painter.waits(arrows);
    for (const { finding, spans } of this.marks) {
      if (finding === this.finding || finding.severity !== "note") painter.frames(spans, finding.severity, finding === this.finding);
    }
    if (this.span) painter.frames([this.span], "text", true);
    if (this.ruler) this.paintRuler(painter);
    this.sayWhatIsHidden(summed, arrowsShown);
  }

  paintRuler(painter) {
    const [left, right] = this.ruler.map((time) => painter.x(time));
    const x = Math.min(right, painter.width - 80);
    painter.use("accent", 0.18).fillRect(left, 0, right - left, painter.height);
    painter.use("accent").fillRect(x, 0, 72, 20);
    painter.label([duration(this.ruler[1] - this.ruler[0])], x + 6, 11, 66, "card");
  }

  sayWhatIsHidden(summed, arrowsShown) {
    const time = (ns) => instant(Math.max(0, ns), (this.to - this.from) / 100).replace(" ", "").replace("µ", "u");
    const process = this.data.processes.length > 1 ? ` --process ${this.sketch.process}` : "";
    const command = `acct report ${this.data.trace} --from ${time(this.from)} --to ${time(this.to)}${process} -o detail.html`;
    const scrolls = byId("scroller").scrollHeight > byId("scroller").clientHeight + 1;
    fill(byId("summed"), scrolls && "Scroll over the names for more lanes. ", !arrowsShown && "Zoom in to see the wait arrows. ",
      summed > 0 && "Short events are summed up: a bar's height is their share of the time. ",
      summed > 0 && this.to - this.from < (this.sketch.to - this.sketch.from) / 2 && ["For more detail, run ", element("code", command)]);
    byId("summed").hidden = !byId("summed").hasChildNodes();
  }
}

function showTip(event, content) {
  const tip = fill(byId("tip"), content);
  tip.hidden = !content;
  tip.style.left = Math.max(0, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 24)) + "px";
  tip.style.top = Math.min(event.clientY + 18, innerHeight - tip.offsetHeight - 8) + "px";
}
