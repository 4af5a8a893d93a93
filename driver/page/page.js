// The page: four panes that light one source line together. explain_page.c describes the data.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const decisionsByLine = Map.groupBy(data.decisions, (decision) => decision.line);
const hiddenKinds = new Set();
const hint = byId("reasons").firstElementChild;
const charts = []; // {line, figure}
let keptLine = 0;
let litLine = 0;

const source = new Pane("source", GO, addBadges);
const lowered = new Pane("lowered", GO);
const llvm = new Pane("llvm", LLVM);
const assembly = new Pane("assembly", ASSEMBLY);
const panes = [source, lowered, llvm, assembly];

// ---- Rows

function placeOf(line) {
  const file = data.sources.findLast(({ firstLine }) => firstLine <= line);
  return file && { name: file.name, number: line - file.firstLine + 1 };
}

function sourceRows() {
  return data.sources.flatMap(({ name, text, firstLine }) => [
    { line: 0, className: "file", tokens: [["", name]] },
    ...colour(text.replaceAll("\r", "").replace(/\n$/, ""), GO)
      .map((tokens, at) => ({ line: firstLine + at, number: at + 1, tokens })),
  ]);
}

function listingRows([indices, lines], texts = data.texts) {
  return indices.map((index, at) =>
    ({ text: texts[index], line: lines[at], number: placeOf(lines[at])?.number }));
}

async function unpack(base64) {
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter();
  writer.write(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)));
  writer.close();
  const reader = readable.getReader();
  const decoder = new TextDecoder();
  let json = "";
  for (let chunk; !(chunk = await reader.read()).done;) json += decoder.decode(chunk.value, { stream: true });
  return JSON.parse(json);
}

// showPass marks the rows that the pass made.
function showPass(index) {
  const rowsAfter = (last) => listingRows(data.passes.slice(0, last + 1).findLast((pass) => pass.listing).listing);
  const keyOf = (row) => `${row.line} ${row.text.trim()}`;
  const before = new Set(rowsAfter(Math.max(0, index - 1)).map(keyOf));
  lowered.show(rowsAfter(index).map((row) => ({ ...row, className: before.has(keyOf(row)) ? "" : "changed" })));
  lowered.reveal(litLine);
  byId("pass").selectedIndex = index;
  byId("summary").textContent = byId("summary").title = data.passes[index].summary;
}

// ---- Decisions

function decisionsAt(line) {
  return (decisionsByLine.get(line) ?? []).filter(({ kind }) => !hiddenKinds.has(kind));
}

function badge(tag, kind, count) {
  const node = element(tag, "badge", count > 1 ? `${kind} ${count}` : kind);
  node.dataset.kind = kind;
  return node;
}

// addBadges also puts a dot for each in the margin, since the end of a long line is out of view.
function addBadges(node, row) {
  const dots = element("span", "dots");
  node.prepend(dots);
  for (const [kind, decisions] of Map.groupBy(decisionsAt(row.line), ({ kind }) => kind)) {
    const label = node.appendChild(badge("span", kind, decisions.length));
    const dot = dots.appendChild(element("span"));
    dot.dataset.kind = kind;
    dot.title = label.title = decisions.map(({ choice, reason }) => `${choice}: ${reason}`).join("\n");
  }
}

function showReasons(line) {
  const reasons = decisionsAt(line).map(({ kind, choice, reason }) =>
    element("p", "", badge("span", kind), element("b", "", choice), `: ${reason}`));
  const place = placeOf(line);
  byId("where").textContent = place ? `${reasons.length ? "at" : "none at"} ${place.name}:${place.number}` : "";
  byId("reasons").replaceChildren(...(reasons.length ? reasons : [hint]));
}

// ---- Lighting

// light scrolls every pane to the line, but for the one that is being pointed at.
function light(line, origin) {
  const isNew = line !== litLine;
  litLine = line;
  for (const pane of panes) {
    if (isNew && pane !== origin) pane.reveal(line);
    pane.light(line);
  }
  for (const chart of charts) chart.figure.classList.toggle("lit", line > 0 && chart.line === line);
  showReasons(line);
}

function keep(line, origin) {
  keptLine = line;
  light(line, origin);
}

function goToLine(line) {
  keep(source.moveCursor(source.reveal(line)));
}

function goToDecision(direction) {
  const lines = [...decisionsByLine.keys()].filter((line) => decisionsAt(line).length > 0);
  const line = direction > 0 ? lines.find((other) => other > keptLine) ?? lines[0]
    : lines.findLast((other) => other < keptLine) ?? lines.at(-1);
  if (line) goToLine(line);
}

function focusNeighbour(pane, direction) {
  const shown = panes.filter(({ section }) => !section.hidden);
  const next = shown[shown.indexOf(pane) + direction];
  if (!next) return;
  next.view.focus();
  const index = next.reveal(keptLine);
  next.moveCursor(index < 0 ? next.top : index);
  next.light(keptLine);
}

function isPlainKey(event) {
  return !event.ctrlKey && !event.metaKey && !event.altKey;
}

function connectPane(pane) {
  const indexAt = (event) => event.target.closest(".row")?.dataset.index;
  pane.view.addEventListener("mousemove", (event) => {
    const line = pane.rows[indexAt(event)]?.line;
    if (line && line !== litLine) light(line, pane);
  });
  pane.view.addEventListener("mouseleave", () => keptLine && light(keptLine));
  pane.view.addEventListener("click", (event) => {
    if (indexAt(event)) keep(pane.moveCursor(Number(indexAt(event))), pane);
  });
  pane.view.addEventListener("keydown", (event) => {
    const move = {
      ArrowUp: -1, ArrowDown: 1, PageUp: -pane.height, PageDown: pane.height, Home: -Infinity, End: Infinity,
    }[event.key];
    const turn = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!(move || turn) || !isPlainKey(event)) return;
    event.preventDefault();
    if (move) keep(pane.moveCursor(pane.cursor + move), pane);
    else if (event.shiftKey) pane.view.scrollBy(turn * pane.view.clientWidth / 2, 0);
    else focusNeighbour(pane, turn);
  });
}

function connectShortcuts() {
  const stepPass = (step) => data.passes[byId("pass").selectedIndex + step] && showPass(byId("pass").selectedIndex + step);
  const shortcuts = new Map([
    ["n", () => goToDecision(1)], ["p", () => goToDecision(-1)],
    ["[", () => stepPass(-1)], ["]", () => stepPass(1)], ["Escape", () => keep(0)],
  ]);
  document.addEventListener("keydown", (event) => {
    if (isPlainKey(event) && event.target !== byId("pass")) shortcuts.get(event.key)?.();
  });
}

// ---- Controls

function addSwitch(group, button, onChange) {
  button.setAttribute("aria-pressed", true);
  button.addEventListener("click", () => {
    const isOn = button.getAttribute("aria-pressed") !== "true";
    button.setAttribute("aria-pressed", isOn);
    onChange(isOn);
  });
  byId(group).append(button);
}

function addControls() {
  for (const [kind, decisions] of Map.groupBy(data.decisions, (decision) => decision.kind)) {
    addSwitch("kinds", badge("button", kind, decisions.length), (isOn) => {
      hiddenKinds[isOn ? "delete" : "add"](kind);
      source.draw();
      showReasons(litLine);
    });
  }
  for (const { section, view } of panes) {
    addSwitch("switches", element("button", "", view.getAttribute("aria-label")), (isOn) => section.hidden = !isOn);
  }
  byId("pass").append(...data.passes.map(({ name, listing }) => new Option(listing ? name : `${name} (same)`, name)));
  byId("pass").addEventListener("change", () => showPass(byId("pass").selectedIndex));
  byId("theme").addEventListener("click", () => {
    const root = document.documentElement.dataset;
    const isDark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.theme = isDark ? "light" : "dark";
  });
}

function addCharts({ ending, sites }) {
  byId("growth").hidden = false;
  byId("ending").textContent = `costliest first, on a log scale; the program ${ending}`;
  for (const site of sites) {
    const line = site.source < 0 ? 0 : data.sources[site.source].firstLine + site.line - 1;
    const figure = byId("charts").appendChild(drawChart(site, sites.length === 1 ? 18 : 7));
    figure.addEventListener("mouseenter", () => light(line));
    figure.addEventListener("focus", () => keep(line));
    charts.push({ line, figure });
  }
  if (sites.length === 0) byId("charts").append(element("p", "hint", "No growth of a slice or map was recorded."));
}

// A link may name a line of the first file, as in page.html#L12.
function followLink() {
  const line = Number(/^#L(\d+)$/.exec(location.hash)?.[1]);
  if (source.rows.some((row) => row.line === line)) goToLine(line);
}

async function start() {
  document.title = `${data.name} · gosub explain`;
  byId("name").textContent = data.name;
  byId("level").textContent = data.isOptimized ? "optimised" : "not optimised";
  addControls();
  if (data.run) addCharts(data.run);
  source.show(sourceRows());
  showPass(data.passes.length - 1);
  const code = await unpack(data.code);
  llvm.show(listingRows(code.llvm, code.texts));
  assembly.show(listingRows(code.assembly, code.texts));
  panes.forEach(connectPane);
  connectShortcuts();
  followLink();
  addEventListener("hashchange", followLink);
}

const started = start();
