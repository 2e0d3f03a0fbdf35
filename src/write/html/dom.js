/* Making elements. Text goes into the page only as text nodes, and never as markup. */
/* exported make, makeButton, makeFigure, setFigure, find, fromTemplate */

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
 * Fills a cell of a table in the way that markup_figure() does.
 * @param {HTMLElement} cell
 * @param {string} word
 */
function setFigure(cell, word) {
  cell.className = /^\+\d/.test(word) ? "grew" : /^-\d/.test(word) ? "fell" : "";
  if (/[*~]$/.test(word)) cell.replaceChildren(word.slice(0, -1), make("i", "", word.slice(-1)));
  else cell.textContent = word;
}

/** @param {string} word */
function makeFigure(word) {
  const cell = make("td", "");
  setFigure(cell, word);
  return cell;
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
