/* What a search matches, and how much of the cost that is. */
/* exported findMatches, describeMatches */

/**
 * The text is looked for in names and labels, or else as a regular expression in names.
 * @param {Model} model
 * @param {string} text
 * @returns {Set<FunctionId> | undefined} nothing if there is no search
 */
function findMatches(model, text) {
  if (text.trim() === "") return undefined;
  const lower = text.toLowerCase();
  const ids = [...model.functions.keys()];
  const found = ids.filter((id) =>
    [model.names[id], model.labels[id]].some((name) => name.toLowerCase().includes(lower)),
  );
  if (found.length > 0) return new Set(found);
  try {
    const pattern = new RegExp(text, "i");
    return new Set(ids.filter((id) => pattern.test(model.names[id])));
  } catch {
    return new Set(); // it is only text
  }
}

/** @param {string[]} words */
function sumOf(words) {
  return words.reduce((sum, word) => sum + amountOf(word), 0n);
}

/**
 * For each match, the cost of its frames that lie under no other of its own, and of those that lie
 * under no match at all.
 * @param {Tree} tree
 * @param {FunctionId[]} ids
 */
function sumFrames(tree, ids) {
  const sums = new Map(
    ids.map((id) => [id, { outermost: 0n, topmost: 0n, end: 0, isExact: true }]),
  );
  let end = 0;
  for (const frame of tree.frames) {
    const sum = sums.get(frame.id);
    if (!sum || frame.index < sum.end) continue;
    const cost = amountOf(frame.cost.split(" ")[WORD.count]);
    sum.outermost += cost;
    sum.topmost += frame.index < end ? 0n : cost;
    sum.end = frame.end;
    sum.isExact &&= !isMarked(frame.cost);
    end = Math.max(end, frame.end);
  }
  return [...sums.values()];
}

/**
 * What is spent with any match on the stack. A match adds that share of its cumulative cost which,
 * in the graph, lies under no other match. This is exact if the graph has all of each one's cost,
 * or if the bounds meet: it is no less than any one's, or than their self costs, and no more than
 * their sum.
 * @param {Model} model
 * @param {FunctionId[]} ids
 * @param {number} event
 * @param {Tree} tree top-down
 */
function describeUnion(model, ids, event, tree) {
  const total = amountOf(model.payload.events[event].total.split(" ")[WORD.count]);
  const words = ids.map((id) => model.words(id, event, "cumulative")[WORD.count]);
  const selves = ids.map((id) => model.words(id, event, "self")[WORD.count]);
  const least = largest([sumOf(selves), ...words.filter((word) => !isMarked(word)).map(amountOf)]);
  const most = sumOf(words) < total ? sumOf(words) : total;
  const drawn = sumFrames(tree, ids);
  const guess = drawn.reduce(
    (sum, { outermost, topmost }, i) =>
      sum + (outermost ? (amountOf(words[i]) * topmost) / outermost : amountOf(selves[i])),
    0n,
  );
  const isWhole = drawn.every((sum, i) => sum.isExact && words[i] === grouped(sum.outermost));
  const boundsMeet = least === most && ![...words, ...selves].some((word) => word.endsWith("~"));
  const cost = largest([least, guess < most ? guess : most]);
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
  const count = `${grouped(ids.length)} ${ids.length === 1 ? "match" : "matches"}`;
  return `${count}${where}${isComparison ? ", changed by" : ":"} ${shares.join(", ")}`;
}
