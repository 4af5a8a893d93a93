// A pane of rows. Only those in view exist as elements, so a listing may be of any length.

const ROW_HEIGHT = 19;
const SPARE_ROWS = 60;

// element makes a node. Strings among the children become text, never markup.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function syntax(classes) {
  const groups = Object.entries(classes).map(([name, pattern]) => `(?<${name}>${pattern.source})`);
  return new RegExp(groups.join("|"), "g");
}

const NUMBER = /(?<![\w.%#!])\$?-?\d[\w.]*/;
const GO = syntax({
  comment: /\/\/.*|\/\*[^]*?\*\//,
  string: /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`/,
  symbol: /\bruntime\.\w+|\b(?:append|cap|clear|copy|delete|len|make|new)(?=\()/,
  keyword: new RegExp("\\b(?:break|case|chan|const|continue|default|defer|else|fallthrough|for|func|" +
    "go|goto|if|import|interface|map|package|range|return|select|struct|switch|type|var)\\b"),
  number: NUMBER,
});
const LLVM = syntax({
  symbol: /@(?:"[^"]*"|[\w.$]+)/,
  comment: /;.*/,
  keyword: /(?<= = |^ {2})[a-z]\w*|^define/,
  string: /^[\w.]+:/,
  number: NUMBER,
});
const ASSEMBLY = syntax({
  string: /^\S.*:$|\.LBB\w+/,
  symbol: /(?<=\tcallq\t)[^*].*/,
  keyword: /(?<=^\t)\w+/,
  number: NUMBER,
});

// colour splits text into lines, each a list of [class, text]. A token may span lines.
function colour(text, pattern) {
  const lines = [[]];
  const add = (className, piece) => piece.split("\n").forEach((part, at) => {
    if (at > 0) lines.push([]);
    if (part) lines.at(-1).push([className, part]);
  });
  let done = 0;
  for (const match of text.matchAll(pattern)) {
    add("", text.slice(done, match.index));
    add(Object.keys(match.groups).find((name) => match.groups[name]), match[0]);
    done = match.index + match[0].length;
  }
  add("", text.slice(done));
  return lines;
}

// A row is {line, number, className, and either tokens or text}. Line 0 is of no source line.
class Pane {
  constructor(id, pattern, decorate) {
    this.section = document.getElementById(id);
    this.view = this.section.querySelector(".rows");
    this.sheet = this.view.appendChild(element("div", "sheet"));
    this.pattern = pattern;
    this.decorate = decorate;
    this.rows = [];
    this.litLine = 0;
    this.view.addEventListener("scroll", () => this.follow());
    new ResizeObserver(() => this.follow()).observe(this.view);
  }

  show(rows) {
    this.rows = rows;
    this.cursor = -1;
    this.sheet.style.height = `${rows.length * ROW_HEIGHT}px`;
    this.draw();
  }

  get top() { return Math.floor(this.view.scrollTop / ROW_HEIGHT); }
  get height() { return Math.floor(this.view.clientHeight / ROW_HEIGHT); }

  follow() {
    if (this.top < this.first || Math.min(this.top + this.height + 2, this.rows.length) > this.end) {
      this.draw();
    }
  }

  draw() {
    this.first = Math.max(0, this.top - SPARE_ROWS);
    this.end = Math.min(this.rows.length, this.top + this.height + SPARE_ROWS);
    const rows = this.rows.slice(this.first, this.end);
    this.sheet.style.paddingTop = `${this.first * ROW_HEIGHT}px`;
    this.sheet.replaceChildren(...rows.map((row, at) => this.drawRow(row, this.first + at)));
    this.light(this.litLine);
  }

  drawRow(row, index) {
    const tokens = row.tokens ?? colour(row.text, this.pattern)[0];
    const code = element("code", "", ...tokens.map(([name, text]) => name ? element("span", name, text) : text));
    const node = element("div", `row ${row.className ?? ""}`, code);
    this.decorate?.(node, row);
    node.id = `${this.section.id}-${index}`;
    node.setAttribute("role", "option");
    Object.assign(node.dataset, { index, number: row.number ?? "" });
    return node;
  }

  light(line) {
    this.litLine = line;
    for (const node of this.sheet.children) {
      const index = Number(node.dataset.index);
      node.classList.toggle("lit", line > 0 && this.rows[index].line === line);
      node.setAttribute("aria-selected", index === this.cursor);
    }
  }

  // reveal scrolls to a source line's rows, unless some are in view. It returns one in view, or -1.
  reveal(line) {
    const isOfLine = (row) => line > 0 && row.line === line;
    const inView = this.rows.slice(this.top + 1, this.top + this.height).findIndex(isOfLine);
    if (inView >= 0) return this.top + 1 + inView;
    const index = this.rows.findIndex(isOfLine);
    if (index >= 0) this.scrollTo(index - Math.floor(this.height / 4));
    return index;
  }

  scrollTo(index) {
    this.view.scrollTop = index * ROW_HEIGHT;
    this.follow();
  }

  // moveCursor returns the source line of the row that it lands on.
  moveCursor(index) {
    this.cursor = Math.max(0, Math.min(this.rows.length - 1, index));
    if (this.cursor <= this.top) this.scrollTo(this.cursor);
    if (this.cursor >= this.top + this.height) this.scrollTo(this.cursor - this.height + 1);
    this.view.setAttribute("aria-activedescendant", `${this.section.id}-${this.cursor}`);
    return this.rows[this.cursor]?.line ?? 0;
  }
}

