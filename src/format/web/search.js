/* What a search matches, and how much of the cost that is. */
/* exported findMatches, describeMatches */

/**
 * The text is looked for in names, or else in whole labels, or else as a regular expression.
 * @param {Model} model
 * @param {string} text
 * @returns {Set<FunctionId> | undefined} nothing if there is no search
 */
function findMatches(model, text) {
  if (text.trim() === "") return undefined;
  const lower = text.toLowerCase();
  /** @type {((id: FunctionId) => boolean)[]} */
  const readings = [
    (id) => model.names[id].toLowerCase().includes(lower),
    (id) => model.labels[id].toLowerCase().includes(lower),
  ];
  try {
    const pattern = new RegExp(text, "i");
    readings.push((id) => pattern.test(model.names[id]));
  } catch {
    // It is only text.
  }
  for (const reading of readings) {
    const ids = [...model.functions.keys()].filter(reading);
    if (ids.length > 0) return new Set(ids);
  }
  return new Set();
}

/** @param {string[]} words */
function sumOf(words) {
  return words.reduce((sum, word) => sum + amountOf(word), 0n);
}

/**
 * The cost of the frames of matches that lie under no other; and for each match, that of its frames
 * which lie under no other of its own.
 * @param {Tree} tree
 * @param {FunctionId[]} ids
 */
function sumOutermost(tree, ids) {
  const own = new Map(ids.map((id) => [id, { sum: 0n, end: 0 }]));
  const any = { sum: 0n, end: 0 };
  let isExact = true;
  for (const frame of tree.frames) {
    const match = own.get(frame.id);
    for (const outermost of match ? [match, any] : []) {
      if (frame.index < outermost.end) continue;
      outermost.sum += amountOf(frame.cost.split(" ")[WORD.count]);
      outermost.end = frame.end;
      isExact &&= !isMarked(frame.cost);
    }
  }
  return { any: any.sum, own: [...own.values()].map(({ sum }) => sum), isExact };
}

/**
 * What is spent with any match on the stack. It is exact if the graph has all of each match's cost,
 * or if the bounds meet: it is no less than any match's own, and no more than their sum.
 * @param {Model} model
 * @param {FunctionId[]} ids
 * @param {number} event
 * @param {Tree} tree top-down
 */
function describeUnion(model, ids, event, tree) {
  const total = amountOf(model.payload.events[event].total.split(" ")[WORD.count]);
  const words = ids.map((id) => model.words(id, event, "cumulative")[WORD.count]);
  const exact = words.filter((word) => !isMarked(word)).map(amountOf);
  const least = exact.reduce((most, cost) => (cost > most ? cost : most), 0n);
  const most = sumOf(words) < total ? sumOf(words) : total;
  const drawn = sumOutermost(tree, ids);
  const isWhole = drawn.isExact && words.every((word, i) => word === grouped(drawn.own[i]));
  const cost = drawn.any < least ? least : drawn.any > most ? most : drawn.any;
  const boundsMeet = least === most && !words.some((word) => word.endsWith("~"));
  return `${percentOf(cost, total)}${isWhole || boundsMeet ? "" : "~"}`;
}

/**
 * @param {Model} model
 * @param {FunctionId[]} ids
 * @param {number} event
 */
function describeSelf(model, ids, event) {
  const total = model.payload.events[event].total.split(" ");
  const words = ids.map((id) => model.words(id, event, "self")[model.mainWord]);
  const sum = sumOf(words);
  const mark = words.some(isMarked) ? "~" : "";
  return model.payload.isComparison
    ? `${sum > 0n ? "+" : ""}${grouped(sum)}${mark}`
    : `${percentOf(sum, amountOf(total[WORD.count]))}${mark}`;
}

/**
 * "3 matches: 1.20% self, 45.00% cumulative"
 * @param {Model} model
 * @param {Set<FunctionId>} matches
 * @param {number} event
 */
function describeMatches(model, matches, event) {
  const { isComparison, isPartial, events } = model.payload;
  const ids = [...matches].filter((id) => !model.functions[id].isCycle);
  const where = isPartial ? " in this page" : "";
  if (ids.length === 0) return matches.size > 0 ? "" : `No match${where}`;
  const shares = [`${describeSelf(model, ids, event)} self`];
  const tree = model.tree(event, "down", "cost");
  if (ids.length === 1) {
    const words = model.words(ids[0], event, "cumulative");
    shares.push(`${words[isComparison ? WORD.change : WORD.percent]} cumulative`);
  } else if (tree && !isComparison && !events[event].hasNegatives) {
    shares.push(`${describeUnion(model, ids, event, tree)} cumulative`);
  }
  const count = `${grouped(BigInt(ids.length))} ${ids.length === 1 ? "match" : "matches"}`;
  return `${count}${where}: ${shares.join(", ")}`;
}
