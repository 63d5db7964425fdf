// The controls of explore.html. They hold all of the page's state, and each change redraws it.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const looks = new Map(data.looks);
const OUTCOMES = { gained: [false, true], lost: [true, false], never: [false, false], always: [true, true] };

const text = (key, values) => data.texts[key].replace(/\{(\w+)\}/g, (_, field) => values[field]);
const nameOf = (key) => data.texts[`name.${key}`] ?? key;
const capitalised = (words) => words[0].toUpperCase() + words.slice(1);
const unique = (values) => [...new Set(values)];
const runName = (run) => text("run.name", run);

function element(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

// Replaces a list's options, and keeps the choice where it is still on offer.
function offer(select, options, preferred) {
  const wanted = [select.value, preferred];
  select.replaceChildren(...options);
  const values = [...select.options].map((option) => option.value);
  select.value = wanted.find((value) => values.includes(value)) ?? values[0];
}

function checkboxes(id, values, picture = () => "") {
  const boxes = values.map((value) => {
    const box = element("input", { type: "checkbox", value, checked: "" });
    return element("label", {}, box, picture(value), String(value));
  });
  byId(id).lastElementChild.replaceChildren(...boxes);
}

function swatch(method) {
  const look = looks.get(method);
  const line = shape("path", { d: "M0 6h24", stroke: look.color, "stroke-width": 2 });
  return shape("svg", { width: 24, height: 12, "aria-hidden": true }, line, marker(look, 12, 6));
}

const runsOfTask = () => data.runs.filter((run) => run.task === byId("task").value);

function tickedRuns() {
  const ticked = (id) => [...byId(id).querySelectorAll(":checked")].map((box) => box.value);
  const [methods, seeds] = [ticked("methods"), ticked("seeds")];
  return runsOfTask().filter((run) => methods.includes(run.method) && seeds.includes(`${run.seed}`));
}

function showTask() {
  const runs = runsOfTask();
  const keys = (curve, part) =>
    unique(runs.flatMap((run) => run[curve].flatMap((point) => Object.keys(point[part]))));
  const groups = ["held_out", "training"].map((curve) => {
    const options = keys(curve, "values").map((key) => new Option(nameOf(key), `${curve}:${key}`));
    return element("optgroup", { label: text(curve) }, ...options);
  });
  offer(byId("metric"), groups, `held_out:${runs[0].metric}`);
  offer(byId("unit"), keys("held_out", "at").map((key) => new Option(nameOf(key), key)), data.unit);
  checkboxes("methods", unique(runs.map((run) => run.method)), swatch);
  checkboxes("seeds", unique(runs.map((run) => run.seed)));
  showRuns();
}

function showRuns() {
  showCurves();
  const answered = tickedRuns().filter((run) => run.answers.length);
  offer(byId("run"), answered.map((run) => new Option(runName(run), data.runs.indexOf(run))));
  showAnswers();
}

function showCurves() {
  const [, curve, metric] = byId("metric").value.match(/(\w+):(.*)/s);
  const unit = byId("unit").value;
  const lines = tickedRuns()
    .map((run) => {
      const points = run[curve].map((point) => [point.at[unit], point.values[metric]]);
      const known = points.filter((point) => point.every(Number.isFinite));
      return { run, name: runName(run), look: looks.get(run.method), points: known };
    })
    .filter((line) => line.points.length);

  const heldOut = curve === "held_out";
  const yLabel = heldOut ? text("axis.held_out", { metric: nameOf(metric) }) : nameOf(metric);
  // A share is drawn on its whole scale, so that a small gap looks small.
  const include = heldOut && /^(pass@\d+|greedy|accuracy|without_tool)$/.test(metric) ? [0, 1] : [];
  drawChart(byId("chart"), lines, { xLabel: capitalised(nameOf(unit)), yLabel, include });
  byId("chart").setAttribute("aria-label", text("chart.alt", { metric: yLabel, unit: nameOf(unit) }));

  const notes = [text("chart.count", { shown: lines.length, total: runsOfTask().length }) + "."];
  if (!lines.length) notes.push(text("chart.none"));
  if (lines.length > 1 && unit === "step") notes.push(text("curves.steps"));
  if (!heldOut) notes.push(text("chart.training"));
  byId("chart-note").textContent = notes.join(" ");
  document.querySelector("#runs tbody").replaceChildren(...lines.map(tableRow));
}

function tableRow({ run, points }) {
  const values = points.map(([, value]) => value);
  const figures = [values[0], values.at(-1), Math.min(...values), Math.max(...values)].map(number);
  const cells = [`${run.seed}`, ...figures, text(`status.${run.status}`)];
  const heading = element("th", { scope: "row" }, run.method);
  return element("tr", {}, heading, ...cells.map((cell) => element("td", {}, cell)));
}

function showAnswers() {
  const problems = data.runs[byId("run").value]?.answers ?? [];
  const outcome = OUTCOMES[byId("show").value];
  const sought = byId("search").value.toLowerCase();
  const shown = problems.filter(
    ({ prompt, before, after }) =>
      (!outcome || (before.correct === outcome[0] && after.correct === outcome[1])) &&
      [prompt, before.text, after.text].some((part) => part.toLowerCase().includes(sought)),
  );
  const right = (when) => problems.filter((problem) => problem[when].correct).length;
  const counts = { shown: shown.length, total: problems.length, before: right("before"), after: right("after") };
  byId("answers-note").textContent = text(problems.length ? "answers.count" : "answers.none", counts);
  byId("problems").replaceChildren(...shown.map(problemItem));
}

function problemItem(problem) {
  const answers = ["before", "after"].map((when) => {
    const mark = problem[when].correct ? "right" : "wrong";
    const label = element("span", {}, `${text(when)} · ${text(mark)}`);
    const written = element("samp", {}, problem[when].text || text("empty"));
    return element("div", { class: `answer ${mark}` }, label, written);
  });
  return element("li", {}, element("samp", { class: "prompt" }, problem.prompt), ...answers);
}

offer(byId("task"), unique(data.runs.map((run) => run.task)).map((task) => new Option(nameOf(task), task)));
byId("task").addEventListener("change", showTask);
for (const id of ["methods", "seeds"]) byId(id).addEventListener("change", showRuns);
for (const id of ["metric", "unit"]) byId(id).addEventListener("change", showCurves);
for (const id of ["run", "show"]) byId(id).addEventListener("change", showAnswers);
byId("search").addEventListener("input", showAnswers);
window.addEventListener("resize", showCurves);
showTask();
