# shellcheck shell=bash
# Files, pipes, gzip, parts and threads, and what goes wrong with them.

costing() {
    printf 'events: A\nfn=f\n1 %d\n' "$1"
}

test_files_and_standard_input_are_summed() {
    costing 1 >one
    same "$(costing 2 | total one - one)" 4
    same "$(total <one)" 1
    mkdir many
    for i in $(seq 2000); do costing 3 >"many/$i"; done
    same "$(ulimit -n 32 && total many/*)" 6000
}

test_with_no_file_the_newest_run_is_read() {
    refuses 1 'no callgrind.out.PID here'
    costing 30 >cachegrind.out.99
    touch -t 200001010000 cachegrind.out.99
    costing 20 | gzip >cachegrind.out.index_php.gz
    exits 0 'reading cachegrind.out.index_php.gz' cgreport
    same "$(total)" 20
    costing 100 >callgrind.out.9
    touch -t 200001010000 callgrind.out.9
    exits 0 'reading cachegrind.out.index_php.gz' cgreport
    touch -t 199901010000 cachegrind.out.*
    exits 0 'reading callgrind.out.9' cgreport
    : >callgrind.out.7
    costing 1 >callgrind.out.7-01
    costing 2 >callgrind.out.7.1-02
    costing 4 >callgrind.out.7.2
    costing 8 >callgrind.out.7.bak
    exits 0 'reading callgrind.out.7 and' cgreport
    same "$(true | total)" 7
    same "$(cgreport --info | sed -n '/^Command/q; s/.* //p' | xargs)" 'callgrind.out.7.1-02 callgrind.out.7.2 callgrind.out.7-01'
}

test_a_diff_with_no_file_takes_the_newest_other_run() {
    costing 10 >callgrind.out.1
    refuses 1 'callgrind.out' --diff=callgrind.out.1
    costing 20 >callgrind.out.2 && costing 40 >callgrind.out.3
    touch -t 200001010000 callgrind.out.2 && touch -t 200101010000 callgrind.out.3
    ln -s callgrind.out.1 baseline
    for old in callgrind.out.1 "$PWD/callgrind.out.1" baseline; do
        same "$(column new_self --diff="$old")" 40
    done
    same "$(column new_self --diff=callgrind.out.3)" 10
}

test_the_empty_file_of_a_killed_run_does_not_vanish() {
    costing 100 >old && costing 50 >new-1 && : >new-2
    refuses 1 'new-2' --strict -f callgrind new-1 new-2
    exits 0 'new-2' cgreport -f callgrind new-1 new-2
    cp .out merged
    refuses 1 'cut short' -d old merged --fail-above=2

    # Callgrind itself leaves the first file empty under --separate-threads.
    : >x.out && dump 1 5 0-1 end 1 >x.out-01
    same "$(total --strict x.out*)" 5
}

# shellcheck disable=SC2016
test_gzip_is_found_by_its_magic() {
    gzip -c "$EVALUATOR" >'a name; $(x)'
    cmp <(cgreport 'a name; $(x)') <(cgreport "$EVALUATOR")
    refuses 1 zcat <'a name; $(x)'
    head -c 9000 'a name; $(x)' >part
    exits 0 'part: the gzip data is cut short' cgreport part
    head -c 12 part >stub
    refuses 1 'none can be read' stub
    exits 1 'cannot run gzip' env PATH=/nowhere "$(command -v cgreport)" part
}

test_a_long_xdebug_profile_is_exact_from_a_pipe_and_from_gzip() {
    "$TOOLS/generate" xdebug 1000 | awk 'NR > 400000 && /^$/ { print "summary: 0"; exit } 1' >profile || true
    gzip -1 -c profile >packed
    mkdir spool
    TMPDIR=$PWD/spool cgreport --strict -f tsv < <(cat profile) >piped
    cgreport --strict -f tsv packed | cmp - piped
    same "$(awk -F '\t' '$9 == 1 { cycle = 1 } $7 == 1 { bound = 1 } END { print cycle + 0, bound + 0 }' piped)" '1 0'
    # Records whose lines end in CR LF are not folded, so these are too many to stay in memory.
    sed 's/$/\r/' profile >unfolded
    TMPDIR=$PWD/spool cgreport --strict -f tsv unfolded | cmp - piped
    same "$(ls spool)" ''
    (ulimit -f 1 && cgreport unfolded 2>&1 | grep -F 'cannot keep a temporary file' >warning)
}

test_parts_and_threads() {
    same "$(total --part=2 "$MADE/valgrind-parts.out")" 2384
    same "$(total --thread=3 "$MADE/valgrind-combined-threads.out")" 85329
    same "$(total --part=2 "$MADE/xdebug-append.out")" "$(awk '/^====/ { runs++ } runs == 2' "$MADE/xdebug-append.out" | total)"
    cgreport --thread=3 "$MADE/valgrind-combined-threads.out" >report
    has report 'only 1 of 3 parts, as chosen'
    cmp <(cgreport --part=1 "$EVALUATOR") <(cgreport "$EVALUATOR")
    refuses 2 'the parts are 1 to 3' --part=4 "$MADE/valgrind-parts.out"
    refuses 2 'the threads are 1 to 3' --thread=4 "$MADE/valgrind-combined-threads.out"
    refuses 2 'evaluator.out: there is no part 2' --part=2 -d "$MADE/valgrind-parts.out" "$EVALUATOR"
    refuses 2 --separate-threads --thread=1 "$EVALUATOR"
    refuses 2 --separate-threads --thread=0 "$EVALUATOR"
    refuses 2 '--part can be given only once' --part=1 --part=2 "$MADE/valgrind-parts.out"
}

test_a_killed_run_is_a_warning_even_among_others_or_merged() {
    awk '/^summary:/ && !done++ { next } 1' "$MADE/xdebug-append.out" >killed
    exits 0 "cut short: no 'summary:' line in the part" cgreport killed
    has .out 'incomplete: 1 of 2 parts cut short'
    cgreport --strict --part=2 -f json killed >report
    has report '"incomplete": false'
    cgreport -f callgrind killed >merged 2>/dev/null
    for profile in killed merged; do
        refuses 1 'cut short' --strict $profile
        refuses 1 'cut short' -d "$MADE/xdebug-append.out" $profile --fail-above=50
        exits 0 'cut short' cgreport -d "$MADE/xdebug-append.out" $profile
        has .out 'the new profile is incomplete'
        exits 0 'cut short' cgreport -f json $profile
        has .out '"incomplete": true'
        exits 0 'cut short' cgreport -f json -d $profile "$MADE/xdebug-append.out"
        has .out '"incomplete": true'
    done
}

test_a_cut_profile_merges_to_the_same_table() {
    head -c 20000 "$EVALUATOR" >short
    cgreport -f callgrind short >merged 2>/dev/null
    cmp <(cgreport --counts short 2>/dev/null) <(cgreport --counts merged 2>/dev/null)
}

test_bad_input_is_exit_1() {
    : >empty
    echo hello >text
    refuses 1 'cgreport: missing: No such file' missing
    refuses 1 'cgreport: .: Is a directory' .
    refuses 1 'cgreport: empty: empty; the program is still running' empty
    refuses 1 'cgreport: text:1: not a callgrind-format profile' "$EVALUATOR" text
    refuses 1 'binary data' /dev/zero
    refuses 1 'this has Time_(10ns) Memory_(bytes), and the input before it Ir' "$EVALUATOR" "$MADE/xdebug.out"
}

test_strict_makes_a_warning_an_error() {
    head -n 500 "$EVALUATOR" >short
    exits 0 'cgreport: short:500: cut short' cgreport short
    has .out 'file:function'
    refuses 1 'cgreport: short:500: cut short' --strict short
}

test_limits_are_refused_in_little_memory() {
    [[ ${CFLAGS:-} = *sanitize* ]] || ulimit -v 262144
    refuses 1 'limit of 16 MiB' < <(yes | tr -d '\n')
    refuses 1 'not a callgrind-format profile' < <(yes)
    same "$(printf 'events: A\nfn=(4000000000) f\n1 1\n' | total)" 1
}

test_a_failed_allocation_anywhere_is_exit_1() {
    gzip -c "$ROOT/testdata/reported/mutual-recursion.out" >callgrind.out.1
    printf 'creator: xdebug 3\nevent: B = 2 A\nevents: A\nfn=f\n1 1\nfn=g\n1 1\ncfn=f\ncalls=1\n1 1\nsummary: 2\n' >php
    for options in '-c --rename=s/t/u/' "-a $SHOP" '-t php' "-g $SHOP" "-d $SHOP $SHOP --fail-above=1" \
        "--as-repeats $SHOP $SHOP"; do
        for ((at = 1; ; at++)); do
            status=0
            # shellcheck disable=SC2086
            message=$(FAIL_AT=$at "$TOOLS/cgreport-failing" $options 2>&1 >/dev/null) || status=$?
            [ $status != 0 ] || break
            [[ $status = 1 && $message = *'out of memory' ]] || { echo "$options, $at: $message" && return 1; }
        done
        [ $at -gt 50 ]
    done
}
