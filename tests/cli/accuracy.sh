# shellcheck shell=bash
# Figures that are not what they seem say so.
GST=$MADE/gst-profile.out
FAULTS=$ROOT/testdata/faults

test_guesses_are_marked_in_every_view_with_one_footnote() {
    printf 'creator: gst-profile\nevents: Ir\nfn=f\n1 1\n' >other
    while IFS='|' read -r view line; do
        # shellcheck disable=SC2086
        cgreport $view "$GST" >report
        has report "$line"
        same "$(grep -c '^~ An estimate' report)" 1
        lacks report '*'
    done <<END
-c|   19.03~    10.93          3   ledger.st:Ledger>>isEven: <cycle 1>
-c|19.03%~ of Ir
--per-call|12.20~   10.00
-g|6.48~         16~         1/3
-t|  ~46.6% {115}
-t -m isEven|~19.0% {47}
-a|cumulative 61~
-a| 11~    4.45~
-d other|+61~
END
    cgreport -f dot "$GST" >picture
    has picture '24.70%~ (self 20.24%)'
    has picture 'label=" 5.26%~'
    has picture '~ marks an estimate'
}

test_guesses_are_marked_in_data_and_through_a_merge() {
    cgreport -f callgrind "$GST" >merged
    for profile in "$GST" merged "$ROOT/testdata/formats/merged-1-gst.out"; do
        same "$(column estimate -m Even "$profile") $(column upper_bound -m Even "$profile")" '1 0'
    done
    same "$(column estimate --group-by=file "$GST")" '1 1'
    same "$(column estimate -m '^main$' "$SHOP")" 0
    same "$(column estimate -m '^main$' -d "$GST" "$SHOP" 2>/dev/null)" 0
    same "$(column estimate -m Even -d "$GST" "$SHOP" 2>/dev/null)" 1
    same "$(cgreport -f csv "$GST" | head -n 2 | cut -d , -f 10 | xargs)" 'estimate 1'
    cgreport -f json "$GST" >report
    has report '"cumulative": 47, "upper_bound": false, "estimate": true'
    lacks report '"estimate": false'
    cgreport -f json "$SHOP" >report
    lacks report '"estimate": true'
}

test_false_depths_stay_bounds_through_a_merge_and_a_renaming() {
    cgreport -f callgrind "$MADE/valgrind-signal-in-cycle.out" >merged
    same "$(column upper_bound -m '^[fg]$' merged)" '1 1'
    same "$(column upper_bound -m '^[fg]$' --rename='s/^main$/f/' merged)" '1 1'
}

test_an_event_that_calls_do_not_carry_is_a_warning_where_it_is_shown() {
    printf 'event: S = A + B\nevents: A B C\nfn=main\n1 1 1 1\ncfn=f\ncalls=1\n1 5\nfn=f\n1 5 90\n' >profile
    printf 'events: A B\nfn=main\n1 1 1\ncfn=f\ncalls=1\n1 5 90\nfn=f\n1 5 90\n' >sound
    exits 0 'calls carry none of event B, so cumulative B leaves out callees; read self' cgreport -e B profile
    exits 0 'calls carry none of event B, so cumulative S' cgreport -e S profile
    exits 0 'calls carry none' cgreport -e B -d profile sound
    refuses 1 'calls carry none' --strict -e B profile
    for options in '-e A,C' --info -fcallgrind; do
        # shellcheck disable=SC2086
        cgreport --strict $options profile >report
    done
    exits 0 'calls carry none' cgreport -e B -d profile profile --fail-above=0 # the total is right
}

test_files_that_lost_a_piece_are_warned_of() {
    exits 0 "cut short: no 'totals:' line" cgreport "$FAULTS/xtree-cut.out"
    exits 0 "'summary:' gives 238594 Ir, but the cost lines add up to 3075" cgreport "$FAULTS/cachegrind-hole.out"
    exits 0 'cut short: the last line is unfinished' cgreport "$FAULTS/pyprof2calltree-cut.out"
    has .out 'incomplete: 1 of 1 part cut short'
}

test_xdebug_2_is_known_with_or_without_a_creator() {
    cgreport --strict "$FAULTS/xdebug-2.0.out" >report
    has report '1,500 Time (microseconds, 0.00150 s)'
    same "$(total --strict "$FAULTS/xdebug-2.5-append.out")" 20
}
