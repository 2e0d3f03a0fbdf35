# shellcheck shell=bash
# The flat report and its options. The figures follow from testdata/shop.out.
SHOP=$ROOT/testdata/shop.out

test_default_layout() {
    prints cgreport "$SHOP" <<'END'
Command: ./shop
Total:   1,000 Ir (instructions executed)
Also:    Dr (choose with --event)

cumulative   self      total
 percent    percent    calls    file:function
   36.00     36.00          4   log.c:write[libc.so]
   40.00     32.00          3   shop.c:term[shop]
   85.00     23.00          2   shop.c:parse[shop]
  100.00      5.00          0   shop.c:main[shop]
   40.00      4.00          4   log.c:log[libc.so]
END
}

test_cycles_are_explained() {
    cgreport --cycles --sort=self "$SHOP" >report
    prints sed -n '7,9p;14,18p' report <<'END'
   85.00     55.00        1+4   <cycle 1 as a whole>
   36.00     36.00          4   log.c:write[libc.so]
   40.00     32.00          3   shop.c:term[shop] <cycle 1>
Cycle 1: 2 functions that call each other, 85.00% of Ir
  entered by   main -> parse (1 call)
  one loop     parse -> term -> parse
  members      term, parse
  cost         55.00% in the members themselves, 30.00% in what they call
END
    cgreport -c "$ROOT/testdata/reported/direct-recursion.out" >report
    has report 'No cycles'
}

test_the_calls_of_a_busy_cycle_keep_their_column() {
    printf 'events: A\nfn=f\n1 3\ncfn=g\ncalls=500000000\n1 1\nfn=g\n1 1\ncfn=f\ncalls=500000000\n1 0\n' |
        cgreport -c >report
    prints sed -n '3,6p' report <<'END'
cumulative   self        total
 percent    percent      calls    file:function
  100.00    100.00 0+1000000000   <cycle 1 as a whole>
  100.00*    75.00    500000000   ???:f <cycle 1>
END
}

test_a_large_cycle_shows_a_few_members() {
    awk 'BEGIN { print "events: A"; for (i = 0; i < 900; i++)
        printf "fn=f%d\n1 %d\ncfn=f%d\ncalls=1\n1 0\n", i, i, (i + 1) % 900 }' >ring
    cgreport -c -n 1 ring >report
    has report 'members      f899, f898,'
    has report 'and 890 more'
    has report '(892 more) -> f0'
    has report 'entered by   no recorded call'
}

test_upper_bounds_have_a_star_and_one_footnote() {
    cgreport "$ROOT/testdata/reported/mutual-recursion.out" >report
    has report '   90.00*    50.00          2   rule.c:factor'
    same "$(grep -c '^\* An upper bound' report)" 1
}

test_counts_per_call_and_several_events() {
    cgreport --counts --per-call -e Dr -n 2 --full-paths "$SHOP" >report
    prints tail -n +5 report <<'END'
 cumulative  self  total  cumulative     self
         Dr    Dr  calls     Dr/call  Dr/call   file:function
         36    36      4        9.00     9.00   /libc/log.c:write[/lib/libc.so]
         40    32      3       13.33    10.67   /src/shop.c:term[/bin/shop]

Not shown: 3 more functions, 32.00% of self cost; past the limit (see -n).
END
    cgreport -e d,IR -m term "$SHOP" >report
    has report ' Dr %   Dr %        Ir %   Ir %'
    has report '40.00  32.00       40.00  32.00      3   shop.c:term[shop]'
}

test_rows_are_filtered_sorted_reversed_then_limited() {
    same "$(column function -s cum "$SHOP")" 'main parse log term write'
    same "$(column function -s calls "$SHOP")" 'log write term parse main'
    same "$(column function -s name "$SHOP")" 'log main parse term write'
    same "$(column function --min-percent=5% -r -n 2 "$SHOP")" 'main parse'
    same "$(column function --min-percent=5.001 "$SHOP")" 'write term parse'
    same "$(column function --min-percent=41 -s cumulative "$SHOP")" 'main parse'
    same "$(column function --threshold=68 "$SHOP")" 'write term'
    same "$(column function --threshold=68.01 "$SHOP")" 'write term parse'
    same "$(column function -m r -m '^l' --exclude=w "$SHOP")" 'term parse log'
    same "$(column function --match-file=^/libc/ "$SHOP")" 'write log'
    same "$(column cumulative --match-object=^/bin/ "$SHOP")" '400 850 1000'
}

test_grouping_and_renaming() {
    prints cgreport -f tsv --group-by=object "$SHOP" <<END
$(echo 'event function file object self cumulative upper_bound calls cycle estimate line
Ir   /bin/shop 600 1000 0 5 0 0 -
Ir   /lib/libc.so 400 400 0 8 0 0 -' | tr ' ' '\t' | tr -d -)
END
    same "$(column file --group-by=file --rename-file='s|^/src|.|' "$SHOP")" './shop.c /libc/log.c'
    same "$(column self --rename='s/^\[\] in (.*) at line [0-9]+$/\1/' -m 'total$' \
        "$MADE/gst-profile.out")" $((15 + 24))
}

test_names_as_asked() {
    same "$(column function --split-contexts -m ^term "$SHOP")" "term term'2"
    cgreport --short-names -m 'fib<int>' "$MADE/valgrind-cxx.out" >report
    has report 'cxx.cpp:fib[cxx]'
}

test_the_header_gives_units_and_caveats() {
    cgreport "$MADE/xdebug.out" >report
    grep -qE '^Total: +[0-9,]+ Time_\(10ns\) \(elapsed time, 0\.000[0-9]{3} s\)$' report
    printf 'events: Time_(10ns)\nfn=f\n1 150000000\ncfn=g\ncalls=0\n1 50000000\n' | cgreport >report
    has report '200,000,000 Time_(10ns) (elapsed time, 2.000 s)'
    has report '50,000,000 (25.00%) is unattributed'
    has report '  100.00     75.00          -   ???:f'
    printf 'events: A\nfn=f\n1 -30\nfn=g\n1 10\n' | cgreport >report
    has report 'a positive percentage is a negative cost'
    has report '  150.00    150.00          -   ???:f'
}

test_a_total_of_zero_prints_no_nan() {
    printf 'events: A\nfn=f\n1 0\ncfn=g\ncalls=1\n1 0\nfn=g\ncfn=f\ncalls=1\n1 0\n' >zero
    for file in zero "$MADE/valgrind-nothing-collected.out"; do
        for view in -c --per-call -g -t -a --info -fdot -fjson -ffolded "-d$file"; do
            cgreport "$view" "$file" >report
            if grep -iwE 'nan|inf' report; then return 1; fi
        done
    done
}

test_one_change_moves_only_its_own_lines() {
    printf 'events: A\nfn=main\n1 1\ncfn=f\ncalls=1\n1 %d\nfn=f\n1 %d\nfn=g\n1 5\n' 9 9 >old
    printf 'events: A\nfn=g\n1 5\nfn=f\n1 %d\nfn=main\n1 1\ncfn=f\ncalls=1\n1 %d\n' 9876543210 9876543210 >new
    diff <(cgreport --counts --sort=name old) <(cgreport --counts --sort=name new) >changes || true
    same "$(awk '/^>/ { printf "%s ", ($2 == "Total:" ? $2 : $NF) }' changes)" 'Total: ???:f ???:main '
}

test_the_order_of_records_changes_nothing() {
    for profile in "$MADE"/valgrind-{rust,callers-mangled}.out "$LUA"; do
        cgreport -f callgrind --split-contexts "$profile" | sed 's/^creator: cgreport/creator: callgrind/' >reordered
        for view in -c -g -t -tc --callers -fjson -fdot -ffolded {--focus,--ignore,--skip}=^malloc; do
            cmp <(cgreport "$view" "$profile") <(cgreport "$view" reordered)
        done
    done
}
