# shellcheck shell=bash
# --focus, --ignore and --skip; groups; Xdebug's memory.

test_focus() {
    prints cgreport --counts --focus='^parse$' "$SHOP" <<'END'
Command: ./shop
Total:   850 Ir (instructions executed)
Filter:  --focus=^parse$ keeps 85.00% of the whole run's 1,000
Also:    Dr (choose with --event)

 cumulative  self  total
         Ir    Ir  calls   file:function
        400   320      3   shop.c:term[shop]
        270~  270~     3~  log.c:write[libc.so]
        850   230      2   shop.c:parse[shop]
        300    30~     3   log.c:log[libc.so]
        850     0      0   shop.c:main[shop]

~ An estimate: where a function lies on several stacks, its cost is shared out in proportion. For exact stacks, record with valgrind --separate-callers=N, where N is their depth; 10 comes close.
END
    same "$(column estimate --focus=parse "$SHOP")" '0 1 0 1 0'
    same "$(column self -e Dr --focus=parse "$SHOP")" '32 27 23 3 0'
    cgreport -f json --focus=parse "$SHOP" >report
    has report '"total": 850, "unattributed": 0, "unfiltered": 1000, "upper_bound": false, "estimate": false'
    has report '"self": 30, "cumulative": 300, "upper_bound": false, "estimate": true'
    has report '"--focus=parse"'
}

test_filters_are_repeated_and_combined() {
    same "$(total --focus=term --focus='^log' "$SHOP")" 800
    same "$(total --ignore=term --ignore='^log' "$SHOP")" 200
    same "$(column function -s name --skip=parse --focus=parse --ignore=write "$SHOP")" 'log main term'
    same "$(column self -s name --skip=parse --focus=parse --ignore=write "$SHOP")" '30 150 400'
    same "$(column self -s name --focus=term --group-by=object "$SHOP")" 400
    same "$(total --rename=s/term/word/ --focus=word "$SHOP")" 400
    cgreport --ignore=main "$SHOP" >report
    has report 'The filters leave no cost.'
}

test_a_filter_that_cannot_work_says_why() {
    for filter in focus skip; do
        refuses 2 "--$filter: 'shop' matches no function's name" --$filter=log --$filter=shop "$SHOP"
    done
    exits 0 "--ignore: 'shop' matches no function's name" cgreport --strict --ignore=log --ignore=shop -f tsv "$SHOP"
    cgreport --ignore=log -f tsv "$SHOP" | cmp - .out
    printf 'events: A\nfn=a\n1 5\ncfn=c\ncalls=1\n1 -1\nfn=b\ncfn=c\ncalls=1\n1 -1\nfn=c\n1 -2\n' >negative
    refuses 2 'event A has negative costs, which --ignore cannot share out' --ignore=a negative
}

test_filters_work_in_every_view_and_format() {
    for view in -c -g -t --callers -a --info -fdot -fjson -fcallgrind "-d$SHOP"; do
        cgreport "$view" --ignore=log "$SHOP" >report
        has report '--ignore=log'
        lacks report write
    done
    cgreport -f folded --focus='^sort$' "$LUA" >stacks
    same "$(cut -d ';' -f 1 stacks | cut -d ' ' -f 1 | sort -u | wc -l)" 1
    # Only what is cut on its way there is not under the match.
    awk '{ all += $NF } !/;sort[; ]/ { cut += $NF } END { exit cut > all / 100 }' stacks
    same "$(awk '{ sum += $NF } END { print sum }' stacks)" "$(column cumulative -m '^sort$' "$LUA")"
}

test_a_filtered_profile_is_still_marked_after_a_merge() {
    cgreport -f callgrind --focus=parse "$SHOP" >shared
    same "$(column self shared) / $(column estimate shared)" '320 270 230 30 0 / 1 1 1 1 1'
    cgreport shared >report
    has report 'Filter:  --focus=parse'
    cgreport -f callgrind --focus=term "$SHOP" >exact
    cmp <(cgreport -f tsv -e all exact) <(cgreport -f tsv -e all --focus=term "$SHOP")
}

test_a_comparison_is_of_what_the_filter_leaves() {
    printf 'events: A\nfn=main\n1 %d\ncfn=work\ncalls=1\n1 %d\nfn=work\n1 %d\n' 900 100 100 >old
    printf 'events: A\nfn=main\n1 %d\ncfn=work\ncalls=1\n1 %d\nfn=work\n1 %d\nfn=extra\n1 1\n' 800 110 110 >new
    cgreport -d old new --fail-above=5 >report
    exits 3 'A grew by 10 (10.00%)' cgreport -d old new --fail-above=5 --focus=work
    has .out "--focus=work keeps 10.00% of the old run's 1,000"
    has .out "--focus=work keeps 12.07% of the new run's 911"
    cgreport -f callgrind --focus=work old >part
    refuses 1 'the old profile has --focus=work, and the new one no filter' -d part new --fail-above=5
    exits 3 'A grew by 10' cgreport -d part new --fail-above=5 --focus=work
    has .out 'Filter:  --focus=work, on the old run'
    same "$(column new_self -d old new --focus=extra)" 1
    refuses 2 'in either profile' -d old new --skip=nothing
}

test_lines_follow_a_filter() {
    cgreport -a --counts -m '^parse$' --skip='^(log|write)$' "$SHOP" >report
    has report 'self 530 (53.00%)'
    same "$(awk '/^ +[0-9]+ +[0-9]+$/' report | xargs)" '180 7 300 8 50 9'
    cgreport -a --counts -m '^parse$' --ignore=term "$SHOP" >report
    same "$(awk '/^ +[0-9]+~ +[0-9]+$/' report | xargs)" '117~ 7 33~ 9'
    has report 'stacks have no lines'
    # Xdebug's rounding makes no calls on the lines that called a built-in.
    basename "$(sed -n 's/^fl=([0-9]*) \(.*\.php\)$/\1/p' "$MADE/xdebug.out")" | xargs touch -t 200001010000
    cgreport -a -I . -n 0 --skip=^php:: "$MADE/xdebug.out" >report
    same "$(grep -c '=>' report)" "$(cgreport -a -I . -n 0 "$MADE/xdebug.out" | grep '=>' | grep -vc php::)"
}

# --toggle-collect=luaY_parser measured the other profile.
test_focus_comes_close_to_a_measurement() {
    for profile in "--focus=^luaY_parser$ $LUA" "$PATHS/lua-only-luaY_parser.out"; do
        # shellcheck disable=SC2086
        cgreport -f tsv $profile | cut -f 2,5
    done | awk -F '\t' '$1 == "function" { side++; next } { cost[side, $1] += $2; names[$1]; all += side == 2 ? $2 : 0 }
        END { for (name in names) both += cost[1, name] < cost[2, name] ? cost[1, name] : cost[2, name]; exit both < 0.87 * all }'
}

test_groups_are_exact_where_stacks_are() {
    # Under lib(), which calls back into app.php, and in the require: the self costs add up to this.
    same "$(column cumulative --group-by=file -m lib.php "$FAULTS/loose-group.out")" 1020198
    same "$(column upper_bound --group-by=file "$FAULTS/loose-group.out")" '0 0 0'
    cgreport -f callgrind "$FAULTS/loose-group.out" >merged
    [ "$(column cumulative --group-by=file -m lib.php merged)" -le "$(column cumulative --match-file=lib.php merged | awk '{ print $1 + $2 }')" ]
}

test_classes_and_namespaces() {
    printf 'events: A\nfl=x\n' >profile
    printf 'fn=%s\n1 %d\n' 'a::B<int>::f()' 8 'a::B<char>::g()' 4 'a\C->h' 2 main 1 >>profile
    same "$(column function --group-by=class profile) / $(column self --group-by=class profile)" 'a::B a\C (no class) / 12 2 1'
    same "$(cgreport -f tsv --group-by=namespace profile | sed -n 2p | cut -f 2-5)" $'a\t\t\t14'
    cgreport --group-by=class -n 1 profile >report
    has report '   80.00     80.00          -   a::B'
    has report '2 more classes'
    refuses 2 '--match-file does not apply to --group-by=class' --group-by=class --match-file=x profile
}

test_xdebugs_memory_adds_up() {
    memory=$MADE/xdebug-memory.out
    cgreport -e mem "$memory" >report
    has report 'Total:   61,026,416 Memory_(bytes) (memory growth, 58.2 MiB)'
    has report 'the peak was 8,786,232 (8.4 MiB)'
    lacks report '~'
    cgreport -f callgrind "$memory" >merged
    cmp report <(cgreport -e mem merged)
    cgreport -a --counts -e mem -m churn "$memory" >report
    same "$(grep -F '=>' report | xargs)" '52,633,600 => php:internal:php::str_repeat (50 calls)'
}

test_memory_that_cannot_be_added_up_is_an_estimate() {
    cgreport -f callgrind "$MADE/xdebug-memory.out" | sed 's/^# cgreport format .*/# cgreport format 1/' >old
    sed '0,/^calls=1/s//calls=2/' "$MADE/xdebug-memory.out" >tangled
    cgreport -f callgrind tangled >merged
    for profile in old tangled merged; do
        same "$(column estimate -e all -m churn $profile)" '0 1'
    done
    cgreport -e mem tangled >report
    has report "calls have Xdebug's own figures for memory"
}
