# shellcheck shell=bash
# Several commands and threads: their rows, their roots, and paths that keep them apart.

PIPELINE=("$PATHS"/pipeline/*)
GZIP_RUN=$PATHS/pipeline/callgrind.out.22730.gz

header_of() {
    gzip -dc "$1" | sed -n "s/^$2: *//p"
}

test_each_process_has_a_row_with_its_own_total() {
    needs gzip
    for file in "${PIPELINE[@]}"; do
        printf '%s\t%s\t%s\n' "$(header_of "$file" cmd)" "$(header_of "$file" totals)"{,}
    done | sort >expected
    cgreport -f tsv --group-by=process "${PIPELINE[@]}" | tail -n +2 | cut -f 2,5,6 | sort | diff expected -
    same "$(column self --group-by=process -m gzip.-9$ --focus='^_dl_start$' "${PIPELINE[@]}")" \
        "$(total --focus='^_dl_start$' "$GZIP_RUN")"
    refuses 2 'makes a table' --group-by=process --tree "$GZIP_RUN"
}

test_the_stacks_of_a_sum_are_those_of_each_command_under_its_own_root() {
    needs gzip
    for option in --cycles --skip=^_dl_ --group-by=object; do
        local view=(-f folded --full-paths --min-percent=0 --cycles "$option")
        cgreport "${view[@]}" "${PIPELINE[@]}" >sum 2>.err
        awk '{ cost = $NF; sub(/;.*/, ""); sum[$0] += cost } END { for (root in sum) print sum[root] }' sum | sort >roots
        for file in "${PIPELINE[@]}"; do header_of "$file" totals; done | sort | diff - roots
        same "$(grep -F /usr/bin/gzip sum | grep -c /usr/bin/sed)" 0
        grep '^/usr/bin/gzip -9;' sum | cut -d ';' -f 2- | sed 's/ [0-9]*$//' | sort >within
        cgreport "${view[@]}" "$GZIP_RUN" | sed 's/ [0-9]*$//' | sort >alone
        [ "$(comm -12 within alone | wc -l)" -ge $(($(wc -l <alone) * 9 / 10)) ]
    done
    cgreport --tree "${PIPELINE[@]}" >report
    has report '{22,747,093} /usr/bin/gzip -9'
    # A command is no function, so no pattern finds it.
    cgreport --tree -m gzip "${PIPELINE[@]}" >report
    has report 'No match'
}

test_an_object_costs_in_a_sum_what_it_costs_in_its_own_process() {
    needs gzip
    local object=(--group-by=object -m /gzip$)
    same "$(column cumulative "${object[@]}" "${PIPELINE[@]}")" "$(column cumulative "${object[@]}" "$GZIP_RUN")"
    same "$(column upper_bound "${object[@]}" "${PIPELINE[@]}")" 0
}

test_the_header_names_the_process_that_started_the_others() {
    needs gzip
    cgreport -f callgrind "${PIPELINE[3]}" "${PIPELINE[@]::3}" >merged
    for report in "$(cgreport "${PIPELINE[3]}" "${PIPELINE[@]::3}")" "$(cgreport merged)"; do
        same "${report%%$'\n'*}" 'Command: make (and 3 others)'
    done
    refuses 2 'a merged profile does not tell its commands apart' --group-by=process merged
    refuses 2 'a merged profile does not tell its commands apart' --process=make merged
}

test_process_reads_only_the_commands_that_match() {
    needs gzip
    cmp <(cgreport -f tsv --process=^/usr/bin/gzip "${PIPELINE[@]}") <(cgreport -f tsv "$GZIP_RUN")
    cgreport --process=^make --process=bin/sed "${PIPELINE[@]}" >report
    has report 'only 2 of 4 parts'
    refuses 2 "the commands are 'make', " --process=absent "${PIPELINE[@]}"
}

# run_of COMMAND COST: a profile of one function.
run_of() {
    printf 'cmd: %s\nevents: Ir\nfl=a.c\nfn=f\n1 %s\n\n' "$@"
}

test_commands_that_differ_in_a_temporary_name_are_compared() {
    { run_of 'cc a.c' 1 && run_of '/old/as /tmp/x1.s' 10 && run_of 'rm x' 5; } >old
    { run_of 'cc a.c' 2 && run_of '/new/as /tmp/y2.s' 30 && run_of 'ld a.o' 7; } >new
    same "$(cgreport -f tsv --group-by=process -d old new | tail -n +2 | cut -f 2,5,6 | tr '\t\n' ':,')" \
        'as ...:10:30,ld a.o:0:7,rm x:5:0,cc a.c:1:2,'
    run_of 'cc a.c' 1 >alone
    same "$(cgreport -f folded -d alone new | sort | tr '\n' ,)" '/new/as /tmp/y2.s;f 0 30,cc a.c;f 1 2,ld a.o;f 0 7,'
}

test_each_thread_has_a_row_named_by_its_start_function() {
    build bench
    cgreport -f tsv --group-by=thread -s name --run ./bench thread >report 2>.err
    same "$(tail -n +2 report | cut -f 2,5,10 | tr '\t\n' ' ,')" \
        "thread 1: main $(total --thread=1 @1) 0,thread 2: mix $(total --thread=2 @1) 0,"
    cat .cgreport/1/callgrind.out.* | cgreport -f tsv --group-by=thread -s name | cmp - report
    refuses 2 'Callgrind does so with --separate-threads=yes' --group-by=thread "$EVALUATOR"
}

test_a_forked_child_makes_the_costs_of_threads_estimates() {
    build family
    cgreport --group-by=thread --run ./family >report 2>.err
    grep -qE '~ .* thread 2: in_thread, in \./family$' report
    has report 'Record without --thread and --group-by=thread.'
}
