# shellcheck shell=bash
# --tree, --callers and folded stacks.

test_tree() {
    cgreport --tree --min-percent=7 "$SHOP" >report
    prints tail -n +5 report <<'END'
100.0% {1,000} shop.c:main[shop]
  85.0% {850} shop.c:parse[shop]
    40.0% {400} shop.c:term[shop]
      8.0% {80} shop.c:parse[shop]
    30.0% {300} log.c:log[libc.so]
      ~27.0% {270} log.c:write[libc.so]
  10.0% {100} log.c:log[libc.so]
    ~9.0% {90} log.c:write[libc.so]

Leaves
36.0% {360} log.c:write[libc.so]
32.0% {320} shop.c:term[shop]
23.0% {230} shop.c:parse[shop]

~ An estimate: where a function lies on several stacks, its cost is shared out in proportion. For exact stacks, record with valgrind --separate-callers=N, where N is their depth; 10 comes close.
END
    cgreport -t -m '^log$' "$SHOP" >report
    prints sed -n 5,7p report <<'END'
40.0% {400} log.c:log[libc.so]
  36.0% {360} log.c:write[libc.so]

END
    lacks report '~'
    same "$(cgreport -t --counts "$SHOP" | grep -m 1 write)" '      ~{270} log.c:write[libc.so]'
    cgreport -t --min-percent=9.5 "$SHOP" >report
    has report 'Not shown: paths that cost under 95, or 9.50% (see --min-percent).'
    printf 'events: A\nfn=f\n1 1\ncfn=g\ncalls=1\n1 2\nfn=g\n1 7\n' | cgreport -t >report
    has report '62.5% {5} ???:g'
    has report 'A root that also has callers'
    cgreport -t -m '^a$' "$ROOT/testdata/made/cachegrind-diff.out" >report
    has report 'Not shown: negative costs'
}

test_cycles_fold_recursion() {
    cgreport --tree --cycles "$SHOP" >report
    same "$(sed -n 6,7p report | xargs)" '85.0% {850} shop.c:parse[shop] 32.0% {320} shop.c:term[shop]'
    # The parser is called from one place, so folding brings all its cost together: 17.97%.
    cgreport -c -f folded "$LUA" >stacks
    same "$(awk '/luaY_parser/ { sum += $NF } END { printf "%.1f", sum / 3270125.5 }' stacks)" 18.0
    same "$(awk -F ';' '{ delete seen; sub(/ [0-9]+$/, ""); for (i = 1; i <= NF; i++) again += seen[$i]++ } END { print again }' stacks)" 0
}

test_callers() {
    cgreport --callers -m '^log$' "$SHOP" >report
    prints tail -n +5 report <<'END'
40.0% {400} log.c:log[libc.so]
  30.0% {300} (75.0%) shop.c:parse[shop]
    30.0% {300} (75.0%) shop.c:main[shop]
  10.0% {100} (25.0%) shop.c:main[shop]

Under each line are its callers, with their parts of the root's cumulative cost.
(N%) is the share of the root, and the percentage before it of the total.
END
    prints cgreport --callers -f folded -m '^(parse|log)$' "$SHOP" <<'END'
parse;main 850
log;main 100
END
    same "$(cgreport --callers "$SHOP" | grep '^[0-9]' | cut -d ' ' -f 1 | xargs)" '36.0% 32.0% 23.0% 5.0% 4.0%'
    refuses 2 '--match does not apply to --format=folded' -f folded -m log "$SHOP"
    refuses 2 'cannot express --callers' --callers -f tsv "$SHOP"
}

# Both callers go through one wrapper, and each to a callee of its own.
test_whole_stacks_see_through_a_wrapper() {
    prints cgreport -f folded --min-percent=1 "$PATHS/xdebug-dispatch.out" <<'END'
{main} 2756
{main};search 487
{main};search;dispatch 1573
{main};search;dispatch;queryDb 2573
{main};search;dispatch;queryDb;php::usleep 10012750
{main};checkout 374
{main};checkout;dispatch 821
{main};checkout;dispatch;sendMail 4562
{main};checkout;dispatch;sendMail;php::usleep 10011528
END
    cgreport -t "$PATHS/stacks-allocator.out.gz" >report
    lacks report '~'
    same "$(cgreport -f folded "$PATHS/stacks-allocator.out.gz" | grep -o 'main;[a-z]*;alloc;do_[a-z]*' | sort | xargs)" \
        'main;build;alloc;do_malloc main;sweep;alloc;do_free'
}

test_a_fresh_profile_with_callers_has_exact_paths() {
    needs valgrind
    ${CC:-cc} -gdwarf-4 -O0 -o evaluator "$ROOT/testdata/sources/evaluator.c"
    valgrind -q --tool=callgrind --separate-callers=100 --callgrind-out-file=deep ./evaluator
    valgrind -q --tool=callgrind --callgrind-out-file=alone --toggle-collect=eval_args ./evaluator
    same "$(column self -s name -m '^(spin|eval)' --focus='^eval_args$' deep)" "$(column self -s name -m '^(spin|eval)' alone)"
    for view in --tree --callers --focus=eval_args --ignore=compare --skip=apply; do
        cgreport $view deep >report
        lacks report '~'
    done
}

test_runs_and_producers_can_be_summed() {
    gzip -dc "$MADE/xdebug-twig.out.gz" >twig
    cmp <(cgreport -f folded --min-percent=0 twig twig) <(cgreport -f folded --min-percent=0 twig | awk '{ $NF *= 2; print }')
    cgreport -f callgrind twig >merged
    cgreport -t merged >report
    has report 'A merged profile keeps no stacks'
    same "$(cgreport -f folded twig merged | awk '{ sum += $NF } END { print sum }')" "$(total twig twig)"
}

test_the_tree_of_an_interpreter_fits_two_screens() {
    for view in --tree -tc --callers '--callers -m ^malloc$'; do
        # shellcheck disable=SC2086
        terminal 80 cgreport --color=never $view "$LUA" | tr -d '\r' >screen
        [ "$(wc -l <screen)" -le 90 ]
        same "$(awk 'length > 80' screen)" ''
        has screen "'via' lists"
    done
    cgreport -t "$LUA" >report
    has report luaY_parser
    has report 'ltablib.c:sort['
    cgreport -t --min-percent=1 "$LUA" >report
    lacks report via
    has report 'lua.c:main['
}

test_a_limit_that_is_met_is_named() {
    awk 'BEGIN { print "creator: xdebug 3\nevents: A\nfn=a\n1 1"
        for (i = 1; i < 1200; i++) printf "fn=%s\n1 1\ncfn=%s\ncalls=1\n1 %d\n", i % 2 ? "b" : "a", i % 2 ? "a" : "b", i
        print "summary: 0" }' >deep
    exits 0 'paths deeper than the limit of 1,000 frames are charged to' cgreport --strict -f folded deep
    same "$(tail -n 1 .out | sed 's/.* //') $(wc -l <.out)" '201 1000'
    cgreport -t deep >report
    has report 'Not shown: paths deeper than the limit of 1,000 frames.'
}

test_only_a_terminal_is_told_that_folded_stacks_are_estimates() {
    terminal 80 sh -c "cgreport -f folded '$SHOP' 2>&1 >stacks" >screen
    has screen '40.0% of the cost lies on estimated stacks'
    cgreport -f folded "$SHOP" 2>&1 | cmp - stacks
}

test_a_call_in_a_cycle_without_depths_is_a_bound() {
    cgreport -g -m '^gc$' "$PATHS/finalizer.out" >report
    same "$(grep -c '^ *[0-9.]*\* .*<cycle 1>' report)" 3
    has report '* An upper bound'
    cgreport -f json -m '^(gc|run)$' "$PATHS/finalizer.out" >report
    same "$(grep -c '"recursive": true.*"outermost": null' report)" 2
    cgreport -f dot "$SHOP" >picture
    has picture 'label=" 40.00%\n 1x"'
}
