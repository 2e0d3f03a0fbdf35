# shellcheck shell=bash
# --diff and the gate.

two_runs() {
    printf 'cmd: v1\nevents: A\nfl=/1/a.c\nfn=main\n1 10\ncfn=f\ncalls=1\n1 60\nfn=f\n1 60\nfn=same\n1 25\nfn=old\n1 5\n' >old
    printf 'cmd: v2\nevents: A\nfl=/2/a.c\nfn=main\n1 10\ncfn=f.isra.0\ncalls=3\n1 72\nfn=f.isra.0\n1 72\nfn=same\n1 25\nfn=young\n1 3\n' >new
}

test_diff() {
    two_runs
    prints cgreport --diff old new <<'END'
Old:     v1
New:     v2
Total:   100 -> 110 A
Change:  +10 (+10.00%)

 self  self    self     self  cumulative   calls
  old   new  change  percent      change  change   file:function
   60    72     +12  +20.00%         +12      +2   a.c:f.isra.0
    5     0      -5     gone          -5       0   a.c:old
    0     3      +3      new          +3       0   a.c:young
   10    10       0    0.00%         +12       0   a.c:main
END
    prints cgreport -d old new -f tsv -s cum -n 2 <<END
$(echo 'event function file object old_self new_self old_cumulative new_cumulative old_calls new_calls upper_bound status estimate line significant
A f.isra.0 /2/a.c ??? 60 72 60 72 1 3 0 changed 0 - -
A main /2/a.c ??? 10 10 70 82 0 0 0 changed 0 - -' | tr ' ' '\t' | tr -d -)
END
    same "$(column status -d old new -m 'old|young')" 'gone new'
    same "$(column status -d old new --rename='s/old|young/x/' -m x)" changed
    same "$(column new_self -d old new --group-by=file)" 110
    cgreport -d old old >report
    has report 'No function changed.'
    printf 'events: A\nfn=f\n1 10\ncfn=g\ncalls=1\n1 30\n' | cgreport -d old - >report
    has report 'of the new total, 30 (75.00%) is unattributed'
    refuses 1 'the old profile has A, and the new one Ir Dr' -d old "$SHOP"
}

test_a_build_in_another_folder_is_no_change() {
    sed 's|/demo/evaluator$|/elsewhere/renamed|; s|/demo/|/elsewhere/|' "$EVALUATOR" >moved
    same "$(column function -d "$EVALUATOR" moved)" ''
}

test_instances_of_a_generic_are_paired_by_every_shown_event() {
    instances='events: A B\nfn=f::h000000000000000%s\n1 10 1\nfn=f::h000000000000000%s\n1 10 2\n'
    # shellcheck disable=SC2059
    printf "$instances" a b >old && printf "$instances" d c >new
    same "$(column function -d old new -e all)" ''
}

test_the_gate_trips_only_above_its_limit() {
    two_runs
    cgreport -d old new --fail-above=10 --fail-above-count=10 >/dev/null
    cgreport -d new old --fail-above=0 >/dev/null
    exits 3 'A grew by 10 (10.000%), over the limit of 9.999%; most to blame: a.c:f.isra.0 +12, a.c:young +3' \
        cgreport -d old new --fail-above=9.999%
    has .out 'Change:  +10'
    exits 3 '(2.0001%), over the limit of 2%' cgreport -d <(costing 1000000) <(costing 1020001) --fail-above=2
    exits 3 'over the limit of 9;' cgreport -d old new --fail-above=50 --fail-above-count=9 -f json
}

test_the_gate_cannot_pass_by_accident() {
    head -n 500 "$EVALUATOR" >short
    refuses 1 'cut short' -d "$EVALUATOR" short --fail-above=5
    refuses 1 'the total of Ir is zero' -d "$EVALUATOR" "$MADE/valgrind-nothing-collected.out" --fail-above=5
    refuses 1 'event Dr is only in the old profile' -d "$SHOP" "$EVALUATOR" -e all --fail-above=5
    refuses 2 'event Dr is only in the new profile' -d "$EVALUATOR" "$SHOP" -e Dr
    printf 'events: Dr Ir\nfn=f\n1 1 1000\n' >swapped
    refuses 1 'the first events differ: the old profile has Ir Dr, and the new one Dr Ir' -d "$SHOP" swapped --fail-above=5
    cgreport -d "$SHOP" swapped --fail-above=5 -e Ir >report
    cgreport -d "$SHOP" swapped >report
    printf 'event: T : T (ns)\nevents: T\nfn=f\n1 1000\n' >quick
    printf 'event: T : T (ms)\nevents: T\nfn=f\n1 1\n' >slow
    refuses 1 "'T (ns)' in the old profile, but 'T (ms)'" -d quick slow --fail-above=5
    "$TOOLS/generate" callgrind 5000 >big
    exits 3 'grew by' bash -c "set -o pipefail; cgreport -d '$SHOP' big --fail-above=5 | true"
}

# two_callers THROUGH_A THROUGH_B: main calls a and b, and each of them calls leaf.
two_callers() {
    echo 'creator: xdebug 3' && echo 'events: T'
    printf 'fn=leaf\n1 %d\nfn=%s\n1 1\ncfn=leaf\ncalls=1\n1 %d\n' "$1" a "$1" "$2" b "$2"
    printf 'fn=main\n1 1\ncfn=a\ncalls=1\n1 %d\ncfn=b\ncalls=1\n1 %d\nsummary: 0\n' $(($1 + 1)) $(($2 + 1))
}

test_the_paths_that_changed() {
    two_callers 100 200 >old
    two_callers 100 250 >new
    prints cgreport -d old new --tree <<'END'
Total:   303 -> 353 T
Change:  +50 (+16.50%)

 old  new  change   file:function
 303  353     +50   ???:main
 201  251     +50     ???:b
 200  250     +50       ???:leaf
END
    two_callers 200 100 >traded
    cgreport -d old traded --callers -m leaf >report
    diff -u - <(sed -n 5,9p report) <<'END'
 300  300       0   ???:leaf
 100  200    +100     ???:a
 100  200    +100       ???:main
 200  100    -100     ???:b
 200  100    -100       ???:main
END
    cgreport -d old old -t >report
    has report 'No call path has a change to show.'
    cgreport -d old new -t --noise=50 >report
    has report 'paths that changed by under 51'
    exits 3 'grew by 50' cgreport -d old new -t --fail-above=2
}

test_folded_stacks_of_two_profiles() {
    two_callers 1 2000000 >old
    two_callers 5000 2000000 >new
    # The old cost of main;a;leaf is under the cut, and is not lost to its parent for that.
    prints cgreport -d old new -f folded <<'END'
main 1 1
main;b 1 1
main;b;leaf 2000000 2000000
main;a 1 1
main;a;leaf 1 5000
END
    for options in '' --callers --cycles; do
        # shellcheck disable=SC2086
        cgreport -d "$EVALUATOR" "$LUA" -f folded $options >stacks
        same "$(awk '{ old += $(NF - 1); new += $NF } END { printf "%.0f %.0f", old, new }' stacks)" \
            "$(total "$EVALUATOR") $(total "$LUA")"
    done
    same "$(cgreport -d "$LUA" "$LUA" -f folded | sed 's/ [0-9]*$//' | sort)" "$(cgreport -f folded "$LUA" | sort)"
    refuses 2 'negative costs' -d "$MADE/cachegrind-diff.out" "$EVALUATOR" -f folded
}

test_the_graph_of_a_comparison_has_the_change_in_each_call() {
    for side in 'old 10 1' 'new 30 3'; do
        read -r file cost calls <<<"$side"
        printf 'events: A\nfn=main\n1 1\ncfn=f\ncalls=1 1\n1 %d\nfn=f\n1 2\ncfn=g\ncalls=1 1\n1 90\ncfn=h\ncalls=%d 1\n1 %d\nfn=g\n1 90\nfn=h\n1 %d\n' \
            $((92 + cost)) "$calls" "$cost" "$cost" >"$file"
    done
    cgreport --graph --diff old new -m '^f$' | grep -F '???' | sed -E 's/ +/ /g; s/^ //' >entry
    prints cat entry <<'END'
102 122 +20 0 ???:main [1]
[2] 102 122 +20 0 0 ???:f [2]
10 30 +20 +2 ???:h [4]
90 90 0 0 ???:g [3]
END
}
