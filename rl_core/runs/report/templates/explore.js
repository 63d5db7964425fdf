// The controls of explore.html. Each change redraws the page, and is written into its address.
// Back, reload and links set the controls from there. The browser's own restoring of them is
// switched off: it fires no event, and would leave one run's answers under another's name.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const explained = JSON.parse(byId("explained").textContent); // by run, curve and key
const looks = new Map(data.looks);
const FIELDS = ["task", "metric", "unit", "run", "show", "search"];
const GROUPS = ["methods", "seeds"];
const OUTCOMES = { gained: [false, true], lost: [true, false], never: [false, false], always: [true, true] };

const text = (key, values) => data.texts[key].replace(/\{(\w+)\}/g, (_, field) => values[field]);
const nameOf = (key) => data.texts[`name.${key}`] ?? key;
const capitalised = (words) => words[0].toUpperCase() + words.slice(1);
const taskName = (key) => data.texts[`task.${key}`] ?? key;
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
    const box = element("input", { type: "checkbox", value, checked: "", autocomplete: "off" });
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

const boxesOf = (id) => [...byId(id).querySelectorAll("input")];
const ticked = (id) => boxesOf(id).filter((box) => box.checked).map((box) => box.value);
const metricOf = (run, curve, key) => explained[data.runs.indexOf(run)][curve][key]; // [name, meaning]
const methodsOf = (runs) => unique(runs.map((run) => run.method)).join(", ");

function tickedRuns() {
  const [methods, seeds] = [ticked("methods"), ticked("seeds")];
  return runsOfTask().filter((run) => methods.includes(run.method) && seeds.includes(`${run.seed}`));
}

function showTask() {
  const runs = runsOfTask();
  const keys = (curve, part) =>
    unique(runs.flatMap((run) => run[curve].flatMap((point) => Object.keys(point[part]))));
  const groups = ["held_out", "training"].map((curve) => {
    const name = (key) => runs.map((run) => metricOf(run, curve, key)).find(Boolean)[0];
    const options = keys(curve, "values").map((key) => new Option(name(key), `${curve}:${key}`));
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
  const name = byId("metric").selectedOptions[0].text;
  const yLabel = heldOut ? text("axis.held_out", { metric: name }) : name;
  // A share is drawn on its whole scale, so that a small gap looks small.
  const include = heldOut && /^(pass@.+|greedy|accuracy|without_tool)$/.test(metric) ? [0, 1] : [];
  drawChart(byId("chart"), lines, { xLabel: capitalised(nameOf(unit)), yLabel, include });
  byId("chart").setAttribute("aria-label", text("chart.alt", { metric: yLabel, unit: nameOf(unit) }));

  const notes = [text("chart.count", { shown: lines.length, total: runsOfTask().length }) + "."];
  if (!lines.length) notes.push(text("chart.none"));
  notes.push(...whyNotDrawn(lines, curve, metric, { metric: name, unit: nameOf(unit) }));
  if (lines.length > 1 && unit === "step") notes.push(text("curves.steps"));
  if (!heldOut) notes.push(text("chart.training"));
  byId("chart-note").textContent = notes.join(" ");
  document.querySelector("#runs tbody").replaceChildren(...lines.map(tableRow));
  showMeaning(curve, metric);
}

// Names the control that keeps a run off the chart.
function whyNotDrawn(lines, curve, metric, names) {
  const empty = GROUPS.filter((id) => !ticked(id).length);
  if (empty.length) return empty.map((id) => text(`chart.no_${id}`));
  if (!tickedRuns().length) return [text("chart.no_pairing")];
  const missing = tickedRuns().filter((run) => !lines.some((line) => line.run === run));
  const cause = (run) => (run[curve].some((point) => Number.isFinite(point.values[metric])) ? "unit" : "metric");
  return unique(missing.map(cause)).map((control) => {
    const methods = methodsOf(missing.filter((run) => cause(run) === control));
    return text(`chart.no_${control}`, { ...names, methods });
  });
}

// Where methods mean different things by one metric, each meaning says whose it is.
function showMeaning(curve, metric) {
  const meaningOf = (run) => metricOf(run, curve, metric)?.[1];
  const meanings = unique(runsOfTask().map(meaningOf).filter(Boolean));
  const paragraphs = meanings.map((meaning) => {
    const whose = methodsOf(runsOfTask().filter((run) => meaningOf(run) === meaning));
    return element("p", {}, element("code", {}, metric), meanings.length > 1 ? ` (${whose}): ` : ": ", meaning);
  });
  byId("meaning").replaceChildren(...paragraphs);
}

function tableRow({ run, points }) {
  const values = points.map(([, value]) => value);
  const figures = [values[0], values.at(-1), Math.min(...values), Math.max(...values)].map(number);
  const cells = [`${run.seed}`, ...figures, text(`status.${run.status}`)];
  const heading = element("th", { scope: "row" }, run.method);
  return element("tr", {}, heading, ...cells.map((cell) => element("td", {}, cell)));
}

function showAnswers() {
  const run = data.runs[byId("run").value];
  const problems = run?.answers ?? [];
  const outcome = OUTCOMES[byId("show").value];
  const sought = byId("search").value.toLowerCase();
  const shown = problems.filter(
    ({ prompt, before, after }) =>
      (!outcome || (before.correct === outcome[0] && after.correct === outcome[1])) &&
      [prompt, before.text, after.text].some((part) => part.toLowerCase().includes(sought)),
  );
  const right = (when) => problems.filter((problem) => problem[when].correct).length;
  const counts = { shown: shown.length, total: problems.length, before: right("before"), after: right("after") };
  byId("answers-note").textContent = run ? text("answers.count", { ...counts, run: runName(run) }) : text("answers.none");
  byId("problems").replaceChildren(...shown.map(problemItem));
}

function remember() {
  const state = new URLSearchParams(FIELDS.map((id) => [id, byId(id).value]));
  for (const id of GROUPS) {
    for (const box of boxesOf(id)) if (!box.checked) state.append(`without-${id}`, box.value);
  }
  byId("language-switch").hash = `${state}`;
  history.replaceState(null, "", `#${state}`);
}

// What the address leaves out, or names wrongly, stays as it is. A run implies its task.
function restore() {
  const state = new URLSearchParams(location.hash.slice(1));
  const choose = (id, value = state.get(id)) => {
    const options = byId(id).options;
    if (!options || [...options].some((option) => option.value === value)) byId(id).value = value ?? "";
  };
  choose("task", data.runs[state.get("run")]?.task);
  showTask();
  for (const id of GROUPS) {
    for (const box of boxesOf(id)) box.checked = !state.getAll(`without-${id}`).includes(box.value);
  }
  showRuns();
  for (const id of FIELDS.slice(1)) choose(id);
  showRuns();
  byId("language-switch").hash = `${state}`;
  if (state.has("answers")) byId("answers").scrollIntoView();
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

offer(byId("task"), unique(data.runs.map((run) => run.task)).map((task) => new Option(taskName(task), task)));
byId("task").addEventListener("change", showTask);
for (const id of GROUPS) byId(id).addEventListener("change", showRuns);
for (const id of ["metric", "unit"]) byId(id).addEventListener("change", showCurves);
for (const id of ["run", "show"]) byId(id).addEventListener("change", showAnswers);
byId("search").addEventListener("input", showAnswers);
window.addEventListener("resize", showCurves);
document.addEventListener("change", remember); // after the control's own listener
byId("search").addEventListener("input", remember);
for (const event of ["pageshow", "hashchange"]) window.addEventListener(event, restore);
restore();
