/* The figures of the chosen function, and what kind of function it is. */
/* exported makeFigures */

const COMMAND_NOTE = "This is no function. It stands for the processes that ran this command.";
const INLINED_NOTE =
  "This function was inlined: its code was compiled into its callers. Such uses are not calls.";

/**
 * @param {string} name
 * @param {string[]} words
 */
function figureRow(name, words) {
  return make("tr", "", make("th", "", name), ...words.map(makeFigure));
}

/**
 * @param {Model} model
 * @param {FunctionId} id
 * @param {number} event
 */
function makeRanges(model, id, event) {
  const { isComparison } = model.payload;
  /** @type {Aspect[]} */
  const sides = isComparison ? ["old", "new"] : ["amount"];
  const rows = ["cumulative", "self"].map((name) => {
    const ends = ["min", "max"].map((end) => model.figure(id, event, `${end}_${name}`));
    return figureRow(
      name,
      sides.flatMap((side) => ends.map((end) => end.spell(side))),
    );
  });
  const headings = isComparison
    ? ["old least", "old most", "new least", "new most"]
    : ["least", "most"];
  return [
    make("h3", "", "Range of the repeats"),
    make("div", "wide", makeTable("figures ranges", ["", ...headings], rows)),
  ];
}

/**
 * @param {Model} model
 * @param {FunctionId} id
 * @param {number} event
 */
function makeFigures(model, id, event) {
  const { isComparison, events } = model.payload;
  const { isCommand } = model.functions[id];
  /** @type {Aspect[]} */
  const aspects = isComparison ? ["old", "new", "amount", "percent"] : ["amount", "percent"];
  const rows = (isCommand ? ["cumulative"] : ["cumulative", "self", "calls"]).map((name) => {
    const figure = model.figure(id, event, name);
    const words = aspects.map((aspect) => figure.spell(aspect));
    return figureRow(name, figure.total === undefined && !isComparison ? words.slice(0, 1) : words);
  });
  const headings = isComparison ? ["old", "new", "change"] : [events[event].name];
  const note = isCommand ? COMMAND_NOTE : model.isInlined(id) ? INLINED_NOTE : "";
  return [
    make("div", "wide", makeTable("figures", ["", ...headings, "percent"], rows)),
    ...(note ? [make("p", "faint", note)] : []),
    ...(model.hasColumn("min_self") ? makeRanges(model, id, event) : []),
  ];
}
