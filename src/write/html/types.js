/* What payload.c writes for each sheet. The scripts in this folder share one scope. */

/** @typedef {number | string} Amount An amount past 2^53 is a string of digits. */

/**
 * A cell has an accuracy, which is 0 for exact, 1 for an upper bound and 2 for an estimate, plus 4
 * for a change that the repeats leave unclear. An amount for each side follows. A side that lacks
 * the function is null. An unknown figure has no amounts.
 * @typedef {[accuracy: number, ...sides: (Amount | null)[]]} Cell
 */

/** @typedef {"amount" | "percent" | "old" | "new"} Aspect */
/** @typedef {number} FunctionId An index of Payload.functions, which are in order of labels. */
/** @typedef {FunctionId | string} Reference A function that is not in the page has just its name. */

/**
 * @typedef {object} Payload
 * @property {string} noun What a row is, such as "function" or "file".
 * @property {string} nouns
 * @property {string} view The direction that the flame graph opens in.
 * @property {number} event The event that the sheet opens in.
 * @property {boolean} isComparison
 * @property {boolean} hasRepeats The functions have medians, and all else is of the middle run.
 * @property {boolean} prefersCounts
 * @property {boolean} isPartial Some functions were left out, so a search can miss them.
 * @property {ProfileEvent[]} events
 * @property {{name: string, isCost: boolean, event?: number}[]} columns
 * @property {FunctionId[]} rows The rows of the table for all events, as it was written.
 * @property {Call[]} calls
 * @property {Entry[]} functions
 * @property {Record<number, Cycle>} cycles Indexed by the number of the cycle.
 * @property {Flame[]} flames
 */

/**
 * @typedef {object} ProfileEvent
 * @property {string} name
 * @property {Cell} total
 * @property {Cell} runTotal The total of the run that the paths, calls and lines come from.
 * @property {boolean} hasNegatives
 * @property {FunctionId[]} [rows] The rows of the table in this event, unless it has all of them.
 */

/**
 * @typedef {object} Entry
 * @property {[before: string, title: string, after: string]} label
 * @property {string} [brief] The title without its arguments, if it is long.
 * @property {string} [name] The full name, if the title is not that.
 * @property {string} [file]
 * @property {string} [object]
 * @property {Cell[]} cells In the order of Payload.columns.
 * @property {Amount} [innerCalls] How often the members of a cycle call each other.
 * @property {number} [moreCallers] The number of callers that are not in the page.
 * @property {number} [moreCallees]
 * @property {number} [cycle]
 * @property {boolean} [isCycle] The entry is its cycle as a whole.
 * @property {boolean} [isCommand] The entry is no code, but the root of a command's stacks.
 * @property {boolean} [isEdited] Its source differs between the sides.
 * @property {string} [remark] Why it has no source.
 * @property {{heading: string, lines: Line[]}[]} [excerpts]
 * @property {string[]} [omitted] For each event, a sentence on the lines that were left out.
 */

/**
 * The costs are by event. A recursive call has null for its cost.
 * @typedef {[caller: FunctionId, callee: FunctionId, count: Cell, ...costs: (Cell | null)[]]} Call
 */

/**
 * @typedef {object} Line
 * @property {number} number This is 0 if the line is unknown. A deleted line has its old number.
 * @property {"+" | "-"} [sign] The line was added or deleted.
 * @property {boolean} [followsGap]
 * @property {string} [text]
 * @property {string} [excuse] Why the line has no text.
 * @property {Cell[]} [self] By event.
 * @property {[callee: Reference, count: Cell | null, costs: Cell[]][]} [calls] A recursive call has
 * no costs. One without a count is the part of the line's own cost that is inlined code.
 */

/**
 * @typedef {object} Cycle A cycle of the last side.
 * @property {number} size
 * @property {[self: Cell, cumulative: Cell][]} costs By event.
 * @property {[caller: Reference, callee: Reference][]} ways The dearest calls that enter the cycle.
 * @property {number} wayCount
 * @property {Reference[]} loop The start of a shortest loop.
 * @property {number} loopLength
 */

/**
 * @typedef {object} Flame
 * @property {number} event
 * @property {string} view This is "down" or "up".
 * @property {string} width This is "cost" or "change".
 * @property {boolean} ofMatches Its roots are what --match chose.
 * @property {number} [main] The frame in which the start-up code ends.
 * @property {string[]} notes
 * @property {(FunctionId | [depth: number, id: FunctionId, width: number, cost: Cell])[]} frames
 * The frames are in preorder. An id alone is a child of the frame before, with the same figures.
 */
