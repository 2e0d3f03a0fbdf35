# shellcheck shell=bash
# --repeat, --as-repeats and --with=xdebug.

# timed FOLDER WORK...: a profile for each WORK, in which the function idle costs 100 plus a little.
timed() {
    local run=0 work
    for work in "${@:2}"; do
        run=$((run + 1))
        EVENTS=Time costs "$1/cachegrind.out.$run" work="$work" idle=$((100 + (run * 3 + ${#1}) % 5))
    done
}

test_a_table_of_repeats_has_medians_and_their_spread() {
    EVENTS=Time costs runs/a f=100 g=50
    EVENTS=Time costs runs/b f=400 g=10 rare=9
    EVENTS=Time costs runs/c f=200 g=70
    echo notes >runs/log.txt
    prints cgreport --as-repeats runs --counts <<'END'
Command: ./bench
Total:   270 Time
         the runs range from 150 to 419, a spread of 99.63%
Runs:    3 repeats; the figures are medians

 cumulative  self   spread  total
       Time  Time     Time  calls   file:function
        200   200  150.00%      1   a.c:f
         50    50  120.00%      1   a.c:g
        270     0        -      0   a.c:main
          0     0        -      0   a.c:rare
END
    same "$(column min_self --as-repeats runs), $(column max_self --as-repeats runs/?)" '100 10 0 0, 400 70 0 9'
    same "$(column self --as-repeats runs/a runs/b -m '^f')" 250
    same "$(column self --as-repeats runs --focus='^g$' -m '^g')" 50
    cgreport --as-repeats runs --tree >report
    has report 'this view has only the middle run'
    exits 0 'only the run with the middle total' cgreport --as-repeats runs -f folded
    same "$(sort .out | xargs)" 'main;f 200 main;g 70'
}

test_repeats_refuse_what_is_no_repeat() {
    timed runs 1 2 3 4
    timed other 1 2 3 4
    sed -i 's/bench/else/' other/*.4
    exits 1 "its command is './else'" cgreport --as-repeats -d runs other --fail-above=1
    : >other/cachegrind.out.4
    refuses 1 'cachegrind.out.4: empty' --as-repeats other
    EVENTS='Time Bytes' costs other/cachegrind.out.4 'work=1 1'
    refuses 1 'is no repeat of' --as-repeats other --focus=work -f callgrind
    mkdir nothing
    refuses 1 'no profile in nothing' --as-repeats nothing
    # shellcheck disable=SC2046
    timed many $(seq 101)
    refuses 1 'over the limit of 100 repeats' --as-repeats many
    refuses 2 'needs a folder' --as-repeats
    refuses 2 'needs --run' --repeat=3 runs/cachegrind.out.1
    refuses 2 'from 1 to 100' --repeat=0 --run true

    # The dumps of one process are one run, which needs all of them.
    mkdir dumps
    dump 1 10 0-1 >dumps/callgrind.out.7.1
    dump 2 20 1-2 end >dumps/callgrind.out.7
    same "$(total --as-repeats dumps)" 30
    rm dumps/callgrind.out.7
    exits 1 'lacks some of its dumps' cgreport --as-repeats dumps --strict
}

test_a_comparison_of_repeats_tells_a_change_from_chance() {
    timed old 1000 1100 900 1050 950
    timed alike 1200 1010 930 1090 1080
    timed slower 1500 1600 1400 1550 1450
    cgreport --as-repeats -d old alike --fail-above=2 >report
    has report 'no clear change (p = 0.421)' # U is 8.
    has report 'Verdict: PASS'
    has report 'Not shown: 2 more functions; no clear change.'
    lacks report 'times vary'
    cgreport --as-repeats -d old alike -f markdown >comment
    has comment 'shows no clear change'
    same "$(column significant --as-repeats -d old alike)" '0 0'

    exits 3 'p = 0.008), over the limit of 2%; most to blame: a.c:work +500' \
        cgreport --as-repeats -d old slower --fail-above=2 -f tsv
    same "$(awk -F '\t' '{ print $2, $NF }' .out | xargs)" 'function significant work 1 main 1'
    exits 3 'grew by' cgreport --as-repeats -d old slower --fail-above=2 --tree
    exits 3 'fell by' cgreport --as-repeats -d slower old --fail-below=2
    cgreport --as-repeats -d old slower --fail-above=60 -f json >report
    has report '"significant": true, "p": 0.00793651'
    same "$(column significant -d old/*.1 slower/*.1)" '  '

    cgreport --history --as-repeats old alike slower -f tsv | cut -f 4,6,10 >sheet
    same "$(xargs <sheet)" 'total blame significant 1101 1180 0 1604 work 1'
    exits 3 'against old' cgreport --history --as-repeats old alike slower --fail-above=2
}

# U is 1 here, so p is 0.016. That is significant for one baseline, and not for the best of four.
test_the_cheapest_of_several_noisy_runs_is_a_weaker_baseline() {
    timed lucky 1000 1100 1200 1300 1450
    timed usual 1400 1500 1600 1700 1800
    timed worst 1500 1600 1700 1800 1900
    exits 3 'p = 0.016' cgreport --history --as-repeats --fail-above=2 lucky usual
    cgreport --history --as-repeats --fail-above=2 lucky usual usual usual usual >report
    has report 'p = 0.016 against the best of 4'
    exits 3 'p = 0.008' cgreport --history --as-repeats --fail-above=2 lucky usual usual usual usual usual usual usual worst
}

test_a_gate_refuses_too_few_repeats() {
    timed old 10 11 12 13
    timed new 90 91 92
    timed dear 500 501 502 503
    refuses 1 'the new side has 3 runs' --as-repeats -d old new --fail-above=2
    refuses 1 'the old side has 1 run' --as-repeats -d new/*.1 old --fail-above=2
    refuses 1 'the new side has 3 runs' --history --as-repeats old new --fail-above=2
    refuses 1 'against new, the cheapest' --history --as-repeats --fail-above=2 dear new dear
    cgreport --as-repeats -d old new >report
    has report 'no clear change (a test takes 4 runs a side)'
    has report a.c:work
}

test_one_pair_of_timed_profiles_comes_with_a_caveat() {
    local caveat='times vary between runs; use --repeat=N, or count with -e calls' format
    for format in text markdown html; do
        cgreport -d "$MADE/xdebug.out" "$MADE/xdebug.out" -f $format >report
        same "$(grep -c -e "$caveat" report)" 1
    done
    for format in pyprof2calltree ruby-prof yappi pprof-call-tree pprofile stackprof gperftools remake; do
        cgreport -d "$MADE/$format.out" "$MADE/$format.out" >report
        has report "$caveat"
    done
    timed old 1 && timed new 2
    cgreport -d old new >report
    has report "$caveat"
    {
        cgreport -d "$MADE/xdebug.out" "$MADE/xdebug.out" -e calls
        cgreport -d "$EVALUATOR" "$EVALUATOR"
        cgreport "$MADE/xdebug.out"
    } >report
    lacks report 'times vary'
}

test_a_recording_holds_its_repeats() {
    needs valgrind
    # shellcheck disable=SC2016
    echo 'read -r word; echo "$word" >>seen; [ "$(wc -l <seen)" != "$(cat last)" ]' >script
    printf 'one\ntwo\n' >input
    echo 0 >last
    cgreport --repeat=4 --save=old/s --run sh script <input >report 2>.err
    has .err '(the median of 4)'
    has report 'Runs:    4 repeats'
    same "$(xargs <seen)" 'one one one one'
    same "$(sed -n 's/^run //p' old/s/cgreport-recording.txt | awk '{ sum += $1 } END { print sum }')" \
        "$(cat old/s/callgrind.out.* | awk '/^totals:/ { sum += $2 } END { print sum }')"
    cgreport --strict --inlines old/s >report
    cgreport old/s old/s >report
    has report 'Sum:     8 runs'

    refuses 1 'the new side has 2 runs' -d old/s --fail-above=1 --repeat=2 --run sh script
    { await asked && echo late && : >sent; } |
        exits 1 'standard input is a pipe' cgreport --repeat=2 --run sh -c ': >asked; until [ -e sent ]; do :; done; cat'
    lacks .err late
    echo 6 >last
    exits 3 'run 2 of 4 exited with status 1' cgreport -d old/s --fail-above=50 --repeat=4 --save=new/s --run sh script
    same "$(wc -l <seen)" 6
    store_run --repeat=2 --save=new/s --run true
    exits 1 's: the new side has 2 runs' cgreport -d old new --fail-above=1
    cp -r old copy
    same "$(column significant -d old copy)" 0
}

php_script() {
    needs php
    [[ $(php -m) = *Xdebug* ]] || needs php-xdebug
    cat >script.php <<END
<?php
function work(\$n) { for (\$i = 0; \$i < \$n; \$i++) strrev("x"); }
work($1);
echo "done\n";
END
}

test_xdebug_records_php_wherever_it_is() {
    mkdir 'a folder' 'temporary files' settings
    export TMPDIR="$PWD/temporary files" PHP_INI_SCAN_DIR=":$PWD/settings" XDEBUG_MODE=off
    printf 'xdebug.start_with_request=trigger\nxdebug.output_dir=/nonexistent\n' >settings/own.ini
    cd 'a folder' || return
    php_script 7
    exits 0 'recorded @1 in .cgreport/1' cgreport --strict --with=xdebug --run php script.php
    has .err 'done'
    same "$(column calls -m 'work|strrev' -s name @1)" '7 1'
    php_script 9
    exits 3 'calls grew by 2' cgreport --with=xdebug -d @last -e calls --fail-above=1 --run php script.php
    same "$(find .cgreport -type f -perm -044)" ''
    rm script.php
    cgreport --annotate -m main @1 >report
    has report 'work(7);'
    refuses 1 'compiled programs' --inlines @1

    php_script 1
    store_run --with=xdebug --run sh -c 'php script.php; php script.php'
    same "$(column calls -m work @3)" 2
    echo '<?php exit(4);' >script.php
    exits 0 'exited with status 4' cgreport --with=xdebug --run php script.php
    echo '<?php exec("kill -9 " . getmypid());' >script.php
    exits 3 'killed by signal 9' cgreport --with=xdebug -d @1 --fail-above=900 --run php script.php
}

test_xdebug_has_repeats_and_a_history() {
    php_script 10
    store_run --with=xdebug --repeat=4 --run php script.php
    php_script 20
    exits 3 'calls grew by 10' cgreport --with=xdebug --repeat=4 -d @last -e calls --fail-above=1 --run php script.php
    has .out 'Runs:    4 old and 4 new'
    same "$(column blame --history -e calls)" ' php::strrev'
}

test_without_xdebug_the_error_says_how_to_install_it() {
    php_script 1
    refuses 1 'apt install php-xdebug' --with=xdebug --run php -n script.php
    same "$(recordings)" ''
    refuses 1 'cannot run no-such-php' --with=xdebug --run no-such-php script.php
    refuses 2 'does not apply' --with=xdebug --valgrind=-v --run php script.php
    refuses 2 'valgrind or xdebug' --with=perf --run php script.php
}

test_a_stored_recording_of_repeats_opens() {
    local recording=$ROOT/testdata/formats/recording-1-repeats
    same "$(column calls --strict -m work "$recording")" 3
    same "$(column max_cumulative -m main "$recording")" \
        "$(for file in "$recording"/cachegrind.out.*; do column cumulative -m main "$file" && echo; done | sort -n | tail -n 1)"
    cgreport --annotate -m main "$recording" >report
    has report 'Runs:    4 repeats'
    has report 'work(2);'
}
