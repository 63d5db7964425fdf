"use strict";
// A line chart in SVG, drawn at its real size so that its labels stay readable on a phone.

const MARKERS = {
  o: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  s: "M-3.5-3.5h7v7h-7z",
  "^": "M0-5l4.5 8h-9z",
  D: "M0-5l5 5-5 5-5-5z",
  v: "M0 5l4.5-8h-9z",
  P: "M-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z",
};
const MOST_MARKERS = 12; // on one line

// Text enters the page only through append(), which never reads it as markup.
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function shape(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function marker(look, x, y, ...children) {
  const place = `translate(${x} ${y})`;
  return shape("path", { d: MARKERS[look.marker], fill: look.color, transform: place }, ...children);
}

function number(value) {
  if (value !== 0 && Math.abs(value) < 0.001) return value.toExponential(1).replace(/^-/, "−");
  const digits = Math.abs(value) < 1 ? 3 : Math.abs(value) < 10 ? 2 : 1;
  const exactly = Number.isInteger(value) ? 0 : digits;
  const options = { minimumFractionDigits: exactly, maximumFractionDigits: exactly };
  // toFixed rounds as Python does, so that both pages show the same figure.
  return Number(value.toFixed(exactly)).toLocaleString("en", options).replace(/^-/, "−");
}

// About `count` round values, from at or below the lowest of `values` to at or above the highest.
function ticks(values, count, smallest = 0) {
  let [low, high] = [Math.min(...values), Math.max(...values)];
  if (low === high) high = low + (Math.abs(low) || 1);
  const rough = Math.max((high - low) / count, smallest);
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.999);
  const first = Math.floor(low / gap);
  const length = Math.ceil(high / gap) - first + 1;
  return Array.from({ length }, (_, index) => Number(((first + index) * gap).toPrecision(12)));
}

function scale(marks, from, to) {
  return (value) => from + ((to - from) * (value - marks[0])) / (marks.at(-1) - marks[0]);
}

// lines: [{name, look, points: [[x, y], ...]}]. `include` are heights that must be in view.
function drawChart(svg, lines, { xLabel, yLabel, include }) {
  svg.replaceChildren();
  if (!lines.length) return;
  const { width, height } = svg.getBoundingClientRect();
  const points = lines.flatMap((line) => line.points);
  const across = ticks([0, ...points.map(([x]) => x)], width < 500 ? 3 : 7, 1);
  const up = ticks([...include, ...points.map(([, y]) => y)], 5);
  const tick = (value) => value.toLocaleString("en", { maximumSignificantDigits: 8 });
  const left = 36 + 7 * Math.max(...up.map((value) => tick(value).length));
  const [right, top, bottom] = [width - 8 - 4 * tick(across.at(-1)).length, 12, height - 48];
  const [x, y] = [scale(across, left, right), scale(up, bottom, top)];

  for (const value of up) {
    const level = y(value);
    svg.append(
      shape("line", { class: "grid", x1: left, x2: right, y1: level, y2: level }),
      shape("text", { x: left - 8, y: level + 4, "text-anchor": "end" }, tick(value)),
    );
  }
  const centred = { "text-anchor": "middle" };
  for (const value of across) {
    svg.append(shape("text", { ...centred, x: x(value), y: bottom + 20 }, tick(value)));
  }
  const upright = `translate(14 ${(top + bottom) / 2}) rotate(-90)`;
  svg.append(
    shape("text", { ...centred, class: "label", x: (left + right) / 2, y: height - 6 }, xLabel),
    shape("text", { ...centred, class: "label", transform: upright }, yLabel),
  );

  for (const { name, look, points } of lines) {
    const path = points.map(([a, b]) => `${x(a)},${y(b)}`).join(" ");
    const stroke = { fill: "none", stroke: look.color, "stroke-width": lines.length > 6 ? 1.2 : 2 };
    const every = Math.ceil(points.length / MOST_MARKERS);
    const marks = points
      .filter((_, index) => index % every === 0 || index === points.length - 1)
      .map(([a, b]) => marker(look, x(a), y(b), shape("title", {}, `${name}: ${number(b)}`)));
    svg.append(shape("polyline", { ...stroke, points: path }, shape("title", {}, name)), ...marks);
  }
}
