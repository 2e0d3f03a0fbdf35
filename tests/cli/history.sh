# shellcheck shell=bash
# --history: a row for each run, and a gate against creep.

# costs FILE NAME=COST...: a profile in which main calls each function once.
costs() {
    local item sum=0
    mkdir -p "$(dirname "$1")"
    {
        printf 'creator: callgrind-3.19.0\ncmd: ./bench\nevents: %s\nfl=a.c\nfn=main\n' "${EVENTS:-Ir}"
        for item in "${@:2}"; do printf 'cfn=%s\ncalls=1 1\n1 %s\n' "${item%=*}" "${item##*=}"; done
        for item in "${@:2}"; do
            printf 'fn=%s\n1 %s\n' "${item%=*}" "${item##*=}"
            item=${item##*=}
            sum=$((sum + ${item%% *}))
        done
        [ -n "${EVENTS:-}" ] || echo "totals: $sum"
    } | if [ -n "${EVENTS:-}" ]; then tail -n +2; else cat; fi >"$1"
}

# The first seven columns of the TSV, with a bar between fields and a blank between rows.
history_rows() {
    cgreport --history -f tsv "$@" | tail -n +2 | cut -f 1-7 | tr '\t' '|' | paste -s -d ' '
}

four_runs() {
    costs r1 parse=1000 emit=1000
    costs r2 parse=1030 emit=990
    costs r3 parse=1030 emit=990
    costs r4 parse=1500 emit=300 lex=100
}

test_a_history_gives_each_run_its_change_and_its_blame() {
    four_runs
    same "$(cgreport --history -f tsv r? | head -n 1 | cut -f 1-7 | xargs)" \
        'run benchmark event total change blame estimate'
    # In the last step, parse grew most, but the total fell.
    same "$(history_rows r1 ./r2 r3 r4)" \
        'r1||Ir|2000|||0 ./r2||Ir|2020|20|parse|0 r3||Ir|2020|0||0 r4||Ir|1900|-120|emit|0'
    prints cgreport --history r? <<'END'
History: 4 runs
Command: ./bench
Total:   2,000 -> 1,900 Ir (instructions executed), -5.00%

 total  change  percent               run  most to blame
 2,000                    #########   r1
 2,020     +20   +1.00%   ##########  r2   a.c:parse +30
 2,020       0    0.00%   ##########  r3
 1,900    -120   -5.94%   #           r4   a.c:emit -690
END
    same "$(column run --history r? -n 2) $(column run --history r? -n 3 -r)" 'r3 r4 r4 r3 r2'
    same "$(history_rows --noise=20 r1 r2)" 'r1||Ir|2000|||0 r2||Ir|2020|20||0'
    same "$(history_rows r1)" 'r1||Ir|2000|||0'
    same "$(column total --history --fail-above=5 <(cat r1) <(cat r2))" '2000 2020'
}

test_a_history_in_each_format() {
    needs python3
    costs r1 '=a|<b>=10'
    costs '@r,2' $'=a|<b>=30' $'\e[31m=1'
    cgreport --history -f csv r1 @r,2 >sheet
    has sheet "\"'@r,2\",,Ir,31,21,\"'=a|<b>\",0,ok"
    cgreport --history -f markdown r1 @r,2 >comment
    # shellcheck disable=SC2016
    has comment '| 31 | +21 | +210.00% | ########## | `@r,2` | `a.c:=a\|<b>` | +20 |'
    cgreport --history -m . r1 @r,2 >report
    lacks report $'\e'
    cgreport --history -f json --fail-above=300 r1 @r,2 | python3 -c '
import json, sys
history = json.load(sys.stdin)
assert (history["format"], history["verdict"]) == ("cgreport-history", "pass")
assert [(run["total"], run["change"], run["blame"]) for run in history["runs"]] == [(10, None, None), (31, 21, "=a|<b>")]
series, = history["series"]
assert (series["first"], series["last"], series["step_run"], series["baseline"]) == (10, 31, "@r,2", "r1")'
    # shellcheck disable=SC2046
    cgreport --history -f markdown $(printf 'r1 %.0s' $(seq 3000)) @r,2 >comment
    [ "$(wc -c <comment)" -lt 65536 ]
    has comment '+210.00%'
    has comment 'Not shown: some rows'
}

test_a_history_follows_functions_as_a_comparison_does() {
    costs r1 '{closure:/old/a.php:2-4}=100' f.part.1=50 away=7
    costs r2 '{closure:/old/a.php:12-14}=100' f.part.2=60
    costs r3 '{closure:/new/a.php:13-15}=120' f.part.3=60 away=9
    same "$(column blame --history r?)" ' f.part.2 {closure:/new/a.php:13-15}'
    same "$(column total --history -m closure r?)" '100 100 120'
    same "$(column change --history -m '^f.part.3$' r?)" ' 10 0'
    same "$(column total --history -m away r?)" '7 0 9'
    same "$(column total --history -m '^main$' r?), $(column total --history -m '^main$' -s cum r?)" \
        '0 0 0, 157 160 189'
    cgreport --history -m 'away|part' r? >report
    same "$(grep -o '^a.c:[^:]*' report | xargs)" 'a.c:f.part.3 a.c:away'
    same "$(grep -Eo 'gone|new' report | xargs)" 'gone new'
    cgreport --history -m nothing r? >report
    has report 'Nothing matches'
}

test_a_history_of_real_profiles_agrees_with_their_comparisons() {
    local runs=("$MADE"/valgrind-{before,after,before}.out) options
    for options in --sort=self --focus=leaf --skip=leaf --group-by=object --group-by=line \
        --group-by=process '--event=Two=2*Ir' --rename=s/leaf/frond/; do
        cgreport "$options" -d "${runs[0]}" "${runs[1]}" -f tsv | awk -F '\t' '
            NR > 1 { step = $6 - $5; sum += step; if (step < least) { least = step; name = $2 ? $2 : $4 } }
            END { print sum, name }' >expected
        cgreport "$options" --history "${runs[@]}" -f tsv >sheet
        same "$(awk -F '\t' 'NR == 3 { print $5, $6 }' sheet)" "$(cat expected)"
        same "$(awk -F '\t' 'NR == 4 { print -$5, $6 }' sheet)" "$(cat expected)"
    done
    refuses 2 "matches no function's name in any run" --history --focus=nothing "${runs[@]}"
    refuses 2 "no event 'Dr'" --history -e Dr "${runs[@]}"
}

test_the_gate_on_a_history_catches_creep() {
    local i
    for i in 1 2 3 4 5; do costs r$i parse=$((990 + 10 * i)); done
    costs r0 parse=5000
    cgreport -d r4 r5 --fail-above=2 >report
    exits 3 'against r1, Ir grew by 40 (4.00%), over the limit of 2%; most to blame: a.c:parse +40' \
        cgreport --history r? --fail-above=2
    has .out 'Verdict: FAIL against r1'
    cgreport --history r? --fail-above=4 >report
    has report 'Verdict: PASS against r1'
    cgreport --history r? r1 --fail-above=0 >report
    cgreport --history r? --fail-above=2 --noise=40 >report
    exits 3 'fell by' cgreport --history r0 r1 --fail-below=50
    refuses 1 'nothing to judge' --history r1 --fail-above=2

    # Each event has its own cheapest run, and a run that lacks the focus is none.
    EVENTS='Ir Dr' costs e1 'f=100 50'
    EVENTS='Ir Dr' costs e2 'f=200 10'
    EVENTS='Ir Dr' costs e3 'f=101 20'
    exits 3 'against e2, Dr grew by 10' cgreport --history e? -e Ir,Dr --fail-above=2
    lacks .err 'Ir grew'
    costs early emit=5
    cgreport --history early r4 r5 --focus=parse --fail-above=2 >report
    has report 'PASS against r4'
    exits 3 'is zero' cgreport --history r4 early --focus=parse --fail-above=2
}

test_a_run_that_is_not_sound_is_shown_and_is_no_baseline() {
    costs r1 parse=1000
    costs r2 parse=1010
    costs whole parse=10
    head -n -1 whole >short
    : >empty
    echo 'no profile' >text
    costs zero parse=0
    EVENTS=Time costs timed parse=1
    dump 1 5 0-1 >part
    mkdir unfinished
    local bad=(short empty text missing zero timed part unfinished) run
    exits 1 'short:' cgreport --history -f tsv r1 "${bad[@]}" r2
    same "$(cut -f 8 .out | paste -s -d ,)" \
        'status,ok,cut short,empty,error,error,empty,error,cut short,error,ok'
    same "$(cut -f 4,5 .out | xargs)" 'total change 1000 1010 10'
    exits 0 'missing: No such file' cgreport --history --fail-above=2 r1 "${bad[@]}" r2
    has .out 'PASS against r1'
    has .out 'History: 10 runs: 2 empty, 2 cut short, 4 errors'
    exits 1 'short:' cgreport --history --fail-above=2 --strict r1 short r2
    exits 0 'short:' cgreport --history r1 short r2
    for run in short empty text missing zero part unfinished; do
        exits 3 'the last run is not sound' cgreport --history --fail-above=2 r1 r2 "$run"
    done
    refuses 1 'nothing to judge' --history --fail-above=2 r1 r2 timed
    refuses 1 'nothing to judge' --history --fail-above=2 short r1
}

test_a_history_of_folders_has_a_row_for_each_benchmark() {
    local i
    for i in 1 2 3 4; do
        costs c$i/sort.out merge=$((i < 3 ? 700 : 1400)) swap=$((100 * i))
        costs c$i/sub/hash.out mix=500
    done
    costs c1/old.out f=5
    costs c4/young.out f=9
    rm c2/sub/hash.out
    echo log >c1/log.txt
    prints cgreport --history c? <<'END'
History: 4 runs of 4 benchmarks
Event:   Ir (instructions executed)

           since  largest
  last     first     step   trend  benchmark     step in  most to blame
 1,800  +125.00%  +88.89%   ▁▂▇█   sort.out      c3       a.c:merge
     5    absent            ▁...   old.out
   500     0.00%            ▁.▁▁   sub/hash.out
     9       new            ...▁   young.out
END
    same "$(history_rows c? -s name | tr ' ' '\n' | grep hash | xargs)" \
        'c1|sub/hash.out|Ir|500|||0 c2|sub/hash.out|Ir||||0 c3|sub/hash.out|Ir|500|0||0 c4|sub/hash.out|Ir|500|0||0'
    same "$(column total --history c? -m swap)" '100 200 300 400'
    exits 3 'sort.out: against c1, Ir grew by 1,000' cgreport --history c? --fail-above=2
    has .out 'FAIL 1 of 4 benchmarks failed'
    cgreport --history c? --fail-above=200 >report
    exits 3 'old.out: gone' cgreport --history c1 c2 --fail-above=200
    exits 3 'c5: No such file' cgreport --history c3 c4 c5 --fail-above=200
    same "$(grep -c '^cgreport: c5: No such' .err)" 1

    # A folder that a failed job left empty hides no loss, and a benchmark needs a baseline.
    mkdir failed
    exits 3 'old.out: gone' cgreport --history c1 failed c3 --fail-above=200
    : >c3/sort.out
    exits 3 'sort.out: no earlier run is sound' cgreport --history c3 c4 --fail-above=200
}

test_a_history_refuses_what_it_cannot_show() {
    four_runs
    refuses 2 'different views' --history --tree r1 r2
    refuses 2 'different views' --history -d r1 r2
    refuses 2 'whose formats are: text, tsv, csv, json, markdown, html' --history -f dot r1 r2
    refuses 2 'only with --match' --history -s cum r1 r2
    refuses 2 'does not apply' --history --min-percent=1 r1 r2
    refuses 2 'does not apply' --history --cycles r1 r2
    refuses 2 'cannot go with --fail-above' --history -m parse --fail-above=1 r1 r2
    refuses 2 'not standard input' --history r1 -
    refuses 1 'no recording here' --history
}

test_a_history_takes_the_recordings_of_the_newest_command() {
    needs valgrind
    # shellcheck disable=SC2016
    echo 'exit "$(cat status)"' >script
    local status
    for status in 0 1 0; do
        echo $status >status
        store_run --run sh script
        store_run --run true
    done
    same "$(column run --history)" '@2 @4 @6'
    exits 0 'recorded @7' cgreport --history -f tsv --run sh script
    same "$(cut -f 1,8 .out | xargs)" 'run status @1 ok @3 ended badly @5 ok @7 ok'
    same "$(column total --history @1 @5)" "$(total @1) $(total @5)"
    exits 3 'the program exited with status 1' cgreport --history @1 @3 --fail-above=50

    # If no run exits with 0, another status is the program's way, as it is in a comparison.
    exits 0 'exited with status 1' cgreport --history @3 @3 --fail-above=1
    has .out PASS
    same "$(column status --history @3 missing @3 2>/dev/null || :)" 'ok error ok'
    exits 3 'not sound' cgreport --history @3 @3 @1 @3 --fail-above=50
    sed -i '$d' .cgreport/5/cgreport-recording.txt
    exits 1 '.cgreport/5' cgreport --history -f tsv
    same "$(cut -f 1,8 .out | xargs)" 'run status @1 ok @3 ended badly @5 error @7 ok'
}

test_the_browser_opens_a_step_of_a_history_as_a_comparison() {
    four_runs
    : >r2e
    browse 100x24 --history r1 r2 r2e r3 r4 --fail-above=0
    has screen 'Verdict: PASS against r1'
    same "$(cursor_name)" r4
    press Enter
    has screen 'r3 -> r4'
    has screen 'Total:   2,020 -> 1,900'
    lacks screen Verdict
    ask_command
    has asked '--diff=r3 r4'
    press BSpace Up Enter
    has screen 'r2 -> r3'
    says 'r2e: empty' BSpace Up Enter
    press g Enter
    has screen 'Total:   2,000 Ir'
    press BSpace
    ask_command
    same "$(cat asked)" 'cgreport --history --fail-above=0 r1 r2 r2e r3 r4'
    quits 0

    mkdir c1 c2 && cp r1 c1/a.out && cp r2 c2/a.out
    browse 100x24 --history c1 c2
    has screen 'History of the benchmarks'
    press Enter
    has screen 'a.c:parse +30'
    press Enter
    has screen 'a.out: c1 -> c2'
    has screen 'Total:   2,000 -> 2,020'
    quits 0
}

test_a_sum_says_how_many_runs_it_holds() {
    four_runs
    cgreport r? >report
    has report 'Sum:     4 runs'
    cgreport -f callgrind r? >merged
    cgreport -d merged r1 >report
    has report 'the old profile holds 4 runs'
    cgreport --info r? >report
    same "$(awk '$4 ~ /^r[0-9]$/ { print $3, $4 }' report | xargs)" '2,000 r1 2,020 r2 2,020 r3 1,900 r4'
    cgreport "$MADE/xdebug-append.out" >report
    has report "Sum:     $(grep -c '^cmd:' "$MADE/xdebug-append.out") runs"
    cgreport "$MADE/valgrind-combined-threads.out" >report
    cgreport "$MADE/valgrind-parts.out" >>report
    lacks report Sum:
}
