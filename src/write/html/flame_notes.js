/* What a flame graph says in words: the tip for a frame, and a hint at what is out of sight. */
/* exported frameTip, hintAt */

const UNCLEAR_HINT =
  "These colours compare one run with one run. The repeats show no clear change in the total.";

/**
 * @param {Model} model
 * @param {Tree} tree
 * @param {Frame} frame
 */
function frameTip(model, { flame }, { id, cost }) {
  const { label, isCommand } = model.functions[id];
  const names = isCommand ? [] : ["cumulative", "self", "calls"];
  /** @type {[string, Figure | undefined][]} */
  const figures = names.map((name) => [name, model.figure(id, flame.event, name)]);
  figures.unshift([isCommand ? "this command" : "this path", cost]);
  const terms = figures.flatMap(([name, figure]) => [
    make("dt", "", name),
    make("dd", "", ...marked(figure?.describe() ?? "")),
  ]);
  const place = [
    model.isInlined(id) ? "inlined" : "",
    label[0].replace(/^\?\?\?:|:$/, ""),
    label[2],
  ];
  return [
    make("b", "", model.names[id]),
    make("p", "faint", place.filter(Boolean).join(" ")),
    make("dl", "", ...terms),
  ];
}

/**
 * A change can be spread over so many paths that one direction has none worth showing.
 * @param {Model} model
 * @param {Tree} tree
 * @param {Address} address
 */
function hintAtChanges(model, tree, address) {
  const { event, view, width } = tree.flame;
  if (tree.hasChange && model.tree(event, view, "change")?.hasChange) return [];
  const other = view === "down" ? "up" : "down";
  if (!model.tree(event, other, "change")?.hasChange) return [];
  const [here, there] = view === "down" ? ["top-down", "bottom-up"] : ["bottom-up", "top-down"];
  const changes = {
    view: other,
    width: model.tree(event, other, width)?.hasChange ? width : "change",
    zoom: "",
  };
  return [
    `The ${here} graph has no change to show, and the ${there} graph has. `,
    makeButton("more", `Show ${there}`, () => address.go(changes)),
  ];
}

/**
 * @param {Scene} scene
 * @param {Address} address
 */
function hintAtMatches({ tree, zoomed, matches }, address) {
  if (!matches?.size) return [];
  const frames = tree.frames.filter(({ id }) => matches.has(id));
  if (frames.length === 0) return ["No match has a frame in this graph."];
  const outside = frames.filter((frame) => !isUnder(frame, zoomed)).length;
  if (outside === 0) return [];
  const some = `${grouped(outside)} of the ${grouped(frames.length)} matching frames`;
  return [
    outside < frames.length
      ? `${some} ${outside === 1 ? "lies" : "lie"} outside the zoom. `
      : "What matches lies outside the zoom. ",
    makeButton("more", "Zoom out", () => address.go({ zoom: "0" })),
  ];
}

/**
 * @param {Model} model
 * @param {Scene} scene
 * @param {Address} address
 * @returns {(Node | string)[]}
 */
function hintAt(model, scene, address) {
  const { tree } = scene;
  const hints = [
    model.payload.isComparison ? hintAtChanges(model, tree, address) : [],
    tree.root.children.length === 0 ? tree.flame.notes.slice(0, 1) : [],
    hintAtMatches(scene, address),
    new Figure(model.payload.events[tree.flame.event].total).isUnclear ? [UNCLEAR_HINT] : [],
  ];
  return hints.find((hint) => hint.length > 0) ?? [];
}
