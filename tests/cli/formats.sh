# shellcheck shell=bash
# The formats, each through a real reader.

awkward_names() {
    printf 'cmd: \033[2J"\nevents: A\nfl=a,b\n' >awkward
    printf 'fn=%b\n1 %d\n' '=1+1' 6 'say "hi"\0134' 5 'tab\there\033[0m' 4 '\377\303' 3 'a;b &lt; {x}' 2 '@gr\303\266' 1 >>awkward
}

test_no_output_has_a_control_character() {
    awkward_names
    for view in -c -g -t --callers $'--skip=\033|^=' -a --group-by=line --info -fdot -fjson -ffolded "-d$ROOT/testdata/made/gst-profile.out"; do
        sed 's/^events: A/events: Ir/' awkward | cgreport "$view" - >report
        same "$(tr -d '\n\040-\176\200-\377' <report)" ''
    done
    same "$(column function -m ^tab awkward)" 'tab?here?[0m'
    printf 'events: A\n\033[2J\n' >bad
    exits 0 "'?[2J'" cgreport bad
}

test_csv_is_the_tsv_and_holds_no_formula() {
    needs python3
    awkward_names
    for profile in awkward "$MADE/valgrind-cxx.out" "$MADE/cachegrind-diff.out"; do
        cgreport -f csv "$profile" >table.csv
        cgreport -f tsv "$profile" >table.tsv
        python3 -I - <<'END'
import csv
rows = list(csv.reader(open("table.csv", encoding="latin-1", newline=""), strict=True))
table = [line.rstrip("\n").split("\t") for line in open("table.tsv", encoding="latin-1")]
safe = [["'" + cell if i < 4 and cell[:1] in "=+-@" else cell for i, cell in enumerate(row)] for row in table]
assert rows == safe, (rows[:9], safe[:9])
assert open("table.csv", "rb").read().count(b"\r\n") == len(rows)
END
    done
}

test_json() {
    needs python3
    awkward_names
    two_runs
    cgreport -f json awkward >names
    cgreport -f json -e all "$SHOP" >shop
    cgreport -f json -d old new >changes
    python3 -I - <<'END'
import json
names, shop, changes = (json.load(open(name, encoding="utf-8")) for name in ("names", "shop", "changes"))
assert [f["name"] for f in names["functions"]] == [
    "=1+1", 'say "hi"\\', "tab\there\033[0m", "\ufffd\ufffd", "a;b &lt; {x}", "@gr\xf6"]
assert (shop["format"], shop["version"], shop["commands"]) == ("cgreport", 1, ["./shop"])
assert [(e["name"], e["total"]) for e in shop["events"]] == [("Ir", 1000), ("Dr", 100)]
name = {f["id"]: f["name"] for f in shop["functions"]}
term = shop["functions"][1]
assert (term["name"], term["calls"], term["cycle"]) == ("term", 3, 1)
assert term["costs"]["Dr"] == {"self": 32, "cumulative": 40, "upper_bound": False, "estimate": False}
assert {(name[c["caller"]], name[c["callee"]]): (c["count"], c["costs"]["Ir"], c["recursive"])
        for c in shop["calls"]} == {
    ("main", "parse"): (1, 850, False), ("main", "log"): (1, 100, False),
    ("parse", "term"): (1, 400, True), ("parse", "log"): (3, 300, False),
    ("term", "term"): (2, 200, True), ("term", "parse"): (1, 80, True), ("log", "write"): (4, 360, False)}
assert {(name[c["caller"]], name[c["callee"]]): c["outermost"] for c in shop["calls"] if c["recursive"]} == {
    ("parse", "term"): {"Ir": 400, "Dr": 40}, ("term", "term"): {"Ir": 0, "Dr": 0}, ("term", "parse"): {"Ir": 0, "Dr": 0}}
assert all(c["outermost"] == c["costs"] for c in shop["calls"] if not c["recursive"])
assert [name[m] for m in shop["cycles"][0]["members"]] == ["parse", "term"]
assert changes["events"][0]["total"] == {"old": 100, "new": 110}
assert [f["status"] for f in changes["functions"]] == ["changed", "gone", "new", "changed"]
assert changes["functions"][0]["costs"]["A"]["self"] == {"old": 60, "new": 72}
END
}

# The files in testdata/formats are as a release wrote them. They are never written again.
test_files_of_each_format_version_still_hold() {
    for version in 1 1.1 1.2 1.3 1.4 1.5; do
        cmp <(cgreport --strict -f tsv -e all "$ROOT/testdata/formats/merged-$version.out") <(cgreport -f tsv -e all "$SHOP")
    done
    same "$(column line --group-by=line "$ROOT/testdata/formats/merged-1.out")" '0 0 0 0 0'
    cmp <(cgreport -f tsv --group-by=line "$ROOT/testdata/formats/merged-1.2.out") <(cgreport -f tsv --group-by=line "$SHOP")
    needs python3
    cgreport -f json -e all "$SHOP" >today
    python3 -I - "$ROOT/testdata/formats/report-1.json" <<'END'
import json, sys
def within(old, new):
    if isinstance(old, dict):
        return all(within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new
assert within(json.load(open(sys.argv[1])), json.load(open("today")))
END
}

test_dot() {
    needs dot
    awkward_names
    cgreport -f dot awkward | dot -Tsvg >picture 2>errors
    has picture 'say &quot;hi&quot;\</text>'
    has picture 'a;b &amp;lt; {x}</text>'
    cgreport -f dot "$SHOP" | dot -Tsvg >picture 2>>errors
    has picture '>cycle 1: 85.00%'
    same "$(grep -c 'class="node"' picture) $(grep -c 'class="edge"' picture)" '5 7'
    cgreport -f dot "$MADE/xdebug-twig.out.gz" | dot -Tsvg >picture 2>>errors
    same "$(grep -c 'class="node"' picture)" 40
    diff /dev/null errors
}

test_the_picture_takes_counts() {
    cgreport -f dot --counts "$SHOP" >picture
    has picture '\n1,000 (self 50)"'
    has picture 'cycle 1: 850,'
    has picture '" 360\n 4x"'
    lacks picture %
}

test_folded() {
    prints cgreport -f folded --min-percent=9.5 "$SHOP" <<'END'
main 50
main;parse 150
main;parse;term 400
main;parse;log 30
main;parse;log;write 270
main;log 100
END
    for profile in "$MADE"/{valgrind-{rust,combined-threads},gst-profile,remake,yappi,pprofile}.out "$MADE"/*.gz; do
        for cut in 0 0.01 20; do
            same "$(cgreport -f folded --min-percent=$cut "$profile" 2>/dev/null | awk '{ sum += $NF } END { print sum }')" "$(total "$profile")"
        done
    done
    awkward_names
    cgreport -f folded awkward >stacks
    has stacks 'a:b &lt: {x} 2'
    printf 'events: A\nfl=a.c\nfn=f\n1 3\nfl=b.c\nfn=f\n1 2\nfn=g\n1 1\n' >namesakes
    same "$(cgreport -f folded namesakes | xargs)" 'a.c:f 3 b.c:f 2 g 1'
    refuses 2 'negative costs' -f folded "$MADE/cachegrind-diff.out"
    printf '%s\n' 'creator: callgrind' 'events: A' fn=f '1 5' cfn=g calls=1 '1 9' "fn=f'2" cfn=g calls=1 '1 -1' 'totals: 5' >hidden
    refuses 2 'negative costs' -f folded hidden
}

test_a_merged_profile_reads_back_the_same() {
    awkward_names
    printf 'event: S = A + 2 * B : sum\nevents: A B\nfn=(1) (8)\n1 1 2\n' >derived
    for profile in "$MADE"/* awkward derived; do
        cgreport -f callgrind "$profile" >merged 2>/dev/null
        cmp <(cgreport -c -e all --counts "$profile" 2>/dev/null) <(cgreport --strict -c -e all --counts merged)
        cmp <(cgreport -f tsv --group-by=line -e all "$profile" 2>/dev/null | awk -F '\t' '$5 != 0' | cut -f 1-8,11) \
            <(cgreport -f tsv --group-by=line -e all merged | awk -F '\t' '$5 != 0' | cut -f 1-8,11)
    done
}

test_renaming_warns_of_cost_that_a_merged_profile_cannot_hold() {
    printf 'events: A\nfn=f\n1 10\ncfn=g\ncalls=1\n1 990\n' >profile
    exits 0 'some of A is recorded only by calls' cgreport -f callgrind --rename=s/g/f/ profile
    cgreport --strict -f callgrind --rename=s/log/write/ "$SHOP" >merged
}

test_merging_merged_files_is_merging_the_originals() {
    for set in "$(echo "$MADE"/valgrind-{before,after,parts,cxx,no-depth}.out)" "$(echo "$MADE"/xdebug*)"; do
        read -ra files <<<"$set"
        cgreport -f callgrind "${files[@]:0:2}" >left
        cgreport -f callgrind "${files[@]:2}" >right
        cgreport -f callgrind right left | cmp - <(cgreport -f callgrind "${files[@]}")
        cmp <(cgreport -f tsv -e all left right) <(cgreport -f tsv -e all "${files[@]}")
    done
}

# Without --auto=no it would list whichever of the sources this machine has.
test_callgrind_annotate_reads_a_merged_profile() {
    needs callgrind_annotate
    cgreport -f callgrind "$EVALUATOR" "$EVALUATOR" >merged
    callgrind_annotate --auto=no merged >report 2>errors
    has report '17,802,732 (100.0%)  PROGRAM TOTALS'
    has report '4,054,950 (22.78%)  /demo/evaluator.c:eval '
    cgreport -f callgrind "$MADE/xdebug-twig.out.gz" >merged
    callgrind_annotate --auto=no merged >report 2>>errors
    diff /dev/null errors
}

test_namesakes_have_their_own_ids_in_a_merged_profile() {
    printf 'events: A\nfl=a.c\nfn=init\n1 10\ncfi=b.c\ncfn=init\ncalls=1\n1 90\nfl=b.c\nfn=init\n1 90\n' >profile
    same "$(cgreport -f callgrind profile | grep fn= | xargs)" 'fn=(1) init cfn=(2) init fn=(2)'
}

test_a_frame_never_ends_in_a_number_of_its_own() {
    { echo 'events: A' && printf 'fn=%s\n1 %d\n' 'at line 4' 5 'v 1.5' 4 'x 4th' 3 'x4' 2 'a ...' 1; } >profile
    prints cgreport -f folded profile <<'END'
at line_4 5
v_1.5 4
x 4th 3
x4 2
a ... 1
END
}

test_graphviz_shows_backslashes_and_takes_long_paths() {
    needs dot
    printf 'events: A\nfl=a.php\nfn=%s\n1 5\n' 'App\Node\Lexer->run' | cgreport -f dot | dot -Tsvg >picture
    has picture 'title="a.php:App\Node\Lexer&#45;&gt;run"'
    has picture '>App\Node\Lexer&#45;&gt;run</text>'
    long=$(printf '&\\%.0s' $(seq 9000))
    printf 'events: A\nob=%s\nfl=%s\nfn=%s\n1 5\n' "$long" "$long" "$long" | cgreport -f dot --full-paths >picture.dot
    same "$(tr '"' '\n' <picture.dot | awk 'length > 16384' | wc -l)" 0
    dot -Tsvg picture.dot >picture
}

test_what_a_terminal_would_obey_is_a_question_mark() {
    printf 'events: A\nfn=a\233[31m\n1 5\nfn=b\342\200\256cba\n1 4\nfn=\303\233\351\n1 3\n' >profile
    same "$(cgreport profile | tail -n 3 | sed 's/.*://' | tr '\n' ' ')" $'a?[31m b?cba \303\233\351 '
    cgreport -f json profile >report
    has report '"a\ufffd[31m"'
    has report '"b\u202ecba"'
}
