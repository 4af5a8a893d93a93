// One traced line's growth: a bar a step, as high as the logarithm of the size that it reached.

function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function drawSteps(steps, maxLabels) {
  const tallest = Math.log2(2 * Math.max(...steps.map(([, to]) => to)));
  const stride = Math.ceil(steps.length / maxLabels);
  return steps.map(([from, to, text], at) => {
    const isLabelled = (steps.length - 1 - at) % stride === 0;
    const bar = element("div", from === to ? "step same" : "step", element("span", "", isLabelled ? to : ""));
    bar.style.height = `${100 * Math.log2(2 * to) / tallest}%`;
    bar.title = text;
    return bar;
  });
}

function drawChart(site, maxLabels) {
  const totals = `${plural(site.growths, "growth")} copied ${site.copied}. ${site.advice}`;
  const bars = drawSteps(site.steps, maxLabels);
  const note = element("p", "", totals);
  note.setAttribute("aria-live", "polite");
  const figure = element("figure", "",
    element("figcaption", "", element("b", "", `${site.file}:${site.line}`), `${site.measure} of ${site.type}`),
    element("div", "steps", ...bars), note);
  figure.dataset.kind = site.measure === "buckets" ? "map" : "append";
  figure.tabIndex = 0;

  let current = -1;
  const pick = (at) => {
    current = Math.max(-1, Math.min(bars.length - 1, at));
    bars.forEach((bar, index) => bar.classList.toggle("current", index === current));
    note.textContent = bars[current]?.title ?? totals;
  };
  figure.addEventListener("mouseover", (event) => pick(bars.indexOf(event.target.closest(".step"))));
  figure.addEventListener("mouseleave", () => pick(-1));
  figure.addEventListener("blur", () => pick(-1));
  figure.addEventListener("keydown", (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!move) return;
    event.preventDefault();
    pick(current + move);
  });
  return figure;
}

