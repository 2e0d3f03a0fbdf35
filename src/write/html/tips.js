/* The page's one tooltip, and the meaning of the marks * and ~ wherever they stand. */
/* exported showTip, hideTip, explainMarks, addMarkKeys, watchMarks */

const TIP_GAP = 14;
/** @type {Record<string, string>} */
const MARK_WORDS = { "*": "bound", "~": "estimate" };

function hideTip() {
  document.querySelector(".tip")?.remove();
}

/**
 * Returns a paragraph for each kind of mark in `holder`.
 * @param {Element} holder
 * @param {Element} place Any element of the section whose notes say what the marks mean.
 */
function explainMarks(holder, place) {
  const notes = [...(place.closest("section")?.querySelectorAll(".mark") ?? [])];
  const meanings = [...holder.querySelectorAll("i")].map(
    ({ textContent, dataset }) =>
      dataset.meaning ?? notes.find((note) => note.textContent[0] === textContent)?.textContent,
  );
  return [...new Set(meanings)].flatMap((text) => (text ? make("p", "footnote", text) : []));
}

/**
 * Shows the tip under a point, or else wherever it fits.
 * @param {Element} place
 * @param {Node[]} content
 * @param {{clientX: number, clientY: number}} point
 */
function showTip(place, content, { clientX, clientY }) {
  const tip = make("div", "tip", ...content);
  tip.role = "tooltip";
  tip.append(...explainMarks(tip, place));
  hideTip();
  document.body.append(tip);
  const { clientWidth, clientHeight } = document.documentElement;
  const { width, height } = tip.getBoundingClientRect();
  const fitsBelow = clientY + TIP_GAP + height <= clientHeight;
  const top = fitsBelow ? clientY + TIP_GAP : clientY - TIP_GAP - height;
  tip.style.left = `${Math.max(Math.min(clientX + TIP_GAP, clientWidth - width), 0)}px`;
  tip.style.top = `${Math.max(top, 0)}px`;
}

/**
 * Names the marks of a section in its header, where the keyboard can reach their meanings too.
 * @param {Element} section
 */
function addMarkKeys(section) {
  for (const { textContent } of section.querySelectorAll(".mark i")) {
    const key = make("span", "key", ...marked(`${textContent} ${MARK_WORDS[textContent]}`));
    key.tabIndex = 0;
    find(section, "header", HTMLElement).append(key);
  }
}

function watchMarks() {
  const explain = (/** @type {Event} */ { target }) => {
    const holder = target instanceof Element && target.closest("td, .key, .share, .status");
    const notes = holder ? explainMarks(holder, holder) : [];
    if (!holder || notes.length === 0) return hideTip();
    const { left, bottom } = holder.getBoundingClientRect();
    showTip(holder, notes, { clientX: left, clientY: bottom - TIP_GAP / 2 });
  };
  for (const type of ["pointerover", "focusin"]) document.addEventListener(type, explain);
  // A click can scroll, which hides the tip, so the tip has to come after that.
  document.addEventListener("click", (event) => requestAnimationFrame(() => explain(event)));
  for (const type of ["keydown", "scroll"]) document.addEventListener(type, hideTip, true);
  document.documentElement.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType !== "touch") hideTip();
  });
}
