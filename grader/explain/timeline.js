// Draws the story that page.c put in the page: time runs down, and each thread has a lane.
// Everything from the run is set as text, never as markup.
"use strict";

const SOURCE_CONTEXT = 6;
const MOST_CELLS = 8000; // keeps a runaway's page quick to open
const byId = (id) => document.getElementById(id);
const story = JSON.parse(byId("story").textContent);
const matters = (row) => row.key || row.final;
const threadsOf = (some) => [...new Set(some.map((row) => row.thread))].sort((a, b) => a - b);
const firstShown = story.rows.length - MOST_CELLS / threadsOf(story.rows).length;
const rows = story.rows.filter((row, index) => index >= firstShown || matters(row));
const lanes = threadsOf(rows);
const threadName = (thread) => story.threads[thread] ?? "a thread";
let current = 0;

function add(parent, tag, text = "", className = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  element.className = className;
  return element;
}

// Gives each row `after`: what every thread holds and whether it waits once that row has happened.
function followThreads() {
  let threads = new Map();
  for (const row of story.rows) {
    const held = [...(threads.get(row.thread)?.held ?? [])];
    if (row.takes) held.push(row.takes);
    if (held.includes(row.releases)) held.splice(held.indexOf(row.releases), 1);
    const before = threads.get(row.thread);
    const next = { held, waits: row.waits, ended: row.ends };
    threads = new Map(threads).set(row.thread, row.final && before ? before : next);
    row.after = threads;
  }
}

function drawLane(cell, row, thread) {
  const lane = add(cell, "div", "", "lane");
  const bars = add(lane, "div", "", "bars");
  const state = row.after.get(thread);
  for (const lock of state?.held ?? []) add(bars, "i", "", "bar lock").title = `holds ${lock}`;
  if (state?.waits) add(bars, "i", "", "bar wait").title = "waits";
  if (thread !== row.thread) return;
  const step = add(lane, "div", row.text, "step");
  add(step, "small", row.file ? `${row.function}:${row.line}` : row.function);
}

function drawTable() {
  const table = byId("lanes");
  for (const name of ["step", ...lanes.map(threadName)]) add(table.tHead.rows[0], "th", name);
  rows.forEach((row, index) => {
    row.element = add(table.tBodies[0], "tr", "", row.final ? "end" : row.key ? "key" : "");
    row.element.onclick = () => show(index);
    add(row.element, "th", row.final ? "end" : row.number);
    for (const thread of lanes) drawLane(add(row.element, "td"), row, thread);
  });
}

// Fills the element with `id`, and hides its section if that leaves it empty.
function fill(id, draw) {
  const element = byId(id);
  element.replaceChildren();
  draw(element);
  element.parentElement.hidden = !element.hasChildNodes();
}

function drawSource(pre, row) {
  if (!row.file) return;
  byId("file").textContent = `${row.file}:${row.line}`;
  const text = story.sources[row.file];
  if (!text) return void add(pre, "span", "(this file's text is not shown)");
  const first = Math.max(1, row.line - SOURCE_CONTEXT);
  text.split(/\r?\n/).slice(first - 1, row.line + SOURCE_CONTEXT).forEach((line, index) => {
    const number = first + index;
    add(pre, "span", `${String(number).padStart(4)}  ${line}`, number === row.line ? "here" : "");
  });
}

function drawState(list, index) {
  const valuesAt = (row) =>
    new Map(story.changes.filter((c) => c.step <= row?.step).map((c) => [c.name, c.value]));
  const before = valuesAt(rows[index - 1]);
  for (const [name, value] of valuesAt(rows[index])) {
    add(list, "dt", name);
    add(list, "dd", value, before.get(name) === value ? "" : "changed");
  }
  if (rows[index].time) {
    add(list, "dt", "clock");
    add(list, "dd", rows[index].time);
  }
}

function drawThreads(list, row) {
  for (const thread of lanes) {
    const state = row.after.get(thread);
    if (!state) continue;
    const doing = state.ended ? "has ended" : state.waits ? "waits" : "can run";
    add(list, "dt", threadName(thread));
    add(list, "dd", state.held.length ? `${doing}, holding ${state.held.join(" and ")}` : doing);
  }
}

function show(index) {
  const row = rows[index];
  if (!row) return;
  rows[current].element.removeAttribute("aria-current");
  current = index;
  row.element.setAttribute("aria-current", "step");
  row.element.scrollIntoView({ block: "nearest" });
  byId("position").textContent = row.final ? "At the end" : `Step ${row.number}`;
  fill("happening", (p) => p.append(`${threadName(row.thread)} ${row.text}`));
  fill("source", (pre) => drawSource(pre, row));
  fill("state", (list) => drawState(list, index));
  fill("threads", (list) => drawThreads(list, row));
  fill("calls", (pre) => row.calls.forEach((call) => pre.append(`${call}\n`)));
}

function move(direction, keyOnly = byId("folded").checked) {
  let index = current + direction;
  while (keyOnly && rows[index] && !matters(rows[index])) index += direction;
  show(index);
}

function fold(folded) {
  byId("folded").checked = folded;
  byId("lanes").classList.toggle("folded", folded);
  if (folded && rows[current] && !matters(rows[current])) move(1);
  show(current);
}

const keys = new Map([
  ["ArrowDown", () => move(1)],
  ["ArrowRight", () => move(1)],
  ["ArrowUp", () => move(-1)],
  ["ArrowLeft", () => move(-1)],
  ["n", () => move(1, true)],
  ["p", () => move(-1, true)],
  ["f", () => fold(!byId("folded").checked)],
  ["Home", () => show(byId("folded").checked ? rows.findIndex(matters) : 0)],
  ["End", () => show(rows.length - 1)],
]);

function listen() {
  byId("next").onclick = keys.get("ArrowDown");
  byId("previous").onclick = keys.get("ArrowUp");
  byId("next-key").onclick = keys.get("n");
  byId("previous-key").onclick = keys.get("p");
  byId("folded").onchange = (event) => fold(event.target.checked);
  document.onkeydown = (event) => {
    if (!keys.has(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys.get(event.key)();
  };
}

function drawHeader() {
  document.title = `${story.test} failed`;
  byId("test").textContent = story.test;
  byId("claim").textContent = story.rule ? `${story.claim} (${story.rule}).` : story.claim;
  byId("cause").textContent = story.message;
  byId("cut").hidden = rows.length === story.rows.length;
  byId("again").hidden = !story.again;
  byId("again").firstElementChild.textContent = story.again;
}

drawHeader();
followThreads();
drawTable();
listen();
for (const section of document.querySelectorAll("section")) section.hidden = true;
fill("output", (pre) => story.output && pre.append(story.output));
show(Math.max(0, rows.findIndex(matters)));
