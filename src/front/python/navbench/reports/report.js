"use strict";

// Numbers come before words, and an empty cell comes last in either direction. A place sorts by x, and then by y.
function compareCells(a, b, direction) {
  const [x, y] = [a, b].map((cell) => cell.dataset.numbers);
  if (x === "" || y === "") return (x === "") - (y === "");
  if (!x !== !y) return !x - !y;
  if (!x) return direction * a.textContent.localeCompare(b.textContent, "en", { numeric: true });
  const others = y.split(" ");
  return direction * (x.split(" ").map((number, i) => number - others[i]).find(Boolean) ?? 0);
}

function sortBy(heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const body = heading.closest("table").tBodies[0];
  const cell = (row) => row.cells[heading.cellIndex];
  body.append(...[...body.rows].sort((a, b) => compareCells(cell(a), cell(b), direction)));
}

for (const heading of document.querySelectorAll("thead th")) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  heading.append(button);
  heading.addEventListener("click", () => sortBy(heading));
}

const { maps, queries, looks } = JSON.parse(document.getElementById("query-data").textContent);
const DASHES = ["none", "9 5", "2 4", "10 4 2 4"];
const hidden = new Set();
let shown = null;

function shape(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

function strokeOf(algorithm) {
  return { stroke: looks[algorithm].colour, "stroke-width": 2.5, "stroke-dasharray": DASHES[algorithm % DASHES.length] };
}

function squareRound(pixels) {
  const range = (axis) => pixels.reduce(([a, b], p) => [Math.min(a, p[axis]), Math.max(b, p[axis])], [1e9, -1e9]);
  const [[left, right], [top, bottom]] = [range(0), range(1)];
  const side = 1.15 * Math.max(right - left, bottom - top, 60);
  return [(left + right - side) / 2, (top + bottom - side) / 2, side, side];
}

function draw() {
  const map = maps[shown.map];
  const everyPoint = [...shown.ends, ...shown.paths.flatMap((path) => path.points)];
  const box = document.getElementById("zoom").checked ? squareRound(everyPoint) : map.box;
  const [x, y, width, height] = map.box;
  const end = ([cx, cy], fill) =>
    shape("circle", { cx, cy, fill, r: box[2] / 110, stroke: "black", "stroke-width": box[2] / 300 });
  const drawing = document.getElementById("drawing");
  drawing.setAttribute("viewBox", box.join(" "));
  drawing.setAttribute("aria-label", `The paths of ${shown.title}`);
  drawing.replaceChildren(
    shape("image", { href: map.image, x, y, width, height }),
    ...shown.paths
      .filter((path) => path.points.length > 0 && !hidden.has(path.algorithm))
      .map((path) => shape("polyline", { points: path.points.join(" "), ...strokeOf(path.algorithm) })),
    end(shown.ends[0], "black"),
    end(shown.ends[1], "white"),
  );
}

function legendEntry({ algorithm, facts }) {
  const box = Object.assign(document.createElement("input"), { type: "checkbox", checked: !hidden.has(algorithm) });
  box.addEventListener("change", () => {
    hidden[box.checked ? "delete" : "add"](algorithm);
    draw();
  });
  const sample = shape("svg", {}, shape("line", { x2: "100%", y1: "50%", y2: "50%", ...strokeOf(algorithm) }));
  const label = document.createElement("label");
  label.append(box, sample, `${looks[algorithm].name}: ${facts}`);
  return label;
}

const buttons = [...document.querySelectorAll("button[data-query]")];

function show(button) {
  for (const other of buttons) other.setAttribute("aria-pressed", other === button);
  shown = queries[button.dataset.query];
  document.getElementById("query-title").textContent = shown.title;
  document.getElementById("legend").replaceChildren(...shown.paths.map(legendEntry));
  draw();
}

for (const button of buttons) {
  button.closest("tr").addEventListener("click", () => {
    show(button);
    // The list is low enough to share the screen with the picture, so the chosen row stays in sight.
    document.getElementById("drawing").scrollIntoView({ block: "nearest" });
  });
}
if (buttons.length > 0) {
  document.getElementById("zoom").addEventListener("change", draw);
  show(buttons[0]);
}
