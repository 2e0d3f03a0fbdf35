/* How much of the cost the matches of a search have. */
/* exported describeMatches */

/**
 * Sums, for each match, the frames that lie under no other frame of the same function, and the
 * frames that lie under no match at all.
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
    if (!sum || !frame.cost || frame.index < sum.end) continue;
    const cost = frame.cost.amount;
    sum.outermost += cost;
    sum.topmost += frame.index < end ? 0n : cost;
    sum.end = frame.end;
    sum.isExact &&= !frame.cost.mark;
    end = Math.max(end, frame.end);
  }
  return [...sums.values()];
}

/**
 * Returns what is spent with any match on the stack. Each match adds that share of its cumulative
 * cost which lies under no other match in the graph. The result is exact if the graph has all the
 * cost of each match, or if its bounds meet. It is no less than the cost of any one match or the
 * sum of their self costs, and no more than the sum of their cumulative costs.
 * @param {Model} model
 * @param {FunctionId[]} ids
 * @param {number} event
 * @param {Tree} tree The top-down graph.
 */
function describeUnion(model, ids, event, tree) {
  const total = model.totals[event];
  const costs = ids.map((id) => model.figure(id, event, "cumulative"));
  const selves = ids.map((id) => model.figure(id, event, "self"));
  const least = largest([sumOf(selves), ...costs.map(({ amount, mark }) => (mark ? 0n : amount))]);
  const most = sumOf(costs) < total ? sumOf(costs) : total;
  const drawn = sumFrames(tree, ids);
  const guess = drawn.reduce(
    (sum, { outermost, topmost }, i) =>
      sum + (outermost ? (costs[i].amount * topmost) / outermost : selves[i].amount),
    0n,
  );
  const isWhole = drawn.every(
    (sum, i) => sum.isExact && !costs[i].mark && costs[i].amount === sum.outermost,
  );
  const boundsMeet = least === most && ![...costs, ...selves].some(({ mark }) => mark === "~");
  const cost = largest([least, guess < most ? guess : most]);
  const isExact = (isWhole || boundsMeet) && !model.payload.hasRepeats;
  return `${percentOf(cost, total)}${isExact ? "" : "~"}`;
}

/**
 * @param {Model} model
 * @param {FunctionId[]} ids
 * @param {number} event
 */
function describeSelf(model, ids, event) {
  const selves = ids.map((id) => model.figure(id, event, "self"));
  const sum = sumOf(selves);
  const sumsMedians = model.payload.hasRepeats && ids.length > 1;
  const mark = sumsMedians || selves.some((self) => self.mark) ? "~" : "";
  if (ids.length === 1 && selves[0].isUnclear) return "unclear";
  return model.payload.isComparison
    ? `${sum > 0n ? "+" : ""}${grouped(sum)}${mark}`
    : `${percentOf(sum, model.totals[event])}${mark}`;
}

/**
 * Returns a text such as "3 matches: 1.20% self, 45.00% cumulative".
 * @param {Model} model
 * @param {Found} found
 * @param {number} event
 */
function describeMatches(model, { matches, how }, event) {
  const { isComparison, isPartial, events } = model.payload;
  const ids = [...matches].filter((id) => !model.functions[id].isCycle);
  const where = `${how && ` ${how}`}${isPartial ? " in this page" : ""}`;
  if (ids.length === 0) return matches.size > 0 ? "" : `No match${where}`;
  const shares = [`${describeSelf(model, ids, event)} self`];
  const tree = model.tree(event, "down", "cost");
  if (ids.length === 1) {
    const cost = model.figure(ids[0], event, "cumulative");
    shares.push(`${cost.spell(isComparison ? "amount" : "percent")} cumulative`);
  } else if (tree && !isComparison && !events[event].hasNegatives) {
    shares.push(`${describeUnion(model, ids, event, tree)} cumulative`);
  }
  const count = `${grouped(ids.length)} ${ids.length === 1 ? "match" : "matches"}`;
  return `${count}${where}${isComparison ? ", changed by" : ":"} ${shares.join(", ")}`;
}
