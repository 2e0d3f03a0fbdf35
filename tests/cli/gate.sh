# shellcheck shell=bash
# Limits by event, noise and falls; the event that counts calls; and the README's CI job.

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

commit_all() {
    git add bench.c Makefile notes
    git -c user.name=test -c user.email=test@example.org commit -q -m change
}

# Runs the script of the README's job in a fresh clone, whose head is the change.
readme_job() {
    rm -rf clone summary
    git clone -q project clone
    sed -n '/^ *run: |$/,/^```$/p' "$ROOT/README.md" | sed '1d;$d' >job
    (cd clone && BASE=$(git rev-parse HEAD^) GITHUB_STEP_SUMMARY=../summary bash -e ../job)
}

test_the_job_in_the_readme() {
    needs git make gcc valgrind
    unset CC CFLAGS LDFLAGS GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
    export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null
    git init -q project
    cp "$ROOT/testdata/sources/bench.c" project
    printf 'bench: bench.c\n\tgcc -g -O0 -o bench bench.c\n' >project/Makefile
    (cd project && touch notes && commit_all && echo more >notes && commit_all)
    readme_job
    same "$(head -n 1 summary | cut -d ' ' -f 3-)" 'PASS: 2 of 2 benchmarks passed'

    (cd project && sed -i 's/ROUNDS 1/ROUNDS 2/' bench.c && commit_all)
    exits 3 'most to blame: bench.c:mix[bench] +' readme_job
    same "$(head -n 1 summary | cut -d ' ' -f 3-)" 'FAIL: 1 of 2 benchmarks failed'
    has summary 'bench.c:mix[bench]'

    (cd project && sed -i 's/return x;/return x \/ (x - x > 0);/' bench.c && commit_all)
    exits 3 'hash.out: gone' readme_job
}
