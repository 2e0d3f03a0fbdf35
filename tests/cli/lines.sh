# shellcheck shell=bash
# --group-by=source and --group-by=line, and lines in a merged profile.

test_lines_as_rows() {
    cp "$ROOT/testdata/sources/shop.c" .
    touch -t 200001010000 shop.c
    prints cgreport --group-by=line -I . -m parse "$SHOP" <<'END'
Command: ./shop
Total:   1,000 Ir (instructions executed)
Also:    Dr (choose with --event)

cumulative   self      calls
 percent    percent     made    file:line function
   18.00~    18.00          0   shop.c:7 parse[shop]  | void parse(void) {
    5.00~     5.00          0   inline.h:9 parse[shop]
   70.00~     0.00          4   shop.c:8 parse[shop]  | term(); log();

Sources not found (name their directory with -I):
  /src/inline.h

Not shown: 7 more lines, 77.00% of self cost; not matched.

~ An estimate: the function has inlined code, and the profile does not say which lines inlined it. A recording made with --run knows those lines. See cgreport(7).
END
    sed '/^f[ie]=/d' "$SHOP" | cgreport --group-by=line -m parse >report
    grep -qE '^ +70.00\* +0.00 +4 +shop.c:8 ' report
    has report '* An upper bound: this line makes calls that can come back to it'
    same "$(cgreport --group-by=line -f tsv --match-file=inline "$SHOP" | xargs)" \
        'event function file object self cumulative upper_bound calls cycle estimate line Ir parse /src/inline.h /bin/shop 50 50 0 0 0 1 9'
    same "$(cgreport --group-by=source -f csv -m inline "$SHOP" | tail -n 1)" $'Ir,,/src/inline.h,/bin/shop,50,50,0,0,0,1,\r'
    cgreport --group-by=line -f json "$SHOP" >report
    has report '"name": "parse", "file": "/src/inline.h", "object": "/bin/shop", "line": 9,'
}

test_lines_that_tie_go_by_number() {
    printf 'events: A\nfl=a.c\nfn=f\n100 1\n9 1\n10 1\n' >profile
    same "$(column line --group-by=line profile)" '9 10 100'
}

test_sources_agree_with_callgrind_annotate() {
    needs callgrind_annotate
    for profile in "$MADE"/valgrind-{rust,instr-jumps}.out "$LUA"; do
        cgreport -f callgrind "$profile" >merged
        cgreport -f tsv --group-by=source "$profile" |
            awk -F '\t' 'NR > 1 && $5 { sum[$3] += $5 } END { for (file in sum) print file, sum[file] }' | sort >ours
        [ "$(wc -l <ours)" -gt 100 ]
        for input in "$profile" merged; do
            callgrind_annotate --auto=no --show-percs=no --threshold=100 "$input" |
                awk '/^ *[0-9,]+  [^ ]+:/ { gsub(",", "", $1); sub(":.*", "", $2); sum[$2] += $1 }
                    END { for (file in sum) if (sum[file]) print file, sum[file] }' | sort | diff - ours
        done
    done
}

test_lines_and_sources_add_up_to_the_total_under_any_filter() {
    for filter in --strict --focus=luaY_parser --ignore=luaC_step --skip='^luaM_|alloc'; do
        for grouping in source line; do
            same "$(total --group-by=$grouping "$filter" "$LUA")" "$(total "$filter" "$LUA")"
        done
    done
    same "$(column estimate --group-by=line --ignore=term -m parse --limit=2 "$SHOP")" '1 1'
}

# A function shows that it has inlined code by a line before its first, or beyond the next function.
test_a_line_that_may_lack_inlined_code_is_marked() {
    printf '%s\n' 'creator: callgrind' 'events: A' fl=a.c fn=early '10 1' '3 1' fn=late '20 1' '45 1' \
        fn=plain '30 1' '31 1' 'totals: 6' >profile
    same "$(column line --group-by=line -s name profile) $(column estimate --group-by=line -s name profile)" \
        '3 10 20 45 30 31 1 1 1 1 0 0'
    same "$(column estimate --group-by=source profile)" 0
}

test_a_merged_profile_is_annotated_like_its_inputs() {
    cgreport -f callgrind "$LUA" "$EVALUATOR" >merged
    cmp <(cgreport -a -n 0 merged 2>/dev/null) <(cgreport -a -n 0 "$LUA" "$EVALUATOR" 2>/dev/null)
}

test_lines_that_were_shared_out_stay_estimates_in_a_merged_profile() {
    # The stacks say what f costs under g, and not on which of its lines.
    printf '%s\n' 'creator: callgrind' 'events: A' fn=main "cfn=g'main" calls=1 '1 10' "cfn=f'main" calls=1 '2 30' \
        "fn=g'main" "cfn=f'g'main" calls=1 '3 10' "fn=f'g'main" '4 10' "fn=f'main" '5 30' 'totals: 40' >profile
    cgreport -f callgrind --focus=g profile >merged
    same "$(column estimate -m f merged) $(column self -m f merged)" '0 10'
    same "$(column estimate --group-by=line -m f merged)" '1 1'
}

test_a_lookup_never_climbs_out_of_an_include_directory() {
    mkdir -p work tree/src
    echo secret >tree/key
    ln -s ../key tree/src/link.c
    printf 'events: Ir\nfl=../key\nfn=f\n1 1\nfl=/gone/../key\nfn=f\n1 1\nfl=link.c\nfn=f\n1 1\n' >profile
    cd work || exit
    cgreport -a -I ../tree/src ../profile >report
    lacks report secret
}
