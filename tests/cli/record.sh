# shellcheck shell=bash
# --run: what is recorded, what the program sees, and how a run can go wrong.

# build NAME [FLAG...]: compiles a copy of a program in testdata/sources.
build() {
    needs gcc valgrind
    [ -e "$1.c" ] || cp "$ROOT/testdata/sources/$1.c" .
    gcc -gdwarf-4 -O0 -pthread -o "$1" "$1.c" "${@:2}"
}

# store_run ARGUMENT...: runs cgreport for the recording alone.
store_run() {
    cgreport "$@" >/dev/null 2>.recorded
}

recordings() {
    find .cgreport -mindepth 1 -maxdepth 1 ! -name .gitignore | sed 's|.*/||' | sort -n | xargs
}

# await FILE: waits until a program in the background has made the file.
await() {
    for _ in $(seq 1200); do
        [ -e "$1" ] && return
        sleep 0.1
    done
    return 1
}

# The functions of family.c differ only in their turns, which go up in steps of 100,000.
test_each_function_of_a_family_of_processes_is_counted_once() {
    build family
    cgreport --strict --run ./family >report 2>.err
    same "$(cat .err)" "cgreport: recorded @1 in .cgreport/1: $(sed -n 's/^Total: *\([0-9,]* Ir\).*/\1/p' report)"
    lacks report '~'
    lacks report '*'
    lacks report Note
    has report 'Command: ./family (and 2 others)'

    local own=(--match-file='family\.c' -m _ -s self -r @1) selves
    same "$(column function "${own[@]}")" \
        'before_all in_thread in_fork before_spawn in_spawn before_exec after_exec at_end'
    same "$(column calls "${own[@]}")" '1 1 1 1 1 1 1 1'
    read -ra selves <<<"$(column self "${own[@]}")"
    local step=$((selves[1] - selves[0]))
    same "$((step % 100000)) $((selves[0] / step))" '0 1'
    for i in 2 3 4 5 6 7; do same "${selves[i]}" $((selves[0] + i * step)); done
    same "$(total @1)" "$(cat .cgreport/1/callgrind.out.* | awk '/^totals:/ { sum += $2 } END { print sum }')"
    cgreport -d @1 --fail-above=0.1 --fail-below=0.1 --run ./family >report 2>.err
    has report PASS
}

test_a_recording_has_the_paths_that_500_callers_give() {
    build allocator
    store_run --run ./allocator
    store_run --valgrind=--separate-callers=500 --run ./allocator
    under_main() { cgreport -f folded --min-percent=0 "$1" | grep ';main;'; }
    same "$(under_main @1)" "$(under_main @2)"
    same "$(cgreport -f folded @1 | sed -n 's/.*;main;\(.*do_.*\) .*/\1/p' | sort | xargs)" \
        'build;alloc;do_malloc sweep;alloc;do_free'
    # The same run without callers shows that this program needs them.
    store_run --valgrind=--separate-callers=0 --run ./allocator
    cgreport -f folded @3 >stacks
    has stacks 'build;alloc;do_free'
    cgreport --tree @3 >report
    has report 'record with --valgrind=--separate-callers=N'
}

test_any_view_can_come_with_run() {
    build evaluator
    for view in --tree --graph -a '-f json' '-f html' '-f callgrind' '--focus=eval -f tsv'; do
        # shellcheck disable=SC2086
        cgreport $view --run ./evaluator >during 2>.err
        # shellcheck disable=SC2086
        cgreport $view @last 2>.err | cmp - during
    done
}

test_the_program_keeps_its_input_environment_and_directory() {
    needs valgrind
    mkdir '50% of a folder' && cd '50% of a folder' || return
    # shellcheck disable=SC2016
    local script='read -r line; echo "$line $WORD $PWD [$1] [$2]"; echo complaint >&2; cd /; ls >/dev/null'
    echo typed | WORD=passed cgreport -f tsv --run sh -c "$script" sh --tree 'a; b' >report 2>.err
    same "$(head -n 2 .err)" "typed passed $PWD [--tree] [a; b]"$'\n'complaint
    same "$(head -n 1 report | cut -f 1)" event
    lacks report typed
    same "$(column function --group-by=process @1 | grep -c '/ls')" 1

    echo typed | cgreport --quiet --run sh -c "$script" >report 2>.err
    same "$(wc -l <.err)" 1
    # A closed pipe ends the program, although cgreport itself ignores that signal.
    # shellcheck disable=SC2016
    exits 0 'signal 13' cgreport --run sh -c 'kill -PIPE $$'
}

test_simulations_and_threads_are_recorded_when_they_are_asked_for() {
    build endings
    events() { sed -n 's/^events: //p' "$(grep -l '^events' .cgreport/"$1"/callgrind.out.* | head -n 1)"; }
    store_run -e ir,Twice=2*Ir --run ./endings
    same "$(events 1)" Ir
    store_run -e Miss=D1mr+2*D1mw --run ./endings
    same "$(events 2)" 'Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw'
    store_run -e bcm --run ./endings
    same "$(events 3)" 'Ir Bc Bcm Bi Bim'
    cgreport -d @3 --fail-above=Bm:50 --run ./endings >report 2>.err
    has report PASS
    refuses 2 'record it again, with this --event before --run' -e D1mr @1
    refuses 2 'record it again, with this --event before --run' -e L1m @1
    refuses 2 'record it again with --run and --group-by=thread' --group-by=thread @1
    cgreport --thread=1 --run ./endings >report 2>.err
    has report endings.c:work
}

test_a_bad_ending_is_reported_as_that() {
    build endings
    for case in '7:exited with status 7' 'abort:was killed by signal 6' 'segv:was killed by signal 11'; do
        exits 0 "cgreport: the program ${case#*:}" cgreport --run ./endings "${case%%:*}"
        has .out "Note:    the program ${case#*:}"
        has .out endings.c:work
        refuses 1 "${case#*:}" --strict @last
        exits 0 "${case#*:}" cgreport -f markdown @last
        has .out "- **Note: the program ${case#*:}"
        exits 0 "${case#*:}" cgreport -f html @last
        has .out "<li class=\"caveat\"><span>Note:</span> <b></b>the program ${case#*:}"
        cgreport -f callgrind @last >merged 2>.err
        refuses 1 "${case#*:}" --strict merged
    done
    exits 0 'signal 11' cgreport -f json @last
    has .out '"ending": "signal 11"'
    exits 0 'main (endings.c:' cgreport --quiet --run ./endings segv
}

test_a_gate_fails_a_run_that_was_killed_or_has_a_new_status() {
    build endings
    for how in 0 7 8 abort; do store_run --save=$how.run --run ./endings $how; done
    # gate OLD NEW STATUS TEXT
    gate() {
        exits "$3" "$4" cgreport -d "$1.run" "$2.run" --fail-above=50
        has .out "Verdict: $([ "$3" = 0 ] && echo PASS || echo FAIL)"
    }
    gate 0 7 3 'the new run exited with status 7'
    gate 7 7 0 'the new program exited with status 7'
    gate 7 8 3 'the new run exited with status 8'
    gate 7 0 0 'the old program exited with status 7'
    gate 0 abort 3 'the new run was killed by signal 6'
    gate abort abort 3 'the new run was killed by signal 6'
    refuses 1 'so its run is no baseline' -d abort.run 0.run --fail-above=50
    refuses 2 "would replace the gate's baseline" -d 0.run --save=./0.run --fail-above=50 --run ./endings
    exits 3 'signal 6' cgreport -d 0.run abort.run --fail-above=50 -f markdown
    has .out 'FAIL: the new run was killed'
    exits 3 'signal 6' cgreport -d 0.run abort.run --fail-above=50 -f json
    has .out '"verdict": "fail"'
    cgreport -f callgrind abort.run >merged 2>.err
    exits 3 'signal 6' cgreport -d 0.run merged --fail-above=50
}

# With job control, a job in the background has its own group. The tests inherit an ignored SIGINT
# where a script runs them in the background, and only env can undo that.
test_an_interrupt_ends_the_program_and_the_report_covers_what_ran() {
    build endings
    store_run --save=base --run ./endings
    set -m
    for case in INT:-:hang:2 INT::tidy:2 TERM::hang:15; do
        IFS=: read -r signal group how number <<<"$case"
        rm -f ready
        env --default-signal=INT cgreport --save=new --run ./endings "$how" >report 2>.err &
        await ready
        kill -s "$signal" -- "$group$!"
        wait $!
        has report "the program was interrupted by signal $number"
        has report endings.c:work
        exits 3 'was interrupted' cgreport -d base new --fail-above=50
    done

    rm ready
    env --default-signal=INT cgreport --run sh -c './endings hang; :' >report 2>.err &
    await ready
    kill -s INT -- "-$!"
    wait $!
    has report endings.c:work
    lacks report 'is missing work'
}

test_a_program_that_is_killed_outright_leaves_no_recording() {
    build endings
    store_run --save=base --run ./endings
    for case in 1: '3:-d base --fail-above=2'; do
        rm -f ready
        { await ready && kill -KILL "$(cat ready)"; } &
        # shellcheck disable=SC2086
        refuses "${case%%:*}" 'killed by signal 9' ${case#*:} --run ./endings hang
        has .err 'to record more lightly'
    done
    same "$(recordings)" ''
}

test_missing_processes_are_counted_and_judged_only_against_as_many() {
    build endings
    store_run --save=whole --run ./endings
    exits 0 'is missing work from 1 process' cgreport --save=killed --run ./endings kill-child
    has .out 'Note:    the run is missing work from 1 process'
    refuses 1 'is missing work' --strict killed
    refuses 1 'the old run is missing work from 0 processes, and the new one from 1' -d whole killed --fail-above=50
    exits 0 'is missing work' cgreport -d killed --fail-above=50 --run ./endings kill-child
    has .out PASS
    cgreport -f callgrind killed >merged 2>.err
    refuses 1 'a verdict needs equally many' -d whole merged --fail-above=50
    exits 0 'main (endings.c:' cgreport --quiet --run sh -c './endings segv | cat'
    has .out 'is missing work from 1 process'
}

test_a_child_that_outlives_the_program_goes_on_and_changes_nothing() {
    needs valgrind
    mkfifo go
    cgreport --quiet --run sh -c '(read -r line <go; ls; : >done) &' >report 2>.err
    has report 'is missing work from 1 process'
    echo >go
    await 'done'
    cgreport @1 2>.err | cmp - report
}

# Each program of the process calls its first dump callgrind.out.PID.1.
test_no_work_is_lost_in_a_chain_of_execs() {
    build endings
    store_run --strict --run ./endings exec exec fexec exec 0
    same "$(column calls -m '^work$' @1)" 5
    cgreport -d @1 --fail-above=1 --run ./endings exec exec fexec exec 0 >report 2>.err
    has report 'Old:     ./endings exec exec fexec exec 0 (and 4 others)'
    has report PASS
    lacks report Note
    cgreport -f callgrind @1 >merged
    cgreport -d merged @2 --fail-above=1 >report
}

test_what_valgrind_counts_twice_or_loses_is_an_estimate() {
    build endings
    cgreport --run ./endings clone >report 2>.err
    has report 'Record with --valgrind=--dump-before=clone.'
    store_run --valgrind=--dump-before=clone --run ./endings clone
    same "$(column calls -m '^work$' @2) $(column estimate -m '^work$' @2)" '1 0'

    store_run --run ./endings thread exec 0
    same "$(column calls -m '^work$' @3) $(column estimate -m '^work$' @3)" '4 0'
    cgreport --group-by=thread --run ./endings thread exec 0 >report 2>.err
    has report 'an exec loses them'
}

test_a_gate_needs_runs_that_were_narrowed_alike() {
    build endings
    VALGRIND_OPTS=--toggle-collect=work store_run --run ./endings
    store_run --valgrind=--callgrind:toggle-collect=work --run ./endings
    has .recorded 'from @1, which was recorded with other options'
    same "$(total @2)" "$(column cumulative -m '^work$' @1)"
    cgreport -f callgrind @2 >narrow
    cgreport -f callgrind --process=endings @1 >chosen
    for new in @2 narrow chosen; do refuses 1 'a verdict needs both filtered alike' -d @1 $new --fail-above=1; done
    cgreport -d narrow @2 --fail-above=1 >report
    has report 'Filter:  --valgrind=--toggle-collect=work, on the new run'

    cgreport --strict --valgrind=--trace-children=no --run env ./endings >report 2>.err
    lacks report endings.c
}

test_what_cannot_be_recorded_is_an_error_and_leaves_nothing() {
    build endings
    exits 1 'cannot run valgrind' env PATH="$(dirname "$(command -v cgreport)")" cgreport --run ./endings
    refuses 1 'cannot run ./absent: no such program' --quiet --run ./absent
    refuses 1 'write ./endings' --run endings
    refuses 1 'not a program that Valgrind can execute' --run ./endings.c
    refuses 1 'Valgrind exited with status 1' --valgrind=--no-such-option --run ./endings
    (ulimit -f 16 && refuses 1 'cannot store the recording in .cgreport/1: File too large' --run ./endings)
    if [ "$(uname -m)" = x86_64 ]; then
        refuses 1 'cannot record ./endings: it has an instruction that Valgrind does not know' --run ./endings avx512
        refuses 1 'cannot record a process that sh started' --run sh -c './endings avx512; :'
    fi
    same "$(recordings)" ''

    store_run --save=kept --run ./endings
    cp -R kept before
    refuses 1 'no such program' --save=kept --run ./absent
    (ulimit -f 16 && refuses 1 'File too large' --save=kept --run ./endings)
    diff -r before kept
    refuses 1 'no such program' --save=never --run ./absent
    [ ! -e never ]
}

test_valgrind_may_be_a_script_that_waits_for_the_real_one() {
    build endings
    mkdir tools
    printf '#!/bin/sh\n"%s" "$@"\nexit\n' "$(command -v valgrind)" >tools/valgrind
    chmod +x tools/valgrind
    PATH=$PWD/tools:$PATH cgreport --strict --run ./endings >report 2>.err
    has report endings.c:work
}

test_run_is_refused_where_it_makes_no_sense() {
    refuses 2 '--run needs a value' --run
    refuses 2 "give cgreport's options before --run" --run --tree ./program
    refuses 2 'takes no FILE' "$EVALUATOR" --run ./program
    for option in --quiet --save=x --valgrind=-v; do
        refuses 2 "${option%=*} needs --run" "$option" "$EVALUATOR"
    done
    refuses 2 'takes one option' --valgrind=other --run ./program
    refuses 2 'cannot take --tool=massif' --valgrind=--tool=massif --run ./program
    refuses 2 'write ./@1' --save=@1 --run ./program
    refuses 2 "evaluator.out: no event 'Dr'" -d "$EVALUATOR" -e Dr --run ./program
    refuses 2 'evaluator.out: the profile does not tell threads' -d "$EVALUATOR" --group-by=thread --run ./program
    refuses 2 'different views' --tree --graph --run ./program
    refuses 1 'absent: No such file' -d absent --run ./program
    [ ! -e .cgreport ]
}

test_a_program_given_as_a_file_is_pointed_to_run() {
    refuses 1 'cgreport --run' "$(command -v cgreport)"
    printf '#!/bin/sh\necho\n' >script
    refuses 1 'cgreport --run' script
}
