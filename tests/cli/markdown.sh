# shellcheck shell=bash disable=SC2016
# --format=markdown

as_html() {
    cmark-gfm --unsafe -e table -e strikethrough -e autolink -e tasklist
}

test_markdown_of_one_profile() {
    two_runs
    prints cgreport -f markdown -n 2 old <<'END'
### Total: 100 `A`

- Command: `v1`

| function | cumulative `A` | self `A` | calls |
|:--|--:|--:|--:|
| `a.c:f` | 60.00% | 60.00% | 1 |
| `a.c:same` | 25.00% | 25.00% | 0 |

Not shown: 2 more functions, 15.00% of self cost; past the limit (see -n).

END
    cgreport -f markdown --counts "$MADE/valgrind-no-depth.out" >report
    has report '\* | '
    has report '\* An upper bound'
    cgreport -f markdown "$FAULTS/last-dump.out" >report
    has report 'is only part 6 of a run'
}

test_markdown_of_a_comparison() {
    two_runs
    exits 3 grew cgreport -f markdown -d old new --fail-above=2 --fail-below=50 -n 2
    diff -u - .out <<'END'
### ❌ FAIL: `A` grew by 10 (10.00%), over the limit of 2%

| event | old | new | change | percent | limit | verdict |
|:--|--:|--:|--:|--:|--:|:--|
| `A` | 100 | 110 | +10 | +10.00% | +2%, -50% | **FAIL** |

- Old command: `v1`
- New command: `v2`

<details>
<summary>What changed in <code>A</code> +10.00%</summary>

| function | old self | new self | change | percent | cumulative change | calls change |
|:--|--:|--:|--:|--:|--:|--:|
| `a.c:f.isra.0` | 60 | 72 | +12 | +20.00% | +12 | +2 |
| `a.c:old` | 5 | 0 | -5 | gone | -5 | 0 |
| `a.c:young` | 0 | 3 | +3 | new | +3 | 0 |

Not shown: 1 more changed function; past the limit (see -n).

</details>

END
}

test_markdown_has_the_caveats_of_the_text() {
    cgreport -f markdown -e mem "$MADE/xdebug-memory.out" >report
    has report "$(cgreport -e mem "$MADE/xdebug-memory.out" | grep -oE 'peak[a-z ]* [0-9,]+')"
    cgreport -f markdown --focus=luaY_parser "$LUA" >report
    has report '17.97%'
}

test_names_stay_text_in_markdown() {
    needs cmark-gfm python3
    printf '%s\n' 'a|b' 'a\|b' 'a\\|b' "end\\" '`a`' 'a``b`' '@someone #1' '<img src=x>' '</details>' \
        '[a](http://example.org)' '**a** _b_ ~~c~~' '&amp;' '<!--' >names
    hostile='@all|<b>`*x*`&'
    mkdir a b
    for cost in 1 2; do
        { echo "cmd: $hostile" && echo "events: $hostile" && sed "s/.*/fn=&\n1 $cost/" names; } >"$cost"
    done
    cp 1 "a/$hostile" && cp 2 "b/$hostile" && cp 1 "a/$hostile 2" && touch "b/$hostile 2"
    cgreport -f markdown 1 | as_html >one.html
    cgreport -f markdown -d 1 2 | as_html >two.html
    cgreport -f markdown -d a b --focus='.|`' 2>/dev/null | as_html >suite.html
    python3 - "$hostile" <<'END'
import html, re, sys
names = ['???:' + line.rstrip('\n') for line in open('names')]
for page in 'one', 'two', 'suite':
    text = open(page + '.html').read()
    codes = [html.unescape(code) for code in re.findall('<code>([^<]*)</code>', text)]
    rest = re.sub('<code>[^<]*</code>', '', text)
    tags = set(re.findall(r'</?([^ >]+)', rest))
    assert tags <= set('h3 p ul li table thead tbody tr th td details summary'.split()), tags
    assert not re.search('[@`*&]', rest), rest
    assert sys.argv[1] in codes
    assert sum(name in codes for name in names) == (10 if page == 'suite' else len(names)), codes
END
    printf 'events: A\nfn=a\033\377b\n1 1\n' | cgreport -f markdown >report
    has report '`???:a??b`'
}

fits_a_comment() {
    [ "$(wc -c <"$1")" -lt 65536 ]
    has "$1" 'to keep within the size of a comment'
    same "$(grep -c '^<details>' "$1" || :)" "$(grep -c '^</details>' "$1" || :)"
}

test_markdown_fits_a_comment_and_says_what_it_left_out() {
    "$TOOLS/generate" callgrind 3000 >old
    "$TOOLS/generate" callgrind 3000 2 >new
    cgreport -f markdown old >report
    fits_a_comment report
    same $(($(grep -c '^| `' report) + $(sed -n 's/^Not shown: \([0-9,]*\) more.*/\1/p' report | tr -d ,))) 3000
    cgreport -f markdown -d old new >report
    fits_a_comment report

    long=$(printf '%0200d' 0)
    for cost in 1 2; do
        printf 'events:%s\nfn=%s\n1%s\n' "$(seq -f " $long$long%g" 256 | tr -d '\n')" "$(printf '|%.0s' {1..5000})" \
            "$(printf " $cost%.0s" {1..256})" >"$cost"
    done
    cgreport -f markdown -e all 1 >report
    fits_a_comment report
    cgreport -f markdown -e all -d 1 2 >report
    fits_a_comment report

    mkdir a b
    for i in {1..250}; do
        costing 1000 >"a/$long$i" && costing $((1000 + i)) >"b/$long$i"
    done
    exits 3 '230 of 250' cgreport -f markdown -d a b --fail-above=2
    fits_a_comment .out
    has .out '| +25.00% |'
    has .out '<summary>'
}

test_markdown_keeps_the_events_of_a_benchmark_that_fit() {
    mkdir old new
    for side in old:100 new:120; do
        awk -v cost="${side#*:}" 'BEGIN {
            for (e = 1; e <= 40; e++) { events = events " E" e; costs = costs " " cost }
            print "events:" events
            for (f = 1; f <= 10; f++) printf "fn=%0200d\n1%s\n", f, costs
        }' >"${side%:*}/x.out"
    done
    exits 3 '1 of 1' cgreport -f markdown -e all --fail-above=1 -d old new
    [ "$(wc -c <.out)" -le 65536 ]
    [ "$(grep -c '^<details>' .out)" -ge 15 ]
    has .out 'Not shown: the blame for 1 more that changed.'
}
