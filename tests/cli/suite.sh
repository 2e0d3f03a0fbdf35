# shellcheck shell=bash
# --diff of two folders.

export SUITE=$ROOT/testdata/suite

# The TSV without its heading, with a blank between fields and a comma between rows.
verdicts() {
    tail -n +2 "${1:--}" | sed 's/\t*$//' | tr '\t\n' ' ,'
}

# folders NAME OLD NEW ...: the cost on each side, or - for none.
folders() {
    mkdir -p a b
    for ((; $# > 0; )); do
        mkdir -p "$(dirname "a/$1")" "$(dirname "b/$1")"
        [ "$2" = - ] || dump 1 "$2" 0-1 end >"a/$1"
        [ "$3" = - ] || dump 1 "$3" 0-1 end >"b/$1"
        shift 3
    done
}

test_a_suite_has_the_totals_of_its_files() {
    cgreport -d "$SUITE/base" "$SUITE/change/" -f tsv >sheet
    same "$(head -n 1 sheet | tr '\t' ' ')" 'benchmark event old_total new_total status verdict significant'
    for name in hash tiny fib alloc sort; do
        printf '%s.out Ir %s %s changed,' $name \
            "$(gzip -dc "$SUITE/base/$name.out.gz" | sed -n 's/^totals: //p')" \
            "$(gzip -dc "$SUITE/change/$name.out.gz" | sed -n 's/^totals: //p')"
    done >expected
    same "$(verdicts sheet)" "$(cat expected)"
    exits 3 'hash.out: Ir grew by 69,203 (2.68%), over the limit of 2%; most to blame: lib.c:hash[bench] +68,670' \
        cgreport -d "$SUITE/base" "$SUITE/change" --fail-above=2 -f csv
    has .out $'hash.out,Ir,2585259,2654462,changed,fail,\r'
    same "$(column status -d "$SUITE/base" "$SUITE/change" --focus='^main$')" \
        'changed changed unchanged unchanged unchanged'
    terminal 80 cgreport --color=never -d "$SUITE/base" "$SUITE/change" >screen
    same "$(awk 'length > 80' screen)" ''
}

test_a_suite_as_text() {
    folders grew 100 110 sub/fell 200 100 quiet 100 101 young - 7 lost 9 -
    echo 'all went well' >a/run.log
    exits 3 '2 of 5 benchmarks failed' cgreport -d a b --fail-above=5 --noise=1
    diff -u - .out <<'END'
Verdict: FAIL: 2 of 5 benchmarks failed
Suite:   5 benchmarks: 2 changed, 1 unchanged, 1 new, 1 gone

  Ir   Ir
 old  new  change  percent  gate   benchmark
   9    -       -     gone  FAIL   lost
 100  110     +10  +10.00%  FAIL   grew
 100  101      +1   +1.00%  pass   quiet (noise)
 200  100    -100  -50.00%  pass   sub/fell
   -    7       -      new  pass   young

grew: Ir grew by 10 (10.00%), over the limit of 5%
 self  self    self     self  cumulative   calls
  old   new  change  percent      change  change   file:function
  100   110     +10  +10.00%         +10       0   ???:f

sub/fell: Ir fell by 100 (50.00%)
 self  self    self     self  cumulative   calls
  old   new  change  percent      change  change   file:function
  200   100    -100  -50.00%        -100       0   ???:f

Passed over: 1 file that is no profile.
END
    same "$(column benchmark -d a b -s name -r -n 2)" 'young sub/fell'
    exits 3 '3 of 5' cgreport -d a b --fail-above=5 --fail-below=40 -n 3 -f tsv
    same "$(cut -f 1 .out | xargs)" 'benchmark lost sub/fell grew'
    cgreport -d a b -t >report
    has report ' 100  110     +10   ???:f'
}

test_the_files_of_a_run_are_one_benchmark() {
    folders dumps.out 70 - threads.out 70 - sort 1 1 sort-10 2 2 sort.1 3 3 zipped.out 5 5
    dump 1 10 0-1 >b/dumps.out.1
    dump 2 20 1-2 | gzip >b/dumps.out.2.gz
    dump 3 40 2-3 end >b/dumps.out
    touch b/threads.out
    dump 1 10 0-1 more 1 >b/threads.out.1-01
    dump 2 20 1-2 end 1 >b/threads.out-01
    dump 2 40 1-2 end 2 >b/threads.out-02
    gzip b/zipped.out
    mkdir a/p b/p
    PID=11 dump 1 6 0-1 end >a/p/callgrind.out.11
    PID=12 dump 1 6 0-1 end >b/p/callgrind.out.12
    same "$(cgreport -d a b --fail-above=0 --fail-below=0 -f tsv | cut -f 1,4 | verdicts)" \
        'dumps.out 70,p/callgrind.out 6,sort 1,sort-10 2,sort.1 3,threads.out 70,zipped.out 5,'

    PID=8 dump 2 1 1-2 end 3 >b/threads.out-03
    exits 3 'b/threads.out-03: another process wrote this' cgreport -d a b --fail-above=50
}

test_the_processes_of_a_run_are_one_benchmark() {
    mkdir a b
    PID=4100 dump 1 1000 0-1 end 1 >a/job.4100.t1.p1.out
    PID=4102 dump 1 220 0-1 end 1 >a/job.4102.t1.p1.out
    PID=5200 dump 1 900 0-1 end 1 >b/job.5200.t1.p1.out
    PID=5200 dump 1 100 0-1 end 2 >b/job.5200.t2.p1.out
    PID=5202 dump 1 220 0-1 end 1 >b/job.5202.t1.p1.out
    cp a/job.4100.t1.p1.out b/job.4100.t1.p1.out.old
    same "$(cgreport -d a b --fail-above=0 --fail-below=0 -f tsv | verdicts)" 'job.out Ir 1220 1220 unchanged pass,'
    cp b/job.5202.t1.p1.out a
    exits 3 'processes' cgreport -d a b --fail-above=0 -f tsv
    same "$(cut -f 1,5,6 .out | verdicts)" 'job.out error fail,'
}

test_a_baseline_that_cannot_be_read_is_an_error_and_no_new_benchmark() {
    folders lfs.out - 9 link.out - 9 packed.out - 9 sub/x.out - 9 twice.out 9 9 sound.out 9 9
    printf 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n' >a/lfs.out
    ln -s nowhere a/link.out
    printf '\3757zXZ\0' >a/packed.out.xz
    rmdir a/sub && ln -s nowhere a/sub
    dump 1 90 0-1 end | gzip >b/twice.out.gz
    exits 3 'two files claim one benchmark' cgreport -d a b --fail-above=2 -f tsv
    same "$(cut -f 1,5 .out | verdicts)" \
        'lfs.out error,link.out error,packed.out error,sub/x.out error,twice.out error,sound.out unchanged,'
}

test_a_folder_is_read_once_and_under_its_own_name_however_many_links_lead_to_it() {
    local side level
    folders d40/x.out 5 6
    for side in a b; do
        for level in $(seq 39); do
            mkdir "$side/d$level"
            ln -s "../d$((level + 1))" "$side/d$level/left"
            ln -s "../d$((level + 1))" "$side/d$level/right"
        done
        mkdir "outside-$side"
        cp $side/d40/x.out "outside-$side/y.out"
        ln -s "../outside-$side" $side/one
        ln -s "../outside-$side" $side/two
    done
    exits 0 'a/d1/left: passed over: it is the folder a/d2/ again' cgreport -d a b -f tsv
    same "$(cut -f 1,5 .out | verdicts)" 'd40/x.out changed,one/y.out changed,'
}

test_a_folder_that_is_a_link_on_one_side_only_is_still_judged() {
    folders one/x.out 100 100 two/x.out - 900
    rmdir a/two && ln -s one a/two
    exits 3 'two/x.out' cgreport -d a b --fail-above=2 -f tsv
    same "$(cut -f 1,5,6 .out | verdicts)" 'two/x.out changed fail,one/x.out unchanged pass,'
}

test_the_number_of_jobs_changes_no_report_and_no_message() {
    local jobs view i
    cp -R "$SUITE/base" "$SUITE/change" .
    for i in $(seq 12); do
        "$TOOLS/generate" callgrind $((20 + i)) >"base/$i.out"
        "$TOOLS/generate" callgrind $((21 + i)) >"change/$i.out"
    done
    echo what >>change/3.out
    head -c 2000 base/5.out >change/5.out
    : >base/7.out
    for view in '-d base change' '-d base change --tree -n 3' '-d base change -f markdown --fail-above=1' \
        '-d base change -f html' '-d base change --focus=no_such' '--history base change base --fail-above=1' \
        "--history -f json --match=_1 $(echo base/?.out)" "--history -f html $(echo base/?.out)"; do
        for jobs in 1 2 7; do
            # shellcheck disable=SC2086
            cgreport --jobs=$jobs $view >$jobs.out 2>$jobs.err || echo "status $?" >>$jobs.err
            [ "$(cat $jobs.out $jobs.err | wc -c)" -gt 60 ]
            cmp 1.out $jobs.out
            cmp 1.err $jobs.err
        done
    done
    refuses 2 "--jobs takes a number from 1 to 64, not '0'" --jobs=0 -d base change
}

test_what_is_no_profile_is_passed_over() {
    folders x.out 5 5
    printf 'events: 12 handled\nall done\n' >a/run.log
    seq 1000 | gzip >b/run.log.gz
    cp "$TOOLS/generate" b/program
    touch a/empty.log b/empty.log b/done
    mkfifo b/pipe
    ln -s . b/loop
    ln -s nowhere b/link
    prints cgreport -d a b --fail-above=0 <<'END'
Verdict: pass: 1 of 1 benchmark passed (limits: Ir +0%)
Suite:   1 benchmark: 1 unchanged

  Ir   Ir
 old  new  change  percent  gate   benchmark
   5    5       0    0.00%  pass   x.out

Passed over: 6 files that are not profiles.
END
    echo 'Segmentation fault' >b/x.out
    exits 3 'b/x.out: not a callgrind-format profile' cgreport -d a b --fail-above=0
}

test_a_broken_benchmark_fails_alone() {
    folders cut.out 5 - dumps.out 5 - empty.out 5 - idle.out 5 0 sound.out 5 5 stale.out - 5
    dump 1 5 0-1 end | sed '$d' >b/cut.out
    dump 1 5 0-1 >b/dumps.out.1
    dump 1 5 0-1 | tee a/killed.out.1 >b/killed.out.1
    touch b/dumps.out b/empty.out a/stale.out {a,b}/killed.out {a,b}/never.out
    exits 3 '7 of 8 benchmarks failed' cgreport -d a b --fail-above=50 -f tsv
    same "$(cut -f 1,5,6 .out | verdicts)" "$(printf '%s,' 'cut.out cut short fail' 'dumps.out cut short fail' \
        'empty.out empty fail' 'idle.out empty fail' 'killed.out cut short fail' 'never.out empty fail' \
        'stale.out empty fail' 'sound.out unchanged pass')"
    has .out $'cut.out\tIr\t5\t\t'
    has .err 'b/idle.out: the total of Ir is zero'
    exits 0 'b/cut.out: cut short' cgreport -d a b
    exits 1 'b/cut.out: cut short' cgreport -d a b --strict
    has .out sound.out
}

test_a_faulty_benchmark_fails_alone() {
    folders odd.out 5 5 other.out 5 - sound.out 5 5
    echo 'what is this' >>b/odd.out
    exits 0 'b/odd.out:12: ignored a malformed line' cgreport -d a b
    printf 'events: Dr\nfn=f\n1 1\n' >b/other.out
    exits 1 'other.out: no event in common' cgreport -d a b
    exits 3 '2 of 3' cgreport -d a b --fail-above=0 -f tsv
    same "$(cut -f 1,5 .out | verdicts)" 'odd.out error,other.out error,sound.out unchanged,'
}

test_a_suite_cannot_pass_by_accident() {
    mkdir a b
    refuses 1 'no profile in a, nor in b' -d a b
    folders x - 5
    refuses 1 'nothing to judge: no profile in a' -d a b --fail-above=2
    exits 3 'x: gone' cgreport -d b a --fail-above=2
    refuses 1 'c: No such file or directory' -d a c --fail-above=2
    refuses 1 'b/x: Not a directory' -d a b/x
    folders x 5 5
    refuses 1 'the filters leave no cost in any' -d a b --fail-above=2 --ignore=f
    refuses 2 "'g' matches no function's name in any benchmark" -d a b --fail-above=2 --focus=g
    exits 0 "'g' matches no function's name in any benchmark" cgreport -d a b --fail-above=2 --ignore=g
    refuses 2 'the events are Ir' -d a b --fail-above=Dr:2
    refuses 2 'cannot express --diff of two folders' -d a b -f folded
    refuses 2 'has only benchmarks' -d a b -f tsv -m f

    printf 'events: Ir\nfn=at[\n1 9\n' | tee a/y >b/y
    exits 0 'x: the filters leave no cost on either side' cgreport -d a b --fail-above=0 --focus='at[' -f tsv
    same "$(verdicts .out)" 'x Ir 0 0 unchanged pass 5 5,y Ir 9 9 unchanged pass 9 9,'
}

test_a_suite_as_json() {
    needs python3
    mkdir a b
    two_events 100 10 >a/x
    two_events 101 20 >b/x
    two_events 5 0 >b/young
    exits 3 'x: D1mr grew' cgreport -d a b --fail-above=Ir:2,D1mr:20 -f json
    python3 - <<'END'
import json
suite = json.load(open('.out'))
x, young = suite['benchmarks']
assert (suite['format'], suite['verdict'], x['verdict']) == ('cgreport-suite', 'fail', 'fail')
assert [(e['event'], e['old_total'], e['new_total'], e['verdict']) for e in x['events']] == [
    ('Ir', 100, 101, 'pass'), ('D1mr', 10, 20, 'fail')]
assert [(f['name'], f['costs']['D1mr']['self']) for f in x['functions']] == [('f', {'old': 10, 'new': 20})]
assert (young['status'], young['events'][0]['old_total'], young['functions']) == ('new', None, [])
END
}

# Each read of a compressed file starts gzip once. TSV shows no functions, so it sets the count.
test_a_suite_reads_each_pair_once_and_for_a_page_twice() {
    local suite=$ROOT/testdata/suite real format
    real=$(command -v gzip)
    mkdir bin
    printf '#!/bin/sh\necho >>"%s/reads"\nexec "%s" "$@"\n' "$PWD" "$real" >bin/gzip
    chmod +x bin/gzip
    PATH=$PWD/bin:$PATH cgreport -f tsv -d "$suite"/{base,change} >report
    mv reads once
    [ "$(wc -l <once)" -ge 10 ]
    for format in -ftext --tree -fjson -fmarkdown; do
        PATH=$PWD/bin:$PATH cgreport $format -d "$suite"/{base,change} >report
        cmp once reads
        rm reads
    done
    PATH=$PWD/bin:$PATH cgreport -f html -d "$suite"/{base,change} >report
    [ "$(wc -l <reads)" -le $((2 * $(wc -l <once))) ]
}

test_a_suite_s_sections_come_back_in_order_from_the_temporary_file() {
    needs python3
    mkdir base change
    for i in 1 2 3 4; do
        awk -v i=$i 'BEGIN { print "events: Ir"; for (f = 1; f <= 3000; f++) print "fn=b" i "_" f "\n1 10" }' >base/$i.out
        sed "s/^1 10$/1 1$i/" base/$i.out >change/$i.out
    done
    cgreport -f json -d base change >report
    [ "$(wc -c <report)" -gt 2500000 ]
    prints python3 -c '
import json
for b in json.load(open("report"))["benchmarks"]:
    print(b["benchmark"], len(b["functions"]), *{(f["name"][:2], f["costs"]["Ir"]["self"]["new"]) for f in b["functions"]})' <<'END'
4.out 3000 ('b4', 14)
3.out 3000 ('b3', 13)
2.out 3000 ('b2', 12)
1.out 3000 ('b1', 11)
END
    TMPDIR=$PWD/nowhere cgreport -f json -d base change | cmp - report
}

# The change of f in a.out is past 64 bits. The five other benchmarks changed by more.
test_an_error_in_a_section_matters_only_if_the_section_is_shown() {
    folders b 100 200 c 100 200 d 100 200 e 100 200 f 100 200
    printf 'events: Ir\nfn=f\n1 5000000000000000000\nfn=g\n1 -4999999999999999000\n' >a/a.out
    printf 'events: Ir\nfn=f\n1 -5000000000000000000\nfn=g\n1 5000000000000001001\n' >b/a.out
    cgreport -d a b >report
    has report 'Not shown: the blame for 1 more that changed.'
    exits 1 'a.out: a cost or a sum of costs is past the limit of 64 bits' cgreport -f json -d a b
}
