/* Running cgreport, and opening what it wrote. in-browser sets the variables. */
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { chromium, firefox } = require("playwright-core");

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "cgreport-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));
let saved = 0;

/** Returns its standard output. A failed gate is no failure here. */
function cgreport(...args) {
  const { status, stdout, stderr } = spawnSync(process.env.CGREPORT, args, { maxBuffer: 1 << 30 });
  if (status !== 0 && status !== 3) throw new Error(`cgreport ${args.join(" ")}: ${stderr}`);
  return stdout;
}

/** Returns the path. */
function save(content, name = `${++saved}.out`) {
  const file = path.join(scratch, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
  return file;
}

function writePage(...args) {
  const html = cgreport("--format=html", ...args);
  return { url: pathToFileURL(save(html, `${++saved}.html`)).href, size: html.length };
}

const IS_FIREFOX = process.env.WEB_BROWSER === "firefox";

/**
 * The channel makes Playwright drive an ordinary Firefox, and not a build of its own. From version
 * 1.65 on, Playwright sends a command that Firefox ESR 153 lacks, so package.json stays below that.
 */
function launch() {
  const executablePath = process.env.BROWSER_PATH;
  const firefoxUserPrefs = { "ui.prefersReducedMotion": 1 };
  return IS_FIREFOX
    ? firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs })
    : chromium.launch({ executablePath });
}

/** Waits until what was asked for has been drawn. */
function drawn(page) {
  return page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
}

module.exports = { cgreport, save, writePage, launch, drawn, IS_FIREFOX };
