/* Reading figures. Amounts are BigInts, since a cost can be past 2^53. */
/* exported WORD, amountOf, sizeOf, largest, compare, isMarked, grouped, percentOf */
/* exported describeFigure */

/** Where each word stands in a figure. */
const WORD = { count: 0, percent: 1, old: 0, new: 1, change: 2, ratio: 3 };

/**
 * Of "-1,234~", or of a cycle's calls, "3+45". It is 0 for a dash.
 * @param {string} word
 */
function amountOf(word) {
  const terms = word.replaceAll(",", "").match(/[+-]?\d+/g) ?? [];
  return terms.map(BigInt).reduce((sum, term) => sum + term, 0n);
}

/** @param {bigint} amount */
function sizeOf(amount) {
  return amount < 0n ? -amount : amount;
}

/**
 * It is 0 at the least.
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

/** @param {string} word */
function isMarked(word) {
  return /[*~]$/.test(word);
}

/** @param {bigint | number} amount */
function grouped(amount) {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
}

/**
 * @param {bigint} amount
 * @param {bigint} total
 */
function percentOf(amount, total) {
  return `${(total === 0n ? 0 : (100 * Number(amount)) / Number(total)).toFixed(2)}%`;
}

/** @param {string[]} words */
function describeFigure(words) {
  return words.length > WORD.change
    ? `${words[WORD.old]} → ${words[WORD.new]}, ${words[WORD.change]} (${words[WORD.ratio]})`
    : `${words[WORD.percent]} (${words[WORD.count]})`;
}
