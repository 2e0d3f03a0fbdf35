# shellcheck shell=bash
# Names as people type and read them.

test_a_pattern_is_tried_on_short_names_and_then_as_text() {
    { printf 'events: A\nob=/bin/app\nfl=/src/a.cpp\n' && printf 'fn=%s\n1 %d\n' \
        'ns::lexer<std::map<int, int>, A>::get()' 1 'ns::forget()' 2 'V::operator[](long)' 4 \
        'App\Node\Lexer->run' 8 'lexer::get_raw' 16 'char* copy<char>(char*, int)' 32; } >profile
    while IFS='|' read -r pattern cost; do
        same "$pattern $(total -m "$pattern" profile </dev/null)" "$pattern $cost"
        same "$(total --focus="$pattern" profile </dev/null)" "$cost"
        same "$(total --exclude="$pattern" profile </dev/null)" $((63 - cost))
    done <<'END'
lexer::get|16
ns::lexer::get|1
^copy$|32
operator[]|4
App\Node\Lexer->run|8
char* copy<char>(char*, int)|32
ns::...::get|1
a.cpp:ns::lexer::get[app]|1
END
    same "$(total -m 'b.cpp:ns::lexer::get' profile)" 0
    refuses 2 'not a POSIX extended regular expression' -m 'W::operator[]' profile
    same "$(total --group-by=line -m 'shop.c:7 parse[shop]' "$SHOP")" 180
    same "$(total --group-by=source -m 'inline.h[shop]' "$SHOP")" 50
    printf 'events: A\nfl=C:\\www\\a[1].php\nfn=f\n1 1\n' >windows
    same "$(total --match-file='www\a[1].php' windows)" 1
}

test_a_comparison_reads_a_pattern_one_way_for_both_sides() {
    printf 'events: A\nfn=f(int)\n1 1\nfn=f\n1 2\n' >old
    printf 'events: A\nfn=f(int)\n1 5\nfn=g\n1 2\n' >new
    same "$(column function -d old new -m '^f$')" f
}

test_a_label_from_a_narrow_report_finds_its_function() {
    for profile in "$MADE"/valgrind-{cxx,rust}.out; do
        cgreport --width=70 --counts --match-object='cxx|demo' -m :: "$profile" | grep -E '^ +[0-9].*[a-z]' | sed -n 1,40p >rows
        while read -r _ self _ label; do
            column self -m "$label" "$profile" </dev/null | tr ' ' '\n' | grep -qx "${self//,/}" || same "$label" found
        done <rows
    done
}

test_every_text_view_fits_a_width_in_a_pipe() {
    for profile in "$MADE"/valgrind-{cxx,rust}.out; do
        for view in -c -g -t --callers -a --per-call --group-by=line --group-by=source --full-paths "-d$EVALUATOR" --info; do
            rows=(-n 0)
            [ "$view" != --info ] || rows=()
            cgreport --width=80 "$view" "${rows[@]}" "$profile" >report 2>/dev/null
            same "$(tr -d '\200-\277' <report | awk 'length > 80')" ''
        done
    done
    cgreport --width=80 "$MADE/valgrind-rust.out" >report
    has report '   std::...::thread_info::set_current_info'
    cmp <(terminal 50 cgreport --color=never --width=0 -n 0 "$LUA" | tr -d '\r') <(cgreport "$LUA")
}

test_a_pasted_name_that_is_no_useful_pattern_chooses_one_function() {
    { printf 'events: A\n' && printf 'fn=%s\n1 %d\n' 'App\Printer->p' 1 'App\Printer->pStmt' 2 \
        'App\Printer->print' 4 'run()' 8 'rerun()' 16 eval 32 eval_args 64; } >profile
    while IFS='|' read -r pattern cost; do
        same "$pattern $(total -m "$pattern" profile </dev/null)" "$pattern $cost"
        same "$(total --focus="$pattern" profile </dev/null)" "$cost"
    done <<'END'
App\Printer->p|1
App\Printer->pr|4
App\Printer->|7
run()|8
run|24
eval|96
END
}
