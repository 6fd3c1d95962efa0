// Draws a view of a sketch on a canvas.

const GUTTER = 136;
const LANE = 30;
const PAD = 4;
const MEMORY = 46;
const OVERVIEW = 20;
const AXIS = 24;
const MOST_ARROWS = 150;

class Painter {
  constructor(canvas, width, from, to) {
    const ratio = window.devicePixelRatio || 1;
    const height = canvas.clientHeight;
    canvas.width = Math.round(canvas.clientWidth * ratio);
    canvas.height = Math.round(height * ratio);
    Object.assign(this, { width, height, from, to, pen: canvas.getContext("2d"), style: getComputedStyle(canvas), colours: {} });
    this.scale = (width - GUTTER) / (to - from);
    this.pen.scale(ratio, ratio);
    this.pen.font = "12px system-ui, sans-serif";
    this.pen.textBaseline = "middle";
  }

  /** Far outside the canvas, coordinates lose their precision. */
  x(time) {
    return clamp(GUTTER + (time - this.from) * this.scale, -1e5, 1e5);
  }

  use(colour, alpha = 1) {
    this.colours[colour] ??= this.style.getPropertyValue("--" + colour).trim() || colour;
    this.pen.fillStyle = this.pen.strokeStyle = this.colours[colour];
    this.pen.globalAlpha = alpha;
    return this.pen;
  }

  clipToPlot() {
    this.pen.beginPath();
    this.pen.rect(GUTTER, 0, this.width - GUTTER, this.height);
    this.pen.clip();
  }

  /** Draws the first of the texts that fits, if any does. */
  label(texts, x, y, room, colour) {
    const text = texts.map(visible).find((each) => this.pen.measureText(each).width <= room);
    if (text) this.use(colour).fillText(text, x, y);
  }

  ticks() {
    const least = 120 / this.scale;
    const power = 10 ** Math.floor(Math.log10(least));
    const step = Math.max(1, [1, 2, 5, 10].find((factor) => factor * power >= least) * power);
    const times = [];
    for (let time = Math.ceil(this.from / step) * step; time <= this.to; time += step) times.push(time);
    return { step, times };
  }

  axis(top) {
    const { step, times } = this.ticks();
    this.label([duration(this.to - this.from) + " in view"], 0, top + AXIS / 2 + 2, GUTTER, "quiet");
    for (const time of times) {
      this.use("line").fillRect(Math.round(this.x(time)), top + 8, 1, AXIS - 8);
      this.label([instant(time, step, this.to)], this.x(time) + 5, top + AXIS / 2 + 2, this.width - this.x(time) - 5, "quiet");
    }
  }

  /**
   * What is narrower than a few pixels is added up by pixel, and drawn as stacked shares of the time.
   * `look` gives a span's labels, and whether it is dimmed. Returns how many of the spans in view are summed up in blocks.
   */
  lanes(lanes, top, height, look) {
    const pixels = Math.ceil(this.width) + 1;
    const shares = new Float32Array(pixels * WORKS.length);
    const tints = new Int8Array(pixels).fill(-1);
    const strength = lanes.every((lane) => lane.measured) ? 1 : 0.45;
    let summed = 0;
    const spread = (left, right, work, share) => {
      for (let x = Math.max(GUTTER, Math.floor(left)); x <= right && x < pixels; x++) {
        shares[x * WORKS.length + work] += share * (Math.min(right, x + 1) - Math.max(left, x));
        if (tints[x] < 0) tints[x] = work;
      }
    };
    const visit = (item) => {
      const left = this.x(item.start);
      const right = this.x(item.end);
      if (item.summed) {
        summed += item.summed;
        item.busy.forEach((ns, work) => ns && spread(left, right, work, ns / (item.end - item.start)));
      } else if (right - left < 3 || !look) {
        if (!look?.dimmed(item)) spread(left, right, item.work, 1);
      } else {
        this.span(item, left, right, top, height, look.dimmed(item) ? 0.12 : strength, look);
      }
    };
    lanes.forEach((lane) => lane.forEachBetween(this.from, this.to, visit));
    this.shares(shares, tints, top, height, strength);
    return summed;
  }

  /** A faint tint shows where there is anything at all; a lone pixel is drawn strongly, or it would be missed. */
  shares(shares, tints, top, height, strength) {
    const isAlone = (x) => (tints[x - 1] < 0 || tints[x - 2] < 0) && (tints[x + 1] < 0 || tints[x + 2] < 0);
    const totals = new Float32Array(tints.length);
    shares.forEach((share, at) => (totals[Math.floor(at / WORKS.length)] += share));
    const bottoms = new Float32Array(tints.length).fill(top + height);
    WORKS.forEach((name, work) => {
      const pen = this.use(name);
      for (let x = GUTTER; x < tints.length; x++) {
        if (tints[x] !== work) continue;
        pen.globalAlpha = isAlone(x) ? 0.8 : 0.2;
        pen.fillRect(x, top, 1, height);
      }
    });
    WORKS.forEach((name, work) => {
      const pen = this.use(name, strength);
      for (let x = GUTTER; x < tints.length; x++) {
        const part = (height * shares[x * WORKS.length + work]) / Math.max(1, totals[x]);
        if (part > 0.1) pen.fillRect(x, (bottoms[x] -= part), 1, part);
      }
    });
  }

  span(span, left, right, top, height, strength, look) {
    this.use(WORKS[span.work], strength).fillRect(left, top, right - left - 0.6, height);
    if (span.critical) this.use("critical", strength).fillRect(left, top + height, right - left - 0.6, 2.5);
    const start = Math.max(left, GUTTER) + 5;
    const room = Math.min(right, this.width) - start - 4;
    const ink = strength < 1 || ["wait", "host_code"].includes(WORKS[span.work]) ? "text" : "#fff";
    if (room > 16 && !look.dimmed(span)) this.label(look.labels(span), start, top + height / 2 + 1, room, ink);
  }

  /** Each pixel shows the greatest level in it. */
  memory({ levels, peak }, top) {
    let next = 0;
    let level = 0;
    for (let x = GUTTER; x < this.width; x++) {
      let most = level;
      for (; next < levels.length && this.x(levels[next].time) < x + 1; next++) {
        level = levels[next].value;
        most = this.x(levels[next].time) < x ? level : Math.max(most, level);
      }
      const height = ((MEMORY - 2 * PAD) * most) / (peak || 1);
      this.use("memory", 0.25).fillRect(x, top + MEMORY - PAD - height, 1, height);
      if (most > 0) this.use("memory").fillRect(x, top + MEMORY - PAD - height, 1, 1);
    }
  }

  arrow(x1, y1, x2, y2, strength, dashed) {
    const pen = this.use("text", strength);
    const down = Math.sign(y2 - y1) || 1;
    const corner = Math.max(x1, x2 - 16);
    pen.setLineDash(dashed ? [4, 3] : []);
    pen.beginPath();
    pen.moveTo(x1, y1);
    pen.lineTo(corner, y1);
    pen.quadraticCurveTo(x2, y1, x2, y1 + 11 * down);
    pen.lineTo(x2, y2 - 4 * down);
    pen.stroke();
    pen.setLineDash([]);
    pen.beginPath();
    pen.moveTo(x2, y2);
    pen.lineTo(x2 - 3.5, y2 - 6 * down);
    pen.lineTo(x2 + 3.5, y2 - 6 * down);
    pen.fill();
    pen.beginPath();
    pen.arc(x1, y1, 2, 0, 7);
    pen.fill();
  }

  /** Returns false if there are too many to tell apart. */
  waits(arrows) {
    const inView = arrows.filter((arrow) => Math.max(arrow.to, arrow.from) >= this.from && Math.min(arrow.to, arrow.from) <= this.to);
    if (inView.length > MOST_ARROWS) return false;
    for (const { fromLane, from, toLane, to, certain } of inView) {
      const edge = toLane * LANE + (toLane < fromLane ? LANE - PAD : PAD);
      this.arrow(this.x(from), (fromLane + 0.5) * LANE, this.x(to), edge, inView.length > MOST_ARROWS / 5 ? 0.35 : 0.85, !certain);
    }
    return true;
  }

  /** Frames spans, and joins each to the next by a broken line: nothing orders them. */
  frames(spans, colour, bold) {
    const pen = this.use(colour, bold ? 1 : 0.6);
    pen.lineWidth = bold ? 2.5 : 1.5;
    const middles = spans.map((span) => {
      const left = this.x(span.start) - 1;
      const width = Math.max(4, this.x(span.end) - left + 1);
      pen.strokeRect(left, span.lane.index * LANE + PAD - 1, width, LANE - 2 * PAD + 2);
      return [left + width / 2, span.lane.index];
    });
    pen.setLineDash([5, 4]);
    pen.beginPath();
    middles.slice(1).forEach(([x, lane], i) => {
      const [x0, lane0] = middles[i];
      const inset = LANE / 2 - PAD;
      pen.moveTo(x0, (lane0 + 0.5) * LANE + (lane < lane0 ? -inset : inset));
      pen.lineTo(x, (lane + 0.5) * LANE + (lane <= lane0 ? inset : -inset));
    });
    pen.stroke();
    pen.setLineDash([]);
    pen.lineWidth = 1;
  }
}
