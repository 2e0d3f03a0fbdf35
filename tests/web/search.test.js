/* What the search box finds. */
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { open, program } = require("./tab");

const EVALUATOR = "testdata/made/valgrind-evaluator.out";

for (const file of ["valgrind-cxx.out", "valgrind-rust.out", "xdebug-twig.out.gz"])
  test(`each row is found by the name that it shows: ${file}`, async (t) => {
    const tab = await open(t, [`testdata/made/${file}`]);
    const names = await tab.names();
    const missed = await tab.sheet.getByRole("searchbox").evaluate(
      (input, names) =>
        names.filter((name) => {
          input.value = name;
          input.dispatchEvent(new Event("input"));
          return ![...document.querySelectorAll(".rows bdi")].some(
            (row) => row.textContent === name,
          );
        }),
      names.filter((name) => /\W/.test(name)).slice(0, 60),
    );
    assert.ok(names.length > 60);
    assert.deepEqual(missed, []);
  });

test("names come before files, and Enter opens the exact one", async (t) => {
  const tab = await open(t, [EVALUATOR]);
  assert.match(await tab.search("eval"), /^2 matches: /);
  assert.deepEqual(await tab.names(), ["eval", "eval_args"]);
  await tab.press("Enter");
  assert.equal(await tab.text("h2"), "eval");
  assert.match(await tab.search("evaluator.c"), /^\d+ matches by file or object: /);
  assert.equal((await tab.names())[0], "spin");

  const other = await open(t, [program({ scan_all: 9, scan: 1 })]);
  await other.search("scan");
  await other.press("Enter");
  assert.equal(await other.text("h2"), "scan");
});

test("a name is taken as people paste it", async (t) => {
  const [php, cxx] = ["Twig\\Node->compile", "lexer<int>::scan(int)"];
  const tab = await open(t, [program({ [php]: 3, [cxx]: 2, "Twig\\Loader": 1 })]);
  for (const [text, name] of [
    ["\\Twig\\Node", php],
    ["Twig\\Node->compile ", php],
    ["\\Twig\\Node::compile()", php],
    ['"Twig\\\\Node"', php],
    ["lexer::scan", cxx],
    [" `lexer<int>::scan( int )`", cxx],
  ]) {
    assert.match(await tab.search(text), /^1 match: /, text);
    assert.deepEqual(await tab.names(), [name]);
  }
  assert.equal(await tab.search("Twig\\W"), "No match");
  assert.match(await tab.search("^Twig\\W"), /^2 matches as a pattern: /);
  assert.match(await tab.search("^Twig\\Node.*pile"), /^1 match as a pattern: /);
  assert.equal(await tab.search("^x"), "No match as a pattern");
});

test("the graph says when matches lie outside the zoom", async (t) => {
  const tab = await open(t, ["testdata/shop.out"]);
  await tab.search("log");
  assert.equal(await tab.text(".hint"), "");
  await tab.clickFrame(0.5, 2);
  assert.equal(
    await tab.text(".hint"),
    "1 of the 2 matching frames lies outside the zoom. Zoom out",
  );
  await tab.clickFrame(0.2, 2);
  assert.equal(await tab.text(".hint"), "What matches lies outside the zoom. Zoom out");
  await tab.click("Zoom out");
  assert.deepEqual([await tab.trail(), await tab.text(".hint")], [["All"], ""]);
});

test("each search is one step for Back, however the one before it ended", async (t) => {
  const tab = await open(t, ["testdata/shop.out"]);
  const box = tab.sheet.getByRole("searchbox");
  await tab.press("/", ..."terx", "Backspace", "m");
  await tab.press("ControlOrMeta+A", ..."log");
  await tab.press(...Array(3).fill("Backspace"), ..."write");
  await tab.press("Escape", ..."main");
  for (const text of ["write", "log", "term", ""]) {
    await tab.back();
    assert.equal(await box.inputValue(), text);
  }
});
