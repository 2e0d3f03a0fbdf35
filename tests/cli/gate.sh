# shellcheck shell=bash
# Limits by event, noise and falls; and the event that counts calls.

two_events() {
    printf 'events: Ir D1mr\nfn=f\n1 %d %d\n' "$@"
}

test_each_event_has_its_own_limit() {
    two_events 1000 10 >old
    two_events 1020 13 >new
    cgreport -d old new --fail-above=Ir:2,D1mr:30 >report
    has report '10 -> 13 D1mr'
    exits 3 'D1mr grew by 3 (30.00%), over the limit of 20%' cgreport -d old new --fail-above=Ir:2,D1mr:20%
    lacks .err 'Ir grew'
    exits 3 'Ir grew by 20' cgreport -d old new --fail-above=1,d1:30
    lacks .err 'D1mr grew'
    exits 3 'over the limit of 2;' cgreport -d old new --fail-above-count=D1mr:2
    exits 3 'X grew by 50' cgreport -d old new -e X=Ir+10*D1mr --fail-above=X:4
    same "$(column event -d old new --fail-above=D1mr:30)" D1mr
    same "$(column event -d old new --fail-above=Ir:2 -e D1mr)" 'D1mr Ir'
    cgreport -d old new --fail-above=1 --fail-above=2 >report
    cgreport -d old new --fail-above=D1mr:30 --fail-above=2 -t >report
    refuses 2 'the events are Ir D1mr' -d old new --fail-above=Bc:2
    exits 3 grew cgreport -d old new --fail-above=Ir:2,D1mr:20 -f json
    same "$(grep -o '"verdict": "[a-z]*"' .out | cut -d '"' -f 4 | xargs)" 'fail pass fail'
}

test_noise_is_no_change() {
    two_events 100 10 >old
    two_events 150 20 >new
    cgreport -d old new --fail-above=2 --fail-above-count=0 --noise=50 >report
    cgreport -d new old --fail-below=2 --noise=50 >report
    exits 3 'Ir grew by 50' cgreport -d old new --fail-above=2 --noise=49
    exits 3 'D1mr grew by 10' cgreport -d old new --fail-above=2 --noise=Ir:50,D1mr:9
    same "$(column function -d old new --noise=50)/$(column function -d old new --noise=49)" /f
}

test_a_fall_can_fail() {
    cgreport -d <(costing 100) <(costing 50) --fail-below=50 >report
    cgreport -d <(costing 100) <(costing 900) --fail-below=0 >report
    exits 3 'fell by 51 (51.00%), over the limit of 50%' cgreport -d <(costing 100) <(costing 49) --fail-below=50
    exits 3 'most to blame: msort.c:msort_with_tmp.part.0[libc.so.6] -1,228,018' \
        cgreport -d "$SUITE/base/sort.out.gz" "$FAULTS/crash-new.out.gz" --fail-above=2 --fail-below=50
    head -n 500 "$EVALUATOR" >short
    refuses 1 'cut short' -d "$EVALUATOR" short --fail-below=99
}

test_only_the_first_event_has_to_have_a_cost() {
    cgreport -d "$FAULTS/zero-event.out" "$FAULTS/zero-event.out" -e all --fail-above=2 >report
    cgreport -d "$FAULTS/zero-event.out" "$FAULTS/zero-event.out" --fail-above=D1mw:2 >report
    refuses 1 'the total of D1mw is zero' -d "$FAULTS/zero-event.out" "$FAULTS/zero-event.out" -e D1mw --fail-above=2
    two_events 100 0 >old
    two_events 100 1 >new
    two_events 0 0 >idle
    exits 3 'D1mr grew by 1 (from 0)' cgreport -d old new --fail-above=D1mr:1000
    cgreport -d old new --fail-above=D1mr:2 --noise=1 >report
    refuses 1 'idle: the total of Ir is zero' -d old idle --fail-above=D1mr:2
}

test_a_closure_that_moved_is_one_row() {
    same "$(column status -d "$FAULTS/closure-old.out" "$FAULTS/closure-new.out" -m closure)" changed
    same "$(column function -d "$FAULTS/closure-old.out" "$FAULTS/closure-new.out" --fail-above=calls:0)" ''
}

test_calls_as_an_event() {
    # Xdebug writes a record for each invocation.
    same "$(total -e calls "$MADE/xdebug-twig.out.gz")" "$(gzip -dc "$MADE/xdebug-twig.out.gz" | grep -c '^fn=')"
    same "$(total -e calls "$MADE/xdebug-append.out" "$MADE/xdebug.out")" \
        "$(cat "$MADE/xdebug-append.out" "$MADE/xdebug.out" | grep -c '^fn=')"
    same "$(column cumulative -e calls -s cum "$FAULTS/closure-old.out")" '4 3 2 1'
    same "$(total -e calls --ignore=closure "$FAULTS/closure-old.out")" 2
    stacks=$PATHS/stacks-allocator.out.gz
    same "$(column self -e calls -s name --exclude=^0x "$stacks")" "$(column calls -s name --exclude=^0x "$stacks")"
    same "$(total -e calls "$stacks" "$stacks")" $((2 * $(total -e calls "$stacks")))

    refuses 2 'event calls needs exact stacks' -e calls "$EVALUATOR"
    cgreport -f callgrind "$FAULTS/closure-old.out" >merged
    refuses 2 'which the old profile lacks' -d merged "$FAULTS/closure-new.out" -e calls
    refuses 2 'not by line' -e calls -a "$FAULTS/closure-old.out"
    printf 'events: Time calls\nfn=f\n1 5 7\n' >own
    same "$(total -e calls own)" 7
}

test_a_limit_without_an_event_covers_the_first() {
    two_events 1000 10 >old
    two_events 120 10 >new
    exits 3 'Ir fell by 880' cgreport -d old new --fail-above=D1mr:20 --fail-below=50
}

test_a_pass_names_its_limits() {
    two_events 1000 10 >old
    for format in text markdown html; do
        cgreport -d old old --fail-above=Ir:2,D1mr:20 -f $format >report
        grep -qi 'pass.*Ir +2%; D1mr +20%' report
    done
}

test_the_functions_to_blame_are_kept_whatever_the_first_event_says() {
    printf 'events: Ir D1mr\nfn=a\n1 %d 1\nfn=b\n1 %d 1\nfn=missing\n1 5 %d\n' 1000 1000 10 >old
    printf 'events: Ir D1mr\nfn=a\n1 %d 1\nfn=b\n1 %d 1\nfn=missing\n1 5 %d\n' 1009 1008 90 >new
    mkdir a b && cp old a/x && cp new b/x
    for format in text markdown html json; do
        for pair in 'old new' 'a b'; do
            # shellcheck disable=SC2086
            exits 3 'most to blame: ???:missing +80' cgreport -d $pair --fail-above=Ir:2,D1mr:20 -n 1 -f $format
            has .out missing
        done
    done
}

# beside_main COST: main costs 100, and a thread the rest.
beside_main() {
    printf 'events: Ir\nfn=main\n1 100\nfn=start_thread\n1 %d\n' "$1"
}

test_a_filter_that_hides_a_regression_says_so_in_every_format() {
    mkdir a b && beside_main 100 >a/x && beside_main 900 >b/x
    for pair in 'a/x b/x' 'a b'; do
        for format in text markdown html tsv csv json; do
            # shellcheck disable=SC2086
            exits 0 'whole run' cgreport -d $pair --focus='^main$' --fail-above=2 -f $format
            has .err '400.00%'
            case $format in
            text | markdown | html) has .out '10.00%'; has .out 'whole run' ;;
            json) has .out '"unfiltered_verdict": "fail"' ;;
            esac
        done
    done
    same "$(column new_unfiltered -d a b --focus='^main$')" 1000
}

# shared_sort FROM_BENCH FROM_SETUP HASH: both call sort, and some of its cost is hash's.
shared_sort() {
    printf 'events: Ir\nfn=bench\ncfn=sort\ncalls=1\n1 %d\nfn=setup\ncfn=sort\ncalls=1\n1 %d\n' "$1" "$2"
    printf 'fn=sort\n1 %d\ncfn=hash\ncalls=1\n1 %d\nfn=hash\n1 %d\n' $(($1 + $2 - $3)) "$3" "$3"
}

test_a_total_that_is_an_estimate_is_not_judged() {
    shared_sort 100 900 500 >old
    shared_sort 200 9000 8600 >new
    local filters=(--focus='^bench$' --ignore='^hash$')
    refuses 1 'the old total of Ir is an estimate' -d old new "${filters[@]}" --fail-above=2
    has .err '--separate-callers'
    cgreport -f callgrind "${filters[@]}" old >merged
    refuses 1 'is an estimate' -d merged merged --fail-above=2
    mkdir a b && cp old a/x && cp new b/x
    exits 3 'is an estimate' cgreport -d a b "${filters[@]}" --fail-above=2

    # One filter that takes whole calls has an exact total, though its rows are estimates.
    exits 3 'grew by 100 (100.00%)' cgreport -d old new --focus='^bench$' --fail-above=2
    cgreport -f callgrind --focus='^bench$' old >old.merged
    cgreport -f callgrind --focus='^bench$' new >new.merged
    exits 3 'grew by 100 (100.00%)' cgreport -d old.merged new.merged --fail-above=2
}

test_a_closing_line_on_one_side_only_is_a_cut() {
    printf 'cmd: a\nevents: Ir\nfn=f\n1 12\n' >short
    (cat short && printf 'fn=g\n1 88\nsummary: 100\n') >whole
    refuses 1 'the new profile is probably cut short' -d whole short --fail-above=2
    refuses 1 'the old profile is probably cut short' -d short whole --fail-above=2
    cgreport -f callgrind whole >whole.merged
    cgreport -f callgrind short >short.merged
    refuses 1 'cut short' -d whole.merged short.merged --fail-above=2
    cgreport -d "$MADE/stackprof.out" "$MADE/stackprof.out" --fail-above=0 >report
}
