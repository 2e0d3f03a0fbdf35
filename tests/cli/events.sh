# shellcheck shell=bash
# Events by formula.

# weighted COLUMN EVENT=FACTOR...: each function's weighted sum, from the recorded events.
weighted() {
    awk -F '\t' -v column="$1" -v terms="${*:2}" '
        BEGIN { for (n = split(terms, term, "[ =]"); n > 0; n -= 2) factor[term[n - 1]] = term[n] }
        NR > 1 { sum[$2 "\t" $3 "\t" $4] += factor[$1] * $column }
        END { for (f in sum) if (sum[f]) print f "\t" sum[f] }' recorded | sort
}

test_formulas_and_built_in_events_are_sums_of_their_terms() {
    cgreport -f tsv -e all "$MADE/valgrind-events.out" >recorded
    while IFS='|' read -r event terms; do
        for column in 5 6; do
            cgreport -f tsv -e "$event" "$MADE/valgrind-events.out" </dev/null |
                awk -F '\t' -v column=$column 'NR > 1 && $column { print $2 "\t" $3 "\t" $4 "\t" $column }' | sort >ours
            [ -s ours ]
            weighted $column "$terms" | diff - ours
        done
    done <<'END'
Miss=D1mr+2*D1mw|D1mr=1 D1mw=2
Hit = Dr - D1mr|Dr=1 D1mr=-1
X=Bm*3|Bcm=3 Bim=3
L1m|I1mr=1 D1mr=1 D1mw=1
llm|ILmr=1 DLmr=1 DLmw=1
Bm|Bcm=1 Bim=1
CEst|Ir=1 Bcm=10 Bim=10 I1mr=10 D1mr=10 D1mw=10 ILmr=100 DLmr=100 DLmw=100
END
}

test_all_is_the_recorded_events() {
    same "$(column event -n 1 -e 'X=Ir+Dr,all,Y=2*X' "$SHOP")" 'X Ir Dr Y'
    same "$(column event -n 1 -e all "$MADE/valgrind-events.out" | wc -w)" 13
    cgreport "$MADE/valgrind-events.out" >report
    has report 'Bim L1m LLm Bm CEst (choose with --event)'
}

test_a_formula_works_in_every_view_and_in_the_gate() {
    sed 's/^events: .*/event: X = 2*Ir+Dr\n&/' "$SHOP" >defined
    for view in -c -g -t --callers -a --group-by=line --group-by=file --skip=log -ffolded -fdot -fjson; do
        cmp <(cgreport $view -e 'X=2*Ir+Dr' "$SHOP") <(cgreport $view -e X defined)
    done
    printf 'events: Bcm Bim\nfn=f\n1 90 10\n' >old
    printf 'events: Bim Bcm\nfn=f\n1 15 88\n' >new
    exits 3 'Bm grew by 3 (3.00%)' cgreport -d old new -e Bm --fail-above=2
    cgreport -d old new -e 'X=3*Bcm+Bim' --fail-above=0 >report
}

test_a_formula_that_cannot_work_says_why() {
    refuses 2 'needs Bcm, and the profile has only Ir Dr; record with valgrind' -e Bm "$SHOP"
    refuses 2 'needs D1mr, and the old profile has only Ir Dr' -e X=D1mr -d "$SHOP" "$MADE/valgrind-events.out"
    refuses 2 'there is an event Dr already' -e Dr=Ir "$SHOP"
    for formula in X= =Ir X=0.5*Ir 'X=Ir Dr' X=Ir+ 'X=(Ir)' X=Ir*Dr; do
        refuses 2 "'$formula' is no formula" -e "$formula" "$SHOP"
    done
    refuses 2 'needs a name, as in Sum=Ir+Dr' -e Ir+Dr "$SHOP"
    exits 0 'a term of event X is recorded in only 1 of 2 parts' cgreport -e X=Ir+Dr "$SHOP" "$EVALUATOR"
    refuses 1 '64 bits' -e X=9223372036854775807*Ir "$SHOP"
}

test_a_formula_is_no_surer_than_its_terms() {
    sed '0,/^calls=1/s//calls=2/' "$MADE/xdebug-memory.out" >tangled
    same "$(column estimate -e 'T=2*Time_(10ns),M=2*Memory_(bytes)' -m churn tangled)" '0 1'
}

# ones EVENT...: a profile in which each of them has the cost 1.
ones() {
    printf 'events: %s\nfn=f\n1%s\n' "$*" "$(printf ' 1%.0s' "$@")"
}

test_estimated_cycles_have_the_terms_that_were_recorded() {
    local caches=(Ir I1mr D1mr D1mw ILmr DLmr DLmw)
    same "$(ones "${caches[@]}" Bcm Bim Ge | total -e CEst)" $((1 + 30 + 300 + 20 + 20))
    same "$(ones "${caches[@]}" | total -e CEst)" $((1 + 30 + 300))
    same "$(ones Ir I1mr D1mr D1mw I2mr D2mr D2mw | total -e CEst)" $((1 + 30 + 300))
    same "$(ones Ir Ge | total -e CEst)" 21
    ones "${caches[@]}" | cgreport -e CEst >report
    has report 'Ir + 10 L1m + 100 LLm)'
    refuses 2 'record with valgrind --cache-sim=yes' -e CEst "$SHOP"
    ones Ir Ge >bus && ones Ir Ge Bcm Bim >both
    refuses 1 'the terms of CEst differ' -d bus both -e CEst
    mkdir a b && cp bus a/x && cp both b/x
    exits 3 '1 of 1 benchmark failed' cgreport -d a b --fail-above=CEst:1000
}

test_pprofile_is_read_by_its_time() {
    same "$(column event -n 1 "$MADE/pprofile.out")" microseconds
    cgreport -m '^main:15$' "$MADE/pprofile.out" >report
    grep -qE '^ +78\.66 ' report
    same "$(column estimate -e hits -m '^main:15$' "$MADE/pprofile.out")" 1
    cgreport -f callgrind "$MADE/pprofile.out" >merged
    for event in hits microseconds; do
        cmp <(cgreport -f tsv -e $event merged) <(cgreport -f tsv -e $event "$MADE/pprofile.out")
    done
    cmp <(cgreport -f tsv merged) <(cgreport -f tsv "$MADE/pprofile.out")
    sed -E 's/^([0-9]+ [0-9]+) [0-9]+ [0-9]+$/\1 0 0/' "$MADE/pprofile.out" >untimed
    same "$(column event -n 1 untimed)" hits
}
