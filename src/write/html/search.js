/* The search box, and what its text matches. */
/* exported SearchBox */

const SHARE_ESTIMATE =
  "~ An estimate: this share rests on estimates, on paths that are not shown, or on medians.";

/**
 * @typedef {object} Found
 * @property {Set<FunctionId>} matches
 * @property {string} how How the text was read, unless it was found in names.
 * @property {FunctionId[]} exact The matches that have the text for their whole name.
 */

/**
 * Returns the form in which names are compared. It ignores case and spacing, takes PHP's "->" for
 * "::", and takes the doubled backslashes of a string for single ones.
 * @param {string} text
 */
function plainName(text) {
  return text
    .toLowerCase()
    .replaceAll("->", "::")
    .replace(/\\+/g, "\\")
    .replace(/\s*(\W)\s*/g, "$1");
}

/**
 * Returns each way in which the page or the terminal spells a function, and its place.
 * @param {Model} model
 * @param {FunctionId} id
 */
function spellingsOf({ functions, names, briefs, labels, captions }, id) {
  const { label, file = "", object = "", isCommand } = functions[id];
  const bare = briefs[id].replace(/<.*>(?=::|\(|$)/, "");
  const own = [...new Set([names[id], label[1], briefs[id], bare])].map(plainName);
  const rows = [briefs[id], label[1]].map((name) => `${name} ${label[0].slice(0, -1)} ${label[2]}`);
  const places = [labels[id], captions[id], ...rows, file, object].map(plainName);
  return {
    id,
    names: isCommand ? [] : own,
    places: isCommand ? [] : places,
    commands: isCommand ? own : [],
  };
}

/** @typedef {ReturnType<typeof spellingsOf>} Spellings */

/**
 * PHP's names are full of backslashes. So one of those alone makes no pattern, and where a pattern
 * finds nothing, its backslashes get to stand for themselves.
 * @param {Model} model
 * @param {FunctionId[]} ids
 * @param {string} text
 * @returns {Found}
 */
function findByPattern({ names, briefs }, ids, text) {
  /** @type {Found} */
  const found = { matches: new Set(), how: "", exact: [] };
  for (const source of /[$(*+.?[^{|]/.test(text) ? [text, text.replaceAll("\\", "\\\\")] : []) {
    try {
      const pattern = new RegExp(source, "i");
      found.matches = new Set(
        ids.filter((id) => pattern.test(names[id]) || pattern.test(briefs[id])),
      );
      found.how = "as a pattern";
    } catch {
      continue; // This is no regular expression.
    }
    if (found.matches.size > 0) break;
  }
  return found;
}

/**
 * The text is looked for in names, then in files and objects, in commands, and last as a pattern.
 * @param {Model} model
 * @param {Spellings[]} all
 * @param {string} typed
 * @returns {Found}
 */
function findMatches(model, all, typed) {
  const text = typed.replace(/^(["'`])(.+)\1$/, "$2");
  const name = plainName(text.replace(/\s+(edited|inlined)\b/g, "")).replace(/^\\(?=.)/, "");
  /** @type {["names" | "places" | "commands", string, string][]} */
  const readings = [
    ["names", name, ""],
    ["names", name.replace(/(?<=.)\(\);?$/, ""), ""],
    ["places", name, "by file or object"],
    ["commands", name, "by command"],
  ];
  for (const [kind, part, how] of readings) {
    const found = all.filter((one) => one[kind].some((spelling) => spelling.includes(part)));
    const exact = found.filter(({ names }) => names.includes(part)).map(({ id }) => id);
    if (found.length > 0) return { matches: new Set(found.map(({ id }) => id)), how, exact };
  }
  return findByPattern(
    model,
    all.flatMap(({ id, names }) => (names.length > 0 ? id : [])),
    text,
  );
}

class SearchBox {
  #model;
  #address;
  #input;
  #share;
  /** @type {Spellings[] | undefined} These are made for the first search. */
  #spellings;
  #text = "";
  /** The text as it stood after the latest character that this search added. */
  #typed = "";
  /** @type {Found | undefined} */
  found;

  /**
   * @param {Model} model
   * @param {Address} address
   * @param {HTMLElement} controls
   * @param {() => void} accept
   */
  constructor(model, address, controls, accept) {
    const input = find(controls, "[name=search]", HTMLInputElement);
    this.#model = model;
    this.#address = address;
    this.#input = input;
    this.#share = find(controls, ".share", HTMLOutputElement);
    input.addEventListener("blur", () => this.#endSearch());
    input.addEventListener("beforeinput", () => {
      if (input.value && input.selectionStart === 0 && input.selectionEnd === input.value.length)
        this.#endSearch();
    });
    input.addEventListener("input", () => this.#edit(input.value));
    input.addEventListener("keydown", (event) => {
      if (!["Enter", "ArrowDown", "Escape"].includes(event.key) || event.isComposing) return;
      event.preventDefault();
      if (event.key === "Escape") this.#edit("");
      else accept();
    });
  }

  focus() {
    this.#input.focus();
    this.#input.select();
  }

  #endSearch() {
    this.#typed = "";
    this.#address.endGesture();
  }

  /**
   * Each search is one step for Back. One that is rubbed out stays there as it was typed.
   * @param {string} text
   */
  #edit(text) {
    if (text.length > this.#text.length) this.#typed = text;
    if (text === "" && this.#typed) {
      this.#address.go({ search: this.#typed }, "typing");
      this.#endSearch();
    }
    this.#address.go({ search: text }, "typing");
  }

  /**
   * @param {string} text
   * @param {number} event
   */
  show(text, event) {
    const model = this.#model;
    if (this.#input.value !== text) this.#input.value = text;
    if (text !== this.#text && text.trim()) {
      this.#spellings ??= model.functions.map((_, id) => spellingsOf(model, id));
      this.found = findMatches(model, this.#spellings, text.trim());
    }
    if (!text.trim()) this.found = undefined;
    this.#text = text;
    this.#share.replaceChildren(
      ...marked(this.found ? describeMatches(model, this.found, event) : ""),
    );
    for (const mark of this.#share.querySelectorAll("i"))
      if (mark.textContent === "~") mark.dataset.meaning = SHARE_ESTIMATE;
  }
}
