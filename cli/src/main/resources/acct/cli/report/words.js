// Numbers as words, and elements. Text enters the page only as text nodes.

const byId = (id) => document.getElementById(id);

/** Spells out the characters that would hide or reorder text. */
function visible(text) {
  return String(text).replace(/(?![\t\n])[\p{Cc}\p{Cf}]/gu, (c) => "\\u" + c.codePointAt(0).toString(16).padStart(4, "0"));
}

/** `kind` is a tag with its classes, such as "p.quiet". Absent children are left out. */
function element(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  return fill(made, ...children);
}

function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) parent.append(child instanceof Node ? child : visible(child));
  }
  return parent;
}

function button(kind, action, ...children) {
  const made = element(kind, ...children);
  made.addEventListener("click", action);
  return made;
}

/** A sentence in which `this` is code. */
const prose = (text) => text.split("`").map((part, i) => (i % 2 ? element("code", part) : part));

function facts(pairs) {
  const known = pairs.filter(([, value]) => value);
  return element("dl.facts", known.map(([name, value]) => [element("dt", name), element("dd", value)]));
}

const number = (value) => value.toLocaleString("en-US", { maximumFractionDigits: Math.abs(value) < 1000 ? 3 : 0 });
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : noun.endsWith("s") ? "es" : "s"}`;
const rounded = (value) => (value >= 100 ? number(Math.round(value)) : String(Number(value.toPrecision(3))));
const percent = (share) => (100 * share).toFixed(share > 0 && share < 0.1 ? 1 : 0) + "%";
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
const greatest = (items, value) => items.reduce((most, item) => Math.max(most, value(item)), 0);
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

const TIME_UNITS = [[1e9, "s"], [1e6, "ms"], [1e3, "µs"], [1, "ns"]];
const timeUnit = (ns) => TIME_UNITS.find(([size]) => Math.abs(ns) >= size) ?? TIME_UNITS[3];

function duration(ns) {
  const [size, unit] = timeUnit(ns);
  return `${rounded(ns / size)} ${unit}`;
}

/** A point in time, with the digits that tell it from one that is `step` away. */
function instant(ns, step, scale = ns) {
  const [size, unit] = timeUnit(scale);
  return `${(ns / size).toFixed(clamp(Math.ceil(Math.log10(size / step) - 1e-9), 0, 9))} ${unit}`;
}

function bytes(value) {
  const unit = value < 1024 ? 0 : Math.min(5, Math.floor(Math.log2(value) / 10));
  return `${rounded(value / 1024 ** unit)} ${["B", "KiB", "MiB", "GiB", "TiB", "PiB"][unit]}`;
}

const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);

function where(place) {
  if (place.file && place.line) return `${baseName(place.file)}:${place.line}`;
  return place.address ?? (place.file ? baseName(place.file) : place.function ?? "an unknown place");
}

const whereInFull = (place) =>
  (place.file ? place.file + (place.line ? ":" + place.line : "") : where(place)) + (place.function ? " in " + place.function : "");

function swatch(colour, name) {
  const square = element("i");
  square.style.background = `var(--${colour})`;
  return element("span.key", square, name);
}
