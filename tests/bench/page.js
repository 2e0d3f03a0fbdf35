/*
 * page.js FILE...: the size of each file's web page, and its speed in headless Chromium.
 *
 * "load" runs from the start of navigation until the flame graph is drawn. "zoom" is the longest
 * wait for a frame of animation while it zooms in three times and out again; 17 ms is no wait at
 * all. Each is the median of five fresh tabs. A folder has the suites base and change.
 */
const fs = require("node:fs");
const { writePage, launch, drawn } = require("../web/browser");

const ROUNDS = 5;
const ZOOMS = [
  ["Home"],
  ...Array(3).fill(["ArrowDown", "ArrowDown", "ArrowDown", "Enter"]),
  ["Home"],
];

function longestFrame(keys) {
  for (const key of keys)
    document.querySelector(".port").dispatchEvent(new KeyboardEvent("keydown", { key }));
  return new Promise((done) => {
    const start = performance.now();
    const step = (last, longest) =>
      requestAnimationFrame(() => {
        const now = performance.now();
        if (last - start > 220)
          done(longest); // as long as a zoom lasts
        else step(now, Math.max(longest, now - last));
      });
    step(start, 0);
  });
}

async function measure(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(url);
  await drawn(page);
  const load = await page.evaluate(() => performance.now());
  if (await page.locator(".suite").count()) await page.locator(".suite a").first().click();
  let zoom = 0;
  for (const keys of ZOOMS) {
    await page.waitForTimeout(500);
    zoom = Math.max(zoom, await page.evaluate(longestFrame, keys));
  }
  await page.close();
  return { load, zoom };
}

function median(numbers) {
  return numbers.sort((a, b) => a - b)[numbers.length >> 1];
}

async function main(files) {
  const browser = await launch();
  const print = (name, ...cells) => console.log(...cells.map((cell) => cell.padStart(8)), "", name);
  print("--format=html", "MB", "load s", "zoom ms");
  for (const file of files) {
    const isSuite = fs.statSync(file).isDirectory();
    const { url, size } = isSuite
      ? writePage("-d", `${file}/base`, `${file}/change`)
      : writePage(file);
    const rounds = [];
    while (rounds.length < ROUNDS) rounds.push(await measure(browser, url));
    const load = median(rounds.map((round) => round.load)) / 1000;
    const zoom = median(rounds.map((round) => round.zoom));
    print(file, (size / 1e6).toFixed(2), load.toFixed(2), zoom.toFixed(0));
  }
  await browser.close();
}

main(process.argv.slice(2));
