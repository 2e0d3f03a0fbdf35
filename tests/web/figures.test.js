/* What a page shows, against what the other formats give. */
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { cgreport, save } = require("./browser");
const { open, tsv } = require("./tab");

const made = (name) => `testdata/made/${name}`;
const LUA = "testdata/paths/lua.out";
const SUITE = ["--diff", "testdata/suite/base", "testdata/suite/change"];

const digits = (word) => word.replace(/[,+*~]/g, "");
const difference = (row, name) => String(BigInt(row[`new_${name}`]) - BigInt(row[`old_${name}`]));

async function assertTable(tab, rows) {
  const cells = await tab.cells(".rows");
  assert.ok(rows.length > 0);
  assert.deepEqual(
    cells.map(([cumulative, , self, , calls]) => [cumulative, self, calls].map(digits)),
    rows.map((row) => [row.cumulative, row.self, row.calls]),
  );
  rows.forEach((row, i) => {
    assert.equal(cells[i][0].endsWith("*"), row.upper_bound === "1");
    assert.equal(cells[i].slice(0, -1).join().includes("~"), row.estimate === "1");
  });
}

async function assertChanges(tab, rows) {
  const cells = await tab.cells(".rows");
  assert.ok(rows.length > 0);
  assert.deepEqual(
    cells.map((row) => [0, 1, 2, 4, 5].map((i) => digits(row[i]))),
    rows.map((row) => [
      row.old_self,
      row.new_self,
      ...["self", "cumulative", "calls"].map((name) => difference(row, name)),
    ]),
  );
}

for (const args of [
  [LUA],
  [made("valgrind-no-depth.out"), "--sort=cumulative", "--reverse"],
  [LUA, "--focus=luaH_resize", "--skip=^_int_", "-n", "30"],
  [LUA, "--group-by=file", "--exclude=malloc"],
  [made("valgrind-evaluator.out"), "--group-by=line", "--match=eval"],
  fs.readdirSync("testdata/paths/pipeline").map((name) => `testdata/paths/pipeline/${name}`),
])
  test(`the table is the TSV: ${args.join(" ")}`, async (t) =>
    assertTable(await open(t, args), tsv(...args)));

test("the table is there without the script", async (t) => {
  const tab = await open(t, [LUA], { javaScriptEnabled: false });
  const cells = await tab.page.locator(".rows td:nth-child(3)").allTextContents();
  assert.deepEqual(
    cells.map(digits),
    tsv(LUA).map((row) => row.self),
  );
  assert.ok(await tab.page.getByText("luaV_execute lvm.c").isVisible());
});

test("each event and each order is that of the TSV", async (t) => {
  const file = made("xdebug-twig.out.gz");
  const tab = await open(t, ["--event=all", file]);
  await tab.sheet.getByLabel("Event").selectOption({ index: 1 });
  await assertTable(tab, tsv("--event=Memory", file));
  for (const key of ["cumulative", "calls"]) {
    await tab.click(key);
    await assertTable(tab, tsv("--event=Memory", `--sort=${key}`, file));
  }
});

for (const [view, label] of [
  ["--tree", "down"],
  ["--callers", "up"],
])
  test(`the frames are the lines of ${view}`, async (t) => {
    const options = ["--min-percent=0.5", "--counts", LUA];
    const lines = cgreport(view, ...options)
      .toString()
      .split("\nLeaves")[0];
    const expected = [...lines.matchAll(/(~?)\{([\d,]+)\}(\*?) (.*)/g)].map(
      ([, estimate, cost, bound, name]) => `${cost}${estimate}${bound} ${name}`,
    );
    const tab = await open(t, options);
    const { flames, functions } = JSON.parse(await tab.text("script"));
    const frames = flames.find((flame) => flame.view === label).frames;
    assert.ok(expected.length > 100);
    let id, accuracy, cost;
    const found = frames.map((frame) => {
      if (Array.isArray(frame)) [, id, , [accuracy, cost]] = frame;
      else id = frame;
      return `${cost.toLocaleString("en-US")}${["", "*", "~"][accuracy]} ${functions[id].label.join("")}`;
    });
    assert.deepEqual(found, expected);
  });

test("marks are explained in the words of the terminal", async (t) => {
  const file = made("valgrind-no-depth.out");
  const footnote = cgreport(file)
    .toString()
    .match(/^\* .*/m)[0];
  assert.equal(await (await open(t, [file])).text(".mark"), footnote);
});

/* The page as it is written has C's spelling, and the script spells the figures again on each switch. */
test("the script spells every figure as the program does", async (t) => {
  const ties = save(
    "events: A B\nfn=a\n1 1 1\nfn=b\n1 3 1\nfn=c\n1 5 1\nfn=d\n1 7 1\nfn=e\n1 784 1\n",
  );
  const grown = save("events: A B\nfn=a\n1 0 1\nfn=b\n1 9 1\nfn=e\n1 785 1\nfn=f\n1 -4 1\n");
  for (const args of [
    [ties],
    [grown],
    ["--diff", ties, grown],
    ["--cycles", made("valgrind-events.out")],
    ["--focus=e", "--diff", made("xdebug.out"), made("xdebug-twig.out.gz")],
  ]) {
    const tab = await open(t, ["--event=all", ...args]);
    const written = await tab.cells(".rows");
    for (const index of [1, 0]) await tab.sheet.getByLabel("Event").selectOption({ index });
    assert.deepEqual(await tab.cells(".rows"), written);
  }
});

test("costs past 2^53 are shown, sorted and summed exactly", async (t) => {
  const old = save("events: Ir\nfn=fa\n1 9007199254740992\nfn=fb\n1 9007199254740993\n");
  const tab = await open(t, ["--sort=name", old]);
  await tab.click("self");
  assert.deepEqual(
    (await tab.cells(".rows")).map((row) => row[2]),
    ["9,007,199,254,740,993", "9,007,199,254,740,992"],
  );
  assert.equal(await tab.text(".status"), "100.00% (18,014,398,509,481,985) All");
  const diff = await open(t, ["--diff", old, save("events: Ir\nfn=fa\n1 1\nfn=fb\n1 1\n")]);
  assert.equal(await diff.search("f"), "2 matches, changed by -18,014,398,509,481,983 self");
});

test("a comparison has the TSV's changes", async (t) => {
  const args = ["--diff", made("valgrind-before.out"), made("valgrind-after.out")];
  const tab = await open(t, args);
  await assertChanges(tab, tsv(...args));
  await tab.click("cum. change");
  const changes = tsv(...args).map((row) => Number(difference(row, "cumulative")));
  assert.deepEqual(
    (await tab.cells(".rows")).map((row) => Number(digits(row[4]))),
    changes.sort((a, b) => b - a),
  );
});

test("what grew is orange, what fell is blue, and calls are paired", async (t) => {
  const run = (costs) => {
    const calls = Object.entries(costs).map(
      ([name, cost]) => `cfn=${name}\ncalls=1 1\n1 ${cost}\n`,
    );
    const selves = Object.entries(costs).map(([name, cost]) => `fn=${name}\n1 ${cost}\n`);
    return save(`events: Ir\nfn=main\n${calls.join("")}${selves.join("")}`);
  };
  const old = run({ still: 200, down: 200, up: 50, dropped: 40 });
  const tab = await open(t, ["--diff", old, run({ still: 200, up: 200, down: 100, added: 10 })]);
  const [still, down, up] = [
    await tab.colourAt(0.2, 2),
    await tab.colourAt(0.55, 2),
    await tab.colourAt(0.8, 2),
  ].map(([red, , blue]) => red - blue);
  assert.ok(Math.abs(still) < 10 && down < -80 && up > 80);
  await tab.sheet.getByLabel("by change").check();
  assert.equal(await tab.statusAt(0.45, 2), "50 → 200, +150 (+300.00%) ???:up");
  await tab.clickFrame(0.5, 1);
  assert.deepEqual(await tab.cells(".calls"), [
    ["+150", "+300.00%", "0", "up"],
    ["-100", "-50.00%", "0", "down"],
    ["-40", "gone", "-1", "dropped"],
    ["+10", "new", "+1", "added"],
    ["0", "0.00%", "0", "still"],
  ]);
});

test("a suite has the TSV's verdicts, and each benchmark opens", async (t) => {
  const tab = await open(t, [...SUITE, "--fail-above=2"]);
  const rows = tsv(...SUITE, "--fail-above=2");
  const cells = await tab.page
    .locator(".benchmarks tbody tr")
    .evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent.trim())));
  assert.deepEqual(
    cells.map((row) => [row[0], digits(row[2]), digits(row[3]), row.at(-1).toLowerCase()]),
    rows.map((row) => [row.benchmark, row.old_total, row.new_total, row.verdict]),
  );
  for (const { benchmark } of rows) {
    await tab.page.getByRole("link", { name: benchmark }).click();
    await tab.sheet.waitFor();
    assert.equal(await tab.text("h1"), benchmark);
    const files = SUITE.slice(1).map((folder) => `${folder}/${benchmark}.gz`);
    await assertChanges(tab, tsv("--diff", ...files));
    await tab.back();
  }
});

test("a page that is cut counts what it lacks, and keeps the top of each order", async (t) => {
  const count = 20000;
  const names = Array.from({ length: count }, (_, i) => `f${i}_${"x".repeat(150)}`);
  const calls = names.map((name, i) => `cfn=${name}\ncalls=${count - i} 1\n1 ${i + 1}\n`);
  const selves = names.map((name, i) => `fn=${name}\n1 ${i + 1}\n`);
  const tab = await open(t, [save(`events: Ir\nfn=main\n${calls.join("")}${selves.join("")}`)]);
  const shown = await tab.sheet.locator(".rows tbody tr").count();
  const absent = (count + 1 - shown).toLocaleString("en-US");
  assert.match(
    await tab.text(".notes"),
    new RegExp(`${absent} more functions.*keep the page small`),
  );
  assert.match(await tab.text(".rows tbody tr"), /^20,000.*f19999_/);
  await tab.sheet.locator("[data-key=calls] button").click();
  assert.match(await tab.text(".rows tbody tr"), /20,000f0_/);
  await tab.clickFrame(0.5, 1);
  assert.match(await tab.text(".details"), new RegExp(`${absent} more, not in this page`));
});

test("each event has its own rows and its own note of what is not shown", async (t) => {
  const profile = save("events: A B\nfn=a\n1 60 1\nfn=b\n1 30 4\nfn=c\n1 7 25\nfn=d\n1 3 70\n");
  const tab = await open(t, ["--event=all", "--limit=2", profile]);
  const notes = () => tab.sheet.locator(".notes").first().innerText();
  assert.deepEqual(await tab.names(), ["a", "b"]);
  assert.match(await notes(), /2 more functions, 10\.00%/);
  await tab.sheet.getByRole("combobox").selectOption({ index: 1 });
  assert.deepEqual(await tab.names(), ["d", "c"]);
  assert.match(await notes(), /2 more functions, 5\.00%/);
  assert.doesNotMatch(await notes(), /10\.00%/);
});

/* Names stay text */

const HOSTILE = `</script><script>alert(1)</script><!--<img src=x onerror=alert(2)>"'&amp;%s\\`;

test("a hostile name, command, event and source line stay text", async (t) => {
  const source = save(`${HOSTILE}\n`, "<b>&lt;.c");
  const profile = Buffer.from(
    `cmd: </title>${HOSTILE}\nevents: <i>"Ir Dr\nob=${HOSTILE}\nfl=${source}\n` +
      `fn=${HOSTILE}\n1 9\ncfn=a\xff\x1b\xe2\x80\xaeb\ncalls=1 1\n1 5\nfn=a\xff\x1b\xe2\x80\xaeb\n1 5\n`,
    "latin1",
  );
  const tab = await open(t, ["-a", "-I", path.dirname(source), "--event=all", save(profile)]);
  assert.equal(await tab.page.title(), `</title>${HOSTILE} - cgreport`);
  assert.equal(await tab.text("h1"), `</title>${HOSTILE}`);
  assert.equal(await tab.text("option"), '<i>"Ir');
  assert.equal(await tab.sheet.locator(".rows span").first().getAttribute("title"), HOSTILE);
  await tab.statusAt(0.5, 1);
  assert.ok((await tab.tip()).startsWith(HOSTILE));
  await tab.clickFrame(0.5, 1);
  await tab.page.reload();
  assert.equal(await tab.text(".whole"), HOSTILE);
  assert.equal((await tab.cells(".listing"))[0].at(-1), HOSTILE);
  assert.equal((await tab.cells(".calls"))[0].at(-1), "a\ufffd??b");
  assert.equal((await tab.names())[1], "a\ufffd??b");
  assert.equal(await tab.page.locator("img, body script:not([type])").count(), 0);
});

test("a benchmark's name stays text, and two that look alike open apart", async (t) => {
  const names = [`"><img src=x onerror=alert(1)>#&\x01`, `"><img src=x onerror=alert(1)>#&\x02`];
  const [base, change] = ["base", "change"].map((side, grown) => {
    const files = names.map((name, i) =>
      save(`events: Ir\nfn=f${i}\n1 ${1 + grown}\n`, `${side}/${name}`),
    );
    return path.dirname(files[0]);
  });
  const tab = await open(t, ["--diff", base, change]);
  await tab.page.getByRole("link").nth(1).click();
  assert.equal(await tab.text("h1"), `"><img src=x onerror=alert(1)>#&?`);
  assert.deepEqual(await tab.names(), ["f1"]);
});

test(
  "the policy lets nothing be fetched, and no later script run",
  { timeout: 30000 },
  async (t) => {
    const tab = await open(t, ["testdata/shop.out"]);
    const outcome = await tab.page.evaluate(() => {
      document.body.append(Object.assign(document.createElement("script"), { text: "ran = true" }));
      return fetch("data:,").then(
        () => "fetched",
        () => ("ran" in window ? "ran" : "refused"),
      );
    });
    assert.equal(outcome, "refused");
    while (tab.troubles.length < 2) await tab.page.waitForTimeout(20); // Firefox reports them late.
    assert.match(tab.troubles.splice(0).join(), /script-src 'none'.*default-src 'none'/s);
  },
);
