/* Making elements. Text goes into the page only as text nodes, and never as markup. */
/* exported make, makeButton, makeFigure, setFigure, marked, makeTable, obey, find, fromTemplate */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {string} text
 * @param {() => void} act
 */
function makeButton(className, text, act) {
  const button = make("button", className, text);
  button.type = "button";
  button.addEventListener("click", act);
  return button;
}

/**
 * Returns a text of figures, in which each mark is an element that tips.js can explain.
 * @param {string} text
 */
function marked(text) {
  return text.split(/([*~])/).map((part, i) => (i % 2 ? make("i", "", part) : part));
}

/**
 * Fills a cell of a table in the way that markup_figure() does.
 * @param {HTMLElement} cell
 * @param {string} word
 */
function setFigure(cell, word) {
  cell.className = /^\+\d/.test(word) ? "grew" : /^-\d/.test(word) ? "fell" : "";
  cell.replaceChildren(...marked(word));
}

/** @param {string} word */
function makeFigure(word) {
  const cell = make("td", "");
  setFigure(cell, word);
  return cell;
}

/**
 * @param {string[]} headings
 * @param {HTMLTableRowElement[]} rows
 * @param {string} className
 */
function makeTable(className, headings, rows) {
  const head = make("tr", "", ...headings.map((heading) => make("th", "", heading)));
  const body = make("tbody", "");
  for (const row of rows) body.append(row);
  return make("table", className, make("thead", "", head), body);
}

/**
 * Does what a key stands for, unless the browser may have a use for it.
 * @param {KeyboardEvent} event
 * @param {Record<string, (() => void) | undefined>} actions
 */
function obey(event, actions) {
  const action = actions[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
}

/**
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(root, selector, type) {
  const element = root.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`The page lacks ${selector}`);
}

/** @param {string} id */
function fromTemplate(id) {
  const content = find(document, `template#${id}`, HTMLTemplateElement).content;
  return find(document.importNode(content, true), "*", HTMLElement);
}
