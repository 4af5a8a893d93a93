// Appended to a page of gosub explain by tests/cli/explain_page.sh. It uses the page as a reader
// would, and leaves the verdict in the document's title. Being in a script
// element itself, it spells some of its "<" as \x3c.
(async () => {
  const faults = [];
  const check = (what, holds) => holds || faults.push(what);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const textOf = (selector) => all(selector).map((node) => node.textContent).join("\n");
  const rowWith = (text) => all("#source .row").find((row) => row.textContent.includes(text));
  const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  await started;

  check("no markup became an element", all("img, i, marquee").length === 0 && all("script").length === 3);
  check("no markup ran", !window.ran);
  check("a string stays text", rowWith('"\x3c/script>\x3cscript>ran = 1\x3c/script>"'));
  check("a comment stays text", rowWith("// \x3c!-- \x3cscript> <img src=x> &amp; /*DATA*/"));
  check("a file name stays text", textOf("#source .file").includes("<i>a&lt;'\"b.go"));
  check("a name that is not UTF-8 is shown", textOf("#source .file").includes("\uFFFD.go"));

  rowWith("<marquee>").dispatchEvent(new MouseEvent("mousemove", { bubbles: true }));
  check("a reason stays text", textOf("#reasons").includes('[]byte("<marquee>" + text)'));
  check("lowered IR stays text", textOf("#lowered .lit").includes('"<marquee>"'));

  const row = rowWith("append(list");
  check("a decision has a badge", row.querySelector(".badge[data-kind=append]")?.title.includes("in place"));
  row.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  for (const pane of ["lowered", "llvm", "assembly"]) {
    check(`${pane} lights the append`, /growslice/i.test(textOf(`#${pane} .lit`)));
    check(`${pane} lights no other line`, all(`#${pane} .lit`).every((lit) => lit.dataset.number === row.dataset.number));
  }
  check("the chart has the steps", all("figure.lit .step").map((bar) => bar.title.split(":")[0]).join() ===
    "cap 0 -> 1,cap 1 -> 2,cap 2 -> 4,cap 4 -> 8");
  check("the chart's file name stays text", textOf("figure.lit figcaption").includes("<i>a&lt;"));
  check("a map has a chart", textOf("figcaption").includes("buckets of map[int]bool"));

  document.querySelector("#source .rows").focus();
  press("ArrowDown");
  check("an arrow moves to the next line", textOf("#source .lit").includes("seen[i] = true"));
  press("p");
  check("p goes to the previous decision", textOf("#source .lit").includes("append(list"));
  press("ArrowRight");
  check("an arrow changes pane", document.activeElement.closest("#lowered"));
  data.passes.forEach(() => press("["));
  check("the first pass has the append whole", textOf("#lowered .lit").includes("list = append(list, i)"));

  const background = () => getComputedStyle(document.body).backgroundColor;
  const before = background();
  document.getElementById("theme").click();
  check("the theme changes", background() !== before);
  return faults.length ? `failed: ${faults.join("; ")}` : "all checks hold";
})().catch((error) => `failed: ${error}`).then((verdict) => document.title = verdict);
