# shellcheck shell=bash
# --graph, --annotate and --info, on testdata/shop.out.

test_graph() {
    cgreport --graph "$SHOP" >report
    prints sed -n '5,35p' report <<'END'
 index       %  cumulative  self  calls   file:function
                                              <spontaneous>
   [1]  100.00       1,000    50      0   shop.c:main[shop] [1]
         85.00         850          1/2       shop.c:parse[shop] <cycle 1> [3]
         10.00         100          1/4       log.c:log[libc.so] [4]
-----------------------------------------------
         85.00         850          1/1       shop.c:main[shop] [1]
   [2]   85.00         850   550    1+4   <cycle 1 as a whole> [2]
         85.00         850   230      2     shop.c:parse[shop] <cycle 1> [3]
         40.00         400   320    1+2     shop.c:term[shop] <cycle 1> [5]
         30.00         300          3/4       log.c:log[libc.so] [4]
-----------------------------------------------
                 recursive          1/2       shop.c:term[shop] <cycle 1> [5]
         85.00         850          1/2       shop.c:main[shop] [1]
   [3]   85.00         850   230      2   shop.c:parse[shop] <cycle 1> [3]
         40.00         400          1/1       shop.c:term[shop] <cycle 1> [5]
         30.00         300          3/4       log.c:log[libc.so] [4]
-----------------------------------------------
         10.00         100          1/4       shop.c:main[shop] [1]
         30.00         300          3/4       shop.c:parse[shop] <cycle 1> [3]
   [4]   40.00         400    40      4   log.c:log[libc.so] [4]
         36.00         360          4/4       log.c:write[libc.so] [6]
-----------------------------------------------
         40.00         400          1/1       shop.c:parse[shop] <cycle 1> [3]
   [5]   40.00         400   320    1+2   shop.c:term[shop] <cycle 1> [5]
                 recursive          1/2       shop.c:parse[shop] <cycle 1> [3]
-----------------------------------------------
         36.00         360          4/4       log.c:log[libc.so] [4]
   [6]   36.00         360   360      4   log.c:write[libc.so] [6]
-----------------------------------------------

END
    cgreport -g -m '^term$' "$SHOP" >report
    same "$(grep -oE '^ +\[[0-9]+\]' report)" '   [5]'
    has report 'Not shown: 4 more functions, 68.00% of self cost; not matched.'
    cgreport -g -m 'shop\.c' "$SHOP" >report
    has report 'goes by the name alone'
    cgreport -g -m 'cycle 1' "$SHOP" >report
    lacks report 'goes by the name alone'
}

test_a_terminal_gets_the_heaviest_neighbours_unless_it_asks() {
    awk 'BEGIN { print "events: A\nfn=main"; for (i = 1; i <= 25; i++) printf "cfn=f%d\ncalls=1\n1 %d\n", i, i }' >profile
    terminal 80 cgreport --color=never -g profile | sed '/^---/,$d' >screen
    same "$(grep -oE ':f[0-9]+' screen | xargs)" "$(seq -f :f%g 25 -1 16 | xargs)"
    has screen '(15 more; -n 0 shows all)'
    for option in --limit=1 --match=main; do
        same "$(terminal 80 cgreport -g $option profile | grep -c 1/1)" 25
    done
}

test_a_remark_in_the_graph_moves_left_to_fit() {
    awk 'BEGIN { print "events: A\nfn=main"; for (i = 1; i <= 25; i++) printf "cfn=f%d\ncalls=1\n1 1000000000000\n", i }' >profile
    for color in never always; do
        terminal 70 cgreport --color=$color -g profile | sed $'s/\033[^m]*m//g; s/\r$//' >screen
        same "$(grep -F '(15 more' screen)" "$(printf '%70s' '(15 more; -n 0 shows all)')"
    done
}

test_annotate() {
    mkdir -p tree/src
    cp "$ROOT/testdata/sources/shop.c" tree/src
    cp "$SHOP" profile
    touch -t 200001010000 tree/src/shop.c
    cgreport --annotate -I tree --context=1 -m parse profile >report
    prints sed -n '5,20p' report <<'END'
== shop.c:parse[shop] <cycle 1>
   self 230 (23.00%), cumulative 850 (85.00%), 2 calls
-- tree/src/shop.c
  Ir  percent  line
                  6
 180    18.00     7   void parse(void) {
                  8           term(); log();
 300    30.00         => log.c:log[libc.so] (3 calls)
                      => shop.c:term[shop] (1 recursive call)
                  9   }
-- inlined from /src/inline.h (no source)
 Ir  percent  line
 50     5.00     9

Sources not found (name their directory with -I):
  /src/inline.h
END
    touch -t 199901010000 profile
    exits 0 'tree/src/shop.c: newer than the profile' cgreport -a -I tree/src profile
    has .out '   recorded as /src/shop.c'
    has .out '  /libc/log.c and 1 more'
    refuses 1 'newer than the profile' -a -I tree --strict profile
}

test_a_line_can_cost_more_than_the_total_if_another_is_negative() {
    same "$(printf 'events: A\nfn=f\n1 1000\n2 -990\n' | cgreport -a --counts | tail -n 2 | xargs)" '1,000 1 -990 2'
}

test_built_in_code_is_no_missing_source() {
    { echo 'events: A' && printf 'fl=%s\nfn=f\n1 1\n' php:internal '~' '<frozen os>' gone.py; } >profile
    same "$(cgreport -a profile | sed '1,/^Sources not found/d')" '  gone.py'
}

test_a_missing_source_gets_its_hottest_lines_and_one_hint() {
    awk 'BEGIN { print "events: A\nfl=gone.c\nfn=f"
        for (i = 1; i <= 100; i++) printf "fi=%s\n%d %d\n", i % 2 ? "gone.c" : "gone.h", i, i
        for (i = 1; i <= 12; i++) printf "cfn=g%d\ncalls=1\n100 %d\n", i, 50 * i }' >profile
    cgreport -a -m '^f$' --counts profile >report
    same "$(awk '/^ +[0-9]+ +[0-9]+$/ { print $2 }' report | xargs)" '92 94 96 98 100 91 93 95 97 99'
    same "$(grep -oE ':g[0-9]+' report | xargs)" "$(seq -f :g%g 12 -1 3 | xargs)"
    has report '90 cooler lines (45.75%) and 2 cheaper calls'
    same "$(grep -c -e -I report)" 1
    has report '  gone.h and 1 more'
}

test_the_hottest_file_of_a_function_comes_first() {
    printf 'events: A\nfl=own.c\nfn=f\n1 20\ncfn=g\ncalls=1\n1 900\nfi=a.h\n1 10\nfi=z.h\n1 15\n2 15\n' >profile
    same "$(cgreport -a -m f profile | grep -e '^-- ' | grep -oE '[a-z]+\.[ch]' | xargs)" 'z.h own.c a.h'
}

# callgrind_annotate needs sources to give figures by line, so both get made-up ones.
test_annotate_agrees_with_callgrind_annotate() {
    needs callgrind_annotate
    for name in evaluator instr-jumps; do
        sed -E 's#^(c?f[lie]|jfi)=(\([0-9]+\)) .*/#\1=\2 #' "$MADE/valgrind-$name.out" >profile
        for source in evaluator.c a.c b.c dl-lookup.c dl-reloc.c dl-new-hash.h; do
            seq -f "@$source:%g" 1000 >$source
            touch -t 200001010000 $source
        done
        # shellcheck disable=SC2016
        sum='/@[a-z-]+\.[ch]:[0-9]+$/ { gsub(",", "", $1); if ($1 ~ /^[0-9]+$/ && NF > 2) sum[$NF] += $1 }
            END { for (line in sum) print line, sum[line] }'
        callgrind_annotate --threshold=100 profile 2>/dev/null | awk "$sum" | sort >theirs
        cgreport -a -n 0 profile | awk "$sum" | sort >ours
        [ "$(wc -l <ours)" -gt 100 ]
        diff theirs ours
    done
}

test_info_lists_parts_with_their_totals() {
    prints cgreport --info "$MADE/valgrind-combined-threads.out" <<END
File:    $MADE/valgrind-combined-threads.out
Command: ./demo threads
Creator: callgrind-3.19.0
Parts:   3
Threads: 3
Graph:   $(($(wc -l <"$ROOT/testdata/expected/valgrind-combined-threads.out.tsv") - 1)) functions, 2 cycles

   total   event
 370,977   Ir (instructions executed)

 part  thread       Ir
    1       1  242,834   Program termination
    1       2   42,814   Program termination
    1       3   85,329   Program termination
END
}

test_info_gives_a_derived_event_by_part() {
    printf 'event: S = A + 10 B\nevents: A B\nfn=f\n1 1 2\nevents: A B\nfn=f\n1 3 4\n' >profile
    same "$(cgreport --info -e S profile | tail -n 2 | xargs)" '1 - 21 2 - 43'
}

test_what_is_hidden_is_a_share_of_self_cost() {
    printf 'events: A\nfn=f\n1 30\ncfn=g\ncalls=1\n1 900\nfn=h\n1 10\n' | cgreport -n 1 >report
    has report '2 more functions, 25.00% of self cost'
}
