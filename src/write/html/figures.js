/* Figures, and how they are spelled. Amounts are BigInts, since a cost can be past 2^53. */
/* exported Figure, sizeOf, sumOf, largest, compare, grouped, percentOf */

/** @param {bigint} amount */
function sizeOf(amount) {
  return amount < 0n ? -amount : amount;
}

/** @param {Figure[]} figures */
function sumOf(figures) {
  return figures.reduce((sum, { amount }) => sum + amount, 0n);
}

/**
 * Returns the largest amount, or 0 if that is larger.
 * @param {bigint[]} amounts
 */
function largest(amounts) {
  return amounts.reduce((most, amount) => (amount > most ? amount : most), 0n);
}

/**
 * @template {bigint | number | string} T
 * @param {T} a
 * @param {T} b
 */
function compare(a, b) {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** @param {bigint | number} amount */
function grouped(amount) {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
}

/**
 * Rounds as C's printf() does, which takes an exact tie such as 0.125 to the even digit.
 * @param {bigint} amount
 * @param {bigint} total
 */
function percentOf(amount, total) {
  const percent = total === 0n ? 0 : (100 * Number(amount)) / Number(total);
  const roundsDown = Math.abs(percent) % 0.5 === 0.125;
  return `${(roundsDown ? percent - Math.sign(percent) / 1000 : percent).toFixed(2)}%`;
}

/** A cost or a count on each side, with its accuracy. It is spelled as cells.c spells a cell. */
class Figure {
  /** The calls that a cycle makes to itself, which are a part of its amount. */
  inner = 0n;
  /** Only the percentage matters, whatever aspect is asked for. */
  isShare = false;

  /**
   * @param {Cell} cell
   * @param {bigint} [total] What a cost on one side is a share of. A count has no total.
   */
  constructor([accuracy, ...amounts], total) {
    this.mark = ["", "*", "~"][accuracy % 4];
    this.isUnclear = accuracy >= 4;
    this.total = total;
    this.sides = amounts.map((amount) => BigInt(amount ?? 0));
    this.isChange = amounts.length > 1;
    this.old = this.isChange ? this.sides[0] : 0n;
    this.now = this.sides.at(-1) ?? 0n;
    /** The amount of one side, or the change from the first side to the last. */
    this.amount = this.now - this.old;
    /** What the figure is sorted by: a cost, or the size of a change. */
    this.weight = this.isChange ? sizeOf(this.amount) : this.amount;
    this.status = amounts[0] === null ? "new" : amounts.at(-1) === null ? "gone" : "";
  }

  /** @param {Aspect} aspect */
  spell(aspect) {
    const { amount, old, mark, inner, total } = this;
    const sign = this.isChange && amount > 0n ? "+" : "";
    if (this.sides.length === 0) return "-";
    if (aspect === "old" || aspect === "new") {
      const side = aspect === "old" ? old : this.now;
      return grouped(side) + (side === 0n ? "" : mark);
    }
    if (aspect === "amount" && this.isUnclear) return "unclear";
    if (aspect === "amount" && !this.isShare)
      return (
        (inner ? `${grouped(amount - inner)}+${grouped(inner)}` : sign + grouped(amount)) + mark
      );
    if (!this.isChange) return total === undefined ? "" : percentOf(amount, total) + mark;
    if (old === 0n) return this.status || (amount === 0n ? "0.00%" : "-");
    return this.status || sign + percentOf(amount, sizeOf(old)) + mark;
  }

  describe() {
    if (this.sides.length === 0 || (!this.isChange && this.total === undefined))
      return this.spell("amount");
    const [amount, percent] = [this.spell("amount"), this.spell("percent")];
    return this.isChange
      ? `${this.spell("old")} → ${this.spell("new")}, ${amount} (${percent})`
      : `${percent} (${amount})`;
  }
}
