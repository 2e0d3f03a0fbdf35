# shellcheck shell=bash
# Real profiles against answers from elsewhere.

# Rows in any order, less those that are all zero, with a cycle's number as 0 or 1.
normal() {
    awk -F '\t' -v OFS='\t' 'NR > 1 && ($5 || $6 || $8) { print $1, $2, $3, $4, $5, $6, $7, $8, ($9 > 0) }' | sort
}

test_profiles_match_their_tables() {
    for table in "$ROOT"/testdata/expected/*.tsv; do
        name=$(basename "$table" .tsv)
        profile=$MADE/$name
        [ -e "$profile" ] || profile=$ROOT/testdata/reported/$name
        events=$(awk -F '\t' 'NR > 1 && !seen[$1]++ { printf "%s%s", (n++ ? "," : ""), $1 }' "$table")
        cgreport --strict -f tsv -e "${events:-all}" "$profile" 2>/dev/null | normal >got
        normal <"$table" | diff - got || { echo "in $name" && return 1; }
    done
}

test_the_evaluator_has_its_measured_costs() {
    same "$(column cumulative -m '^(eval|compare|eval_args)$' "$EVALUATOR")" '5789925 1563507 1362782'
}

test_a_fresh_profile_agrees_with_toggle_collect() {
    needs valgrind
    # DWARF 4, since an older Valgrind cannot read what a newer clang writes.
    ${CC:-cc} -gdwarf-4 -O0 -o evaluator "$ROOT/testdata/sources/evaluator.c"
    valgrind -q --tool=callgrind ./evaluator
    for function in eval_args compare; do
        valgrind -q --tool=callgrind --callgrind-out-file=alone --toggle-collect=$function ./evaluator
        same "$(column cumulative --strict -m "^$function\$")" "$(sed -n 's/^totals: //p' alone)"
    done
}

test_the_times_of_a_parallel_make_are_estimates() {
    printf 'creator: remake 4.3\nevents: Wt\nfn=a\n1 60\nfn=b\n1 90\nfn=all\n1 100\n' >profile
    printf 'cfn=%s\ncalls=1 1\n1 %d\n' a 60 b 90 >>profile
    same "$(column cumulative -m all profile) $(column estimate profile)" '100 1 1 1'
    cgreport -f callgrind profile >merged
    refuses 1 'record without -j' -d merged profile --fail-above=2
}
