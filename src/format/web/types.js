/*
 * What payload.c writes for each sheet. The scripts in this folder share one scope.
 *
 * A figure is text: words with a blank between them, each with its own mark. For one profile they
 * are a count and a percentage, and for a comparison the old, the new, the change and its ratio.
 */

/** @typedef {string} Figure */
/** @typedef {"self" | "cumulative" | "calls"} FigureName */
/** @typedef {number} FunctionId an index of Payload.functions, which go by label */
/** @typedef {FunctionId | string} Reference a name, for a function that is not in the page */

/**
 * @typedef {object} Payload
 * @property {string} noun what a row is: "function", "file" and so on
 * @property {string} nouns
 * @property {string} view the direction to open in
 * @property {boolean} isComparison
 * @property {boolean} prefersCounts
 * @property {boolean} isPartial whether a search can miss what was left out
 * @property {ProfileEvent[]} events
 * @property {FunctionId[]} rows those of the table for all events, as it was written
 * @property {Call[]} calls
 * @property {Entry[]} functions
 * @property {Record<number, Cycle>} cycles by number
 * @property {Flame[]} flames
 */

/**
 * @typedef {object} ProfileEvent
 * @property {string} name
 * @property {Figure} total
 * @property {boolean} hasNegatives
 * @property {FunctionId[]} [rows] those that the table shows in this event, unless that is all
 */

/**
 * @typedef {object} Entry
 * @property {[before: string, title: string, after: string]} label
 * @property {string} [brief] if the title is long
 * @property {string} [name] if the title is not the full name
 * @property {string} [file]
 * @property {string} [object]
 * @property {Figure[]} costs self and cumulative, for each event
 * @property {Figure} calls
 * @property {number} [moreCallers] that are not in the page
 * @property {number} [moreCallees]
 * @property {number} [cycle]
 * @property {boolean} [isCycle] it is that cycle as a whole
 * @property {{heading: string, lines: Line[]}[]} [passages]
 * @property {string[]} [cold] a sentence on the lines that were left out, for each event
 */

/**
 * The costs are by event, and empty for a recursive call.
 * @typedef {[caller: FunctionId, callee: FunctionId, count: Figure, ...costs: Figure[]]} Call
 */

/**
 * @typedef {object} Line
 * @property {number} number 0 if it is unknown
 * @property {string} [text]
 * @property {string} [excuse] for having no text
 * @property {Figure[]} [self] by event
 * @property {[callee: Reference, count: Figure, costs: Figure[]][]} [calls]
 */

/**
 * @typedef {object} Cycle
 * @property {number} size
 * @property {Figure[]} costs as in an Entry, but always of one profile: the new
 * @property {[caller: Reference, callee: Reference][]} ways the dearest calls that enter it
 * @property {number} wayCount
 * @property {Reference[]} loop the start of a shortest one
 * @property {number} loopLength
 */

/**
 * @typedef {object} Flame
 * @property {number} event
 * @property {string} view "down" or "up"
 * @property {string} width "cost" or "change"
 * @property {boolean} ofMatches its roots are what --match chose
 * @property {string[]} notes
 * @property {[depth: number, id: FunctionId, width: number, cost: Figure][]} frames in preorder
 */
