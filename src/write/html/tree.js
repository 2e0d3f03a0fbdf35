/* The frames of a flame graph, laid out under one root. Only geometry is in floating point. */
/* exported Tree, frameName, isUnder */

/**
 * @typedef {object} Frame
 * @property {number} index The place of the frame in preorder.
 * @property {number} end The index that follows all frames under this one.
 * @property {FunctionId} id
 * @property {Figure | undefined} cost A root of matches has no cost.
 * @property {Frame | undefined} parent
 * @property {Frame[]} children
 * @property {number} depth
 * @property {number} left
 * @property {number} width
 * @property {boolean} [isStart] The graph opens here.
 */

const TRUNK_SHARE = 0.95;
const LONGEST_TRUNK = 6;

class Tree {
  /** @type {Frame[]} */
  frames = [];

  /**
   * @param {Flame} flame
   * @param {Model} model
   */
  constructor(flame, model) {
    const total = model.cost(model.payload.events[flame.event].runTotal, flame.event);
    this.flame = flame;
    this.root = this.#add(undefined, NO_FUNCTION, 0, flame.ofMatches ? undefined : total);
    const stack = [this.root];
    /** @type {Exclude<Flame["frames"][0], number>} */
    let latest = [0, NO_FUNCTION, 0, [0]];
    for (const entry of flame.frames) {
      latest = typeof entry === "number" ? [latest[0] + 1, entry, latest[2], latest[3]] : entry;
      const [depth, id, width, cell] = latest;
      const cost = model.costOfWay(cell, flame.event, id, "path");
      stack[depth + 1] = this.#add(stack[depth], id, width, cost);
    }
    for (const frame of this.frames.toReversed())
      frame.end = frame.children.at(-1)?.end ?? frame.index + 1;

    this.depth = stack.length;
    const last = this.root.children.at(-1);
    const whole = Number(total.old + total.now);
    const isOfWhole = flame.width === "cost" && !flame.ofMatches;
    this.root.width = Math.max(last ? last.left + last.width : 1, isOfWhole ? whole : 0);
    this.start = this.#findStart(model);
    this.start.isStart = true;
    this.hasChange = this.frames.some(({ parent, cost }) => parent && cost?.amount);
  }

  /**
   * @param {Frame | undefined} parent
   * @param {FunctionId} id
   * @param {number} width
   * @param {Figure | undefined} cost
   */
  #add(parent, id, width, cost) {
    const before = parent?.children.at(-1);
    const left = before ? before.left + before.width : (parent?.left ?? 0);
    const depth = parent ? parent.depth + 1 : 0;
    const index = this.frames.length;
    /** @type {Frame} */
    const frame = { index, end: index, id, cost, parent, children: [], depth, left, width };
    parent?.children.push(frame);
    this.frames.push(frame);
    return frame;
  }

  /**
   * Visits in preorder, and goes under a frame only where `visit` returns true.
   * @param {(frame: Frame) => boolean} visit
   * @param {Frame} top
   */
  walk(visit, top = this.root) {
    for (let i = top.index; i < top.end;) i = visit(this.frames[i]) ? i + 1 : this.frames[i].end;
  }

  /**
   * @param {number} position
   * @param {number} depth
   */
  frameAt(position, depth) {
    /** @type {Frame | undefined} */
    let frame = depth < 0 ? undefined : this.root;
    while (frame && frame.depth < depth)
      frame = frame.children.find(({ left, width }) => left <= position && position < left + width);
    return frame;
  }

  /**
   * The graph opens past the start-up code, and past any long trunk that does not branch. The frame
   * has to have half of the cost and of the change, or among commands nearly all of the cost.
   * @param {Model} model
   */
  #findStart(model) {
    const { root, flame } = this;
    const share = model.functions[root.children.at(0)?.id ?? NO_FUNCTION]?.isCommand ? 0.9 : 0.5;
    const hasMost = (/** @type {Frame} */ { width, cost }) =>
      width >= share * root.width && 2n * (cost?.weight ?? 0n) >= (root.cost?.weight ?? 0n);
    const main = flame.main === undefined ? root : this.frames[flame.main + 1];
    const top = main.depth > 2 && hasMost(main) ? main : root;
    let frame = top;
    while (frame.children[0]?.width >= TRUNK_SHARE * top.width) frame = frame.children[0];
    const isLong = frame.depth - top.depth > LONGEST_TRUNK && frame.children.length > 0;
    return isLong && hasMost(frame) ? frame : top;
  }

  /**
   * Returns the wanted frames, by falling cost, or in a comparison by the size of the change.
   * @param {(frame: Frame) => boolean} isWanted
   */
  select(isWanted) {
    return this.frames
      .filter(isWanted)
      .sort((a, b) => compare(b.cost?.weight ?? 0n, a.cost?.weight ?? 0n) || b.width - a.width);
  }
}

/**
 * @param {Frame} frame
 * @param {Frame} top A frame counts as under itself.
 */
function isUnder({ index }, top) {
  return top.index <= index && index < top.end;
}

/**
 * @param {Model} model
 * @param {Tree} tree
 * @param {Frame} frame
 */
function frameName(model, tree, frame) {
  if (frame.parent) return model.briefs[frame.id];
  return tree.flame.ofMatches ? "All matches" : "All";
}
