/* The source lines of a function, each with its cost and its calls. */
/* exported makeListing */

/** @param {Figure | undefined} cost */
function costCells(cost) {
  return (cost ?? " ").split(" ").map(makeFigure);
}

/**
 * @param {Line} line
 * @param {number} event
 * @param {bigint} hottest
 * @param {(callee: Reference) => HTMLElement} link
 */
function makeLine({ number, text, excuse, self, calls = [] }, event, hottest, link) {
  const code = make("td", excuse ? "faint" : "", excuse ?? text ?? "");
  const row = make(
    "tr",
    "",
    ...costCells(self?.[event]),
    make("th", "", String(number || "-")),
    code,
  );
  if (self && hottest > 0n)
    row.style.setProperty(
      "--heat",
      percentOf(amountOf(self[event].split(" ")[WORD.count]), hottest),
    );
  const callRows = calls.map(([callee, count, costs]) => {
    const kind = costs.length > 0 ? "" : "recursive ";
    const note = `${count === "-" ? "" : `${count} `}${kind}${count === "1" ? "call" : "calls"}`;
    const call = make("td", "", "→ ", link(callee), ` (${note})`);
    return make("tr", "call", ...costCells(costs.at(event)), make("th", ""), call);
  });
  return [row, ...callRows];
}

/**
 * @param {Entry} entry
 * @param {number} event
 * @param {(callee: Reference) => HTMLElement} link
 */
function makeListing({ passages = [], cold }, event, link) {
  if (passages.length === 0 && !cold) return [];
  const selves = passages.flatMap(({ lines }) => lines.flatMap(({ self }) => self?.[event] ?? []));
  const hottest = largest(selves.map((cost) => amountOf(cost.split(" ")[WORD.count])));
  const files = passages.flatMap(({ heading, lines }) => {
    const body = make("tbody", "");
    lines.forEach((line, i) => {
      const rows = makeLine(line, event, hottest, link);
      rows[0].classList.toggle("after-gap", i > 0 && line.number !== lines[i - 1].number + 1);
      body.append(...rows);
    });
    return [make("p", "place", heading), make("div", "wide", make("table", "listing", body))];
  });
  return [make("h3", "", "Source"), ...files, ...(cold ? [make("p", "faint", cold[event])] : [])];
}
