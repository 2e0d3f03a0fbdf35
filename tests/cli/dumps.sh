# shellcheck shell=bash
# Runs that Callgrind wrote as several dumps.

# dump PART COST BLOCKS [end|more] [THREAD]: BLOCKS is as in 0-10.
dump() {
    printf 'version: 1\ncreator: callgrind-3.19.0\npid: %d\ncmd: %s\npart: %d\n' "${PID:-7}" "${CMD:-./w}" "$1"
    [ -z "${5:-}" ] || echo "thread: $5"
    echo "desc: Timerange: Basic block ${3/-/ - }"
    if [ "${4:-}" = end ]; then echo 'desc: Trigger: Program termination'; else echo 'desc: Trigger: Client Request'; fi
    printf 'events: Ir\nfn=f\n1 %d\ntotals: %d\n' "$2" "$2"
}

three_dumps() {
    dump 1 10 0-1 >one
    dump 2 20 1-2 >two
    dump 3 40 2-3 end >three
    dump 1 70 0-3 end >whole
    cat one two three >all
    cat one two >killed
}

note_on() {
    cgreport --strict "$@" | sed -n 's/^Note: *//p'
}

test_the_header_says_when_dumps_are_missing() {
    three_dumps
    same "$(note_on "$FAULTS/last-dump.out")" 'only part 6 of a run'
    same "$(note_on one)" 'only part 1 of a run, without its end'
    same "$(note_on three one)" 'only parts 1, 3 of a run'
    same "$(note_on all <(PID=8 dump 1 1 0-1))" 'only part 1 of a run, without its end'
    same "$(note_on three one two)$(note_on whole all)$(note_on "$MADE/valgrind-parts.out")" ''
    same "$(note_on all all)/$(note_on all killed)" '/only parts 1 to 3 of a run'
    cgreport -f json three >report
    has report '"partial": true'
    cgreport -f json all >report
    has report '"partial": false'
    cgreport -f callgrind killed >first
    cgreport -f callgrind three >second
    same "$(note_on first) / $(note_on second) / $(note_on first second)" \
        'only parts 1, 2 of a run, without its end / only part 3 of a run / '
}

test_the_gate_compares_like_with_like() {
    three_dumps
    cgreport -f callgrind killed >merged
    refuses 1 'the old profile is a whole run, and the new one is only part 3' -d whole three --fail-above=2
    refuses 1 'only parts 1, 2 of a run, without its end' -d all killed --fail-above=2
    refuses 1 'and the new one is a whole run' -d merged all --fail-above-count=99
    refuses 1 'as many dumps on each side' -d killed one --fail-above=2
    refuses 1 'a whole run' -d whole all --part=1 --fail-above=2
    refuses 1 'a verdict needs whole runs' -d killed merged --fail-above=2
    cgreport --fail-above=2 -d whole all >report
    cgreport --fail-above=2 -d all killed --part=2 >report
    cgreport -d whole three >report
    has report 'the new profile is only part 3 of a run'
}

test_the_last_dump_is_not_judged_for_its_run() {
    mkdir a b
    dump 1 100 0-1 >a/x.out.1 && dump 2 5 1-2 end >a/x.out
    dump 1 700 0-1 >b/x.out.1 && dump 2 5 1-2 end >b/x.out
    refuses 1 'the other dumps are a/x.out.1, b/x.out.1' -d a/x.out b/x.out --fail-above=2
    exits 3 'grew by 600 (600.00%)' cgreport -d a/x.out.1 b/x.out.1 --fail-above=2
    exits 3 'grew by 600 (571.43%)' cgreport -d a b --fail-above=2
    cgreport -d a/x.out b/x.out --part=2 --fail-above=0 >report
    cp a/x.out old.2 && cp b/x.out new.2
    refuses 1 'a verdict needs whole runs' -d old.2 new.2 --fail-above=2
}

# before_exec PART COST BLOCKS: the dump that ends a program.
before_exec() {
    dump "$@" | sed 's/Client Request/--dump-before=execve/'
}

test_an_exec_excuses_only_the_dumps_that_it_overwrote() {
    mkdir a b
    dump 1 1 0-1 >a/x.1 && dump 2 10 1-2 >a/x.2 && before_exec 3 100 2-3 >a/x.3
    CMD=./next dump 1 1000 0-1 end >a/x
    cp a/* b
    same "$(column new_total -d a b --fail-above=0)" 1111
    refuses 1 'a/x is not its whole run, whose process also wrote a/x.1, a/x.2, a/x.3' -d a/x b/x --fail-above=0
    for lost in 1 2; do
        rm b/x.$lost
        exits 3 'the new one is only parts' cgreport -d a b --fail-above=0
        cp a/* b
    done
    CMD=./next dump 1 1 0-1 >b/x.1 && CMD=./next dump 2 1000 1-2 end >b/x
    same "$(column new_total -d a b --fail-above=0)" 1111
}

test_the_first_thread_is_not_judged_against_a_whole_run() {
    dump 1 100 0-2 end >whole
    dump 1 50 0-2 end 1 >x-01
    cgreport -d whole x-01 --fail-above=0 >report
    dump 1 500 0-2 end 2 >x-02
    refuses 1 'x-01 is not its whole run, whose process also wrote x-02' -d whole x-01 --fail-above=0
    cgreport -d x-01 x-01 --fail-above=0 >report
}

test_a_later_thread_is_not_its_run() {
    dump 1 1 0-2 end 1 >first && dump 1 5 0-2 end 2 >second
    cgreport -f callgrind first second >both
    cgreport -f callgrind second >merged
    refuses 1 "the new profile lacks its run's first thread" -d both second --fail-above=2
    refuses 1 'the old profile lacks' -d merged both --fail-above=2
    cgreport -d merged second --fail-above=0 >report
}

test_a_baseline_in_format_1_is_not_taken_for_a_whole_run() {
    dump 3 1000 2-3 >x.3
    exits 0 'merged without a record of its dumps' cgreport -d "$ROOT/testdata/formats/merged-1.out" x.3 --fail-above=2
    refuses 1 'a whole run' -d "$ROOT/testdata/formats/merged-1.1.out" x.3 --fail-above=2
}

test_a_thread_that_starts_late_is_whole() {
    { dump 1 1 0-1 more 1 && dump 2 1 1-2 end 1 && dump 2 5 1-2 end 2; } >late
    { dump 1 2 0-2 end 1 && dump 1 5 0-2 end 2; } >early
    cgreport -d early late --thread=2 --fail-above=0 >report
}

# at HOUR SUFFIX [ARGUMENT...]: writes a dump, or else nothing, to a file of process 7.
at() {
    if [ $# -gt 2 ]; then dump "${@:3}"; fi >"callgrind.out.7$2"
    touch -t "200001010${1}00" "callgrind.out.7$2"
}

newest_is() {
    same "$(total 2>messages)" "$1"
    if [ -n "${2:-}" ]; then has messages "$2"; else lacks messages 'cannot tell'; fi
}

test_an_earlier_process_with_the_same_id_is_left_out() {
    at 1 .1 1 100 0-5 && at 1 .2 2 200 5-9 && at 1 .3 3 400 9-12 && at 1 .1-02 1 800 0-5 more 2
    at 2 .1 1 1 0-5 && at 2 '' 2 2 5-6 end
    newest_is 3
    has messages 'leaving out 3 files of an earlier process'
    touch -t 200001010900 callgrind.out.7.[23] # as a copy might
    newest_is 3
    at 3 '' 1 4 0-6 end
    newest_is 4
    CMD=./other at 1 .1 1 100 0-5 && at 3 '' 2 4 5-6 end
    newest_is 4
}

test_a_killed_run_has_only_its_own_dumps() {
    at 1 .2 2 200 5-9 && at 1 .3 3 400 9-12
    at 2 '' && at 3 .1 1 1 0-4
    newest_is 1
    at 3 .1 1 1 0-5
    newest_is 1 'callgrind.out.7.2: cannot tell whether an earlier process with the same id left this; it is left out'
    refuses 1 'cannot tell' --strict
    at 4 ''
    newest_is 1 'callgrind.out.7.1: cannot tell'
}

test_threads_of_an_earlier_process_are_left_out() {
    at 1 -03 2 100 7-9 end 3 && at 1 .1-03 1 200 0-7 more 3 && at 1 .2-01 2 400 7-8 more 1
    at 2 '' && at 3 .1-01 1 1 0-5 more 1 && at 4 -01 2 2 5-6 end 1 && at 5 -02 2 4 5-6 end 2
    newest_is 7
    touch -t 200001010100 callgrind.out.7.1-01 callgrind.out.7-01 # as a copy might
    newest_is 7
    touch -t 200001010300 callgrind.out.7.1-03
    newest_is 207 'callgrind.out.7.1-03: cannot tell whether an earlier process with the same id left this; it is summed'
}

test_a_last_dump_with_no_number_cannot_vouch_for_others() {
    costing 1 >callgrind.out.7
    costing 2 >callgrind.out.7.1
    newest_is 3 'cannot tell'
}
