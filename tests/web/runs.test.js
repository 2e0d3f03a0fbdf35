/* Several processes, the repeats of a run, and a history of runs. */
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { save, cgreport } = require("./browser");
const { open, program, tsv } = require("./tab");

test("each command is a root of the graph, as in --tree, and no row of the table", async (t) => {
  const files = fs
    .readdirSync("testdata/paths/pipeline")
    .map((name) => `testdata/paths/pipeline/${name}`);
  const roots = [...String(cgreport("--tree", ...files)).matchAll(/^\S+ \{(\S+)\} (.*)/gm)];
  const tab = await open(t, files);
  for (const [i, share] of [0.3, 0.8, 0.95].entries())
    assert.ok((await tab.statusAt(share, 1)).endsWith(`(${roots[i][1]}) ${roots[i][2]}`));
  assert.ok(!(await tab.names()).includes(roots[0][2]));
  assert.match(await tab.search("bin/gzip -9"), /^1 match by command: .* 70.21% cumulative$/);
  await tab.clickFrame(0.3, 1);
  assert.match(await tab.text(".details"), /^\/usr\/bin\/gzip -9.*processes that ran this command/);
});

/* Repeats */

test("the table of repeats has medians and their spread, and the graph has the middle run", async (t) => {
  /* The totals are 60, 100 and 140. The middle run lacks `rare`, and has no median cost. */
  const runs = [
    { main: [20, { work: 30, rare: 10 }], work: 30, rare: 10 },
    { main: [10, { work: 90 }], work: 90 },
    { main: [40, { work: 80, rare: 20 }], work: 80, rare: 20 },
  ].map((functions) => program(functions));
  const tab = await open(t, ["--as-repeats", "--event=Ir,Twice=2*Ir", ...runs]);
  const expected = [
    ["80", "80.00%", "80", "80.00%", "75.00%", "1", "work"],
    ["100", "100.00%", "20", "20.00%", "150.00%", "0", "main"],
    ["10", "10.00%", "10", "10.00%", "200.00%", "1", "rare"],
  ];
  assert.deepEqual(await tab.cells(".rows"), expected);
  for (const index of [1, 0]) await tab.sheet.getByLabel("Event").selectOption({ index });
  assert.deepEqual(await tab.cells(".rows"), expected);
  assert.match(await tab.text("header"), /from 60 to 140.*middle run/s);
  assert.match(await tab.statusAt(0.5, 2), /^90.00% \(90\) \S*work/);
  await tab.click("spread");
  assert.deepEqual(await tab.names(), ["rare", "main", "work"]);
  await tab.row("rare").click();
  assert.deepEqual(await tab.cells(".ranges"), [
    ["cumulative", "0", "20"],
    ["self", "0", "20"],
  ]);
});

test("a comparison of repeats has rows only for clear changes", async (t) => {
  const [old, now] = [1000, 2000].map((base) => {
    const runs = [30, 90, 10, 70, 50, 40].map((jitter, i) => {
      const costs = { work: base + i, noisy: 500 + jitter + base / 1000 };
      return program({ main: [1, costs], ...costs }, `repeats-${base}/${i}.out`);
    });
    return path.dirname(runs[0]);
  });
  const args = ["--as-repeats", "--diff", old, now];
  const tab = await open(t, args);
  const clear = tsv(...args).filter((row) => row.significant === "1");
  assert.deepEqual(
    await tab.names(),
    clear.map((row) => row.function),
  );
  assert.ok(clear.length > 0 && !(await tab.names()).includes("noisy"));
  await tab.search("noisy");
  await tab.press("Enter");
  assert.equal((await tab.cells(".figures"))[1][3], "unclear");
});

/* Histories */

/** `parse` slows in the third folder, and the benchmark `idle` is empty in the second. */
const FOLDERS = [100, 101, 150, 150].map((cost, run) => {
  if (run === 1) save("", `history/r${run}/idle`);
  else program({ main: 500 }, `history/r${run}/idle`);
  const functions = { main: [900, { parse: cost }], parse: cost };
  return path.dirname(program(functions, `history/r${run}/reader`));
});

async function chartOf(tab, benchmark) {
  const article = tab.page.locator("article", { hasText: benchmark });
  const plot = article.locator(".plot");
  const { width } = await plot.boundingBox();
  return {
    plot,
    at: (run) => ({ position: { x: Math.min(Math.max((run * width) / 3, 2), width - 2), y: 20 } }),
    status: async () => (await article.locator(".status").innerText()).replace(/\s+/g, " ").trim(),
    heights: async () =>
      [...(await plot.locator(".line").getAttribute("d")).matchAll(/ ([\d.]+)/g)].map(([, y]) =>
        Number(y),
      ),
  };
}

test("a history has a chart for each benchmark, whose points name the run and the blame", async (t) => {
  const tab = await open(t, ["--history", ...FOLDERS]);
  const [reader, idle] = [await chartOf(tab, "reader"), await chartOf(tab, "idle")];
  assert.deepEqual(await reader.heights(), [100, 98, 0, 0]);
  assert.match(
    await reader.status(),
    /r2 total 1,050 \+49 \+4.90% most to blame parse its change \+49 Open/,
  );
  await reader.plot.hover(reader.at(1));
  assert.match(await reader.status(), /r1 total 1,001 \+1 \+0.10% most to blame parse/);
  await reader.plot.press("End");
  assert.match(await reader.status(), /r3 total 1,050 0 0.00%$/);

  assert.deepEqual(await idle.heights(), [100, 100, 100]);
  await idle.plot.hover(idle.at(1));
  assert.match(await idle.status(), /r1 empty$/);
});

test("a point opens its comparison, and so does a verdict", async (t) => {
  const tab = await open(t, ["--history", "--fail-above=2", ...FOLDERS]);
  const reader = await chartOf(tab, "reader");
  await reader.plot.click(reader.at(2));
  assert.match(await tab.text("h1"), /^reader: \S*r1 -> \S*r2$/);
  assert.deepEqual((await tab.cells(".rows"))[0].slice(0, 3), ["101", "150", "+49"]);
  assert.doesNotMatch(await tab.text("header"), /FAIL|PASS/);
  await tab.back();
  await tab.press("ArrowLeft", "Enter");
  assert.match(await tab.text("h1"), /r0 -> \S*r1$/);
  await tab.back();
  await tab.page.locator("article", { hasText: "FAIL" }).getByText("cheapest run").click();
  assert.match(await tab.text("h1"), /r0 -> \S*r3$/);
});

test("a chart follows a function, and time runs to the right in any order of rows", async (t) => {
  const files = FOLDERS.map((folder) => `${folder}/reader`);
  for (const option of ["--match=parse", "--reverse"]) {
    const chart = await chartOf(await open(t, ["--history", option, ...files]), "Ir");
    assert.deepEqual(await chart.heights(), [100, 98, 0, 0]);
  }
});

test("a long history opens its largest steps, and says where it has no room", async (t) => {
  const files = Array.from({ length: 100 }, (_, run) =>
    program(Object.fromEntries(Array.from({ length: 150 }, (_, f) => [`f${f}`, 1e6 + run * run]))),
  );
  const tab = await open(t, ["--history", ...files]);
  const chart = await chartOf(tab, "Ir");
  assert.match(await chart.status(), /Open the comparison$/);
  await chart.plot.press("Home");
  await tab.press("ArrowRight");
  assert.match(await chart.status(), /most to blame f0 .* no room for this comparison.$/);
});
