# shellcheck shell=bash
# The screens of --browse, in tmux. Their figures are compared with the TSV and the text views.

in_tmux() {
    LC_ALL=C.UTF-8 tmux -u -f /dev/null -S "tmux.$SESSIONS" "$@"
}

# start_tmux COLUMNSxLINES COMMAND: a new terminal, in place of any earlier one.
start_tmux() {
    needs tmux
    [ -z "${SESSIONS:-}" ] || in_tmux kill-server 2>/dev/null || :
    SESSIONS=$((${SESSIONS:-0} + 1))
    trap 'in_tmux kill-server 2>/dev/null || :' EXIT
    rm -f status
    SHELL=/bin/sh in_tmux new-session -d -x "${1%x*}" -y "${1#*x}" "$2"
}

# eventually COMMAND...: tries until it succeeds, for a minute or more.
eventually() {
    for ((try = 0; try < 3000; try++)); do
        "$@" && return
        sleep 0.02
    done
    echo "never: $*" && cat screen errors 2>/dev/null
    return 1
}

# shows TEXT: copies the terminal to the file "screen", and looks for the text.
shows() {
    in_tmux capture-pane -p >screen
    grep -qF -e "$1" screen
}

hides() {
    ! shows "$1"
}

# A drawing can reach tmux in pieces, so two copies of the terminal have to agree.
is_drawn() {
    mv screen screen.before
    shows ''
    cmp -s screen.before screen
}

# browse_with COLUMNSxLINES COMMAND: runs a shell command that starts the browser.
browse_with() {
    start_tmux "$1" "$2 2>errors; echo \$? >status.new; mv status.new status; cat"
    eventually shows 'q quit'
    press
}

browse() {
    printf '%q ' exec cgreport --browse "${@:2}" >arguments
    browse_with "$1" 'bash arguments'
}

# press KEY...: sends the keys, and waits for their screen. Z is no key, and Ctrl-L only redraws.
press() {
    in_tmux send-keys -- "$@" Z
    eventually shows 'That key does nothing'
    in_tmux send-keys C-l
    eventually hides 'That key does nothing'
    eventually is_drawn
}

# says TEXT KEY...: the keys bring up a text, which the next key would take away.
says() {
    in_tmux send-keys -- "${@:2}"
    eventually shows "$1"
    eventually is_drawn
}

has_size() {
    [ "$(stty size <"$(in_tmux display -p '#{pane_tty}')")" = "${1#*x} ${1%x*}" ]
}

# resize COLUMNSxLINES: tmux may wait a moment before it tells the program.
resize() {
    in_tmux resize-window -x "${1%x*}" -y "${1#*x}"
    eventually has_size "$1"
}

# quits STATUS
quits() {
    in_tmux send-keys q
    eventually test -f status
    same "$(cat status)" "$1"
}

# The rows between the headings and the rule, with single blanks and no commas in numbers.
body() {
    sed -E '1,/ (file:function.*|line|address|benchmark, event)$/d; /^--[- ]/,$d; /^$/d' screen |
        sed -E 's/([0-9]),([0-9])/\1\2/g; s/([0-9]),([0-9])/\1\2/g; s/^ +//; s/ +/ /g; s/ <cycle [0-9]+>$//'
}

# The line that has the whole name under the cursor.
cursor_name() {
    tail -n 2 screen | head -n 1
}

# The count of the frame under a tree's cursor, which a flame graph gives beside its name.
cursor_cost() {
    press f
    cursor_name | sed -E 's/^[^(]*\(([0-9,]+).*/\1/'
}

# Presses y, and writes the command to the file "asked".
ask_command() {
    says 'cgreport ' y
    in_tmux capture-pane -p -J | grep '^cgreport ' >asked
}

# rows_of COUNT ARGUMENT...: the first rows of the TSV, as "cumulative self calls name".
rows_of() {
    paste -d ' ' <(column cumulative "${@:2}" | tr ' ' '\n') <(column self "${@:2}" | tr ' ' '\n') \
        <(column calls "${@:2}" | tr ' ' '\n') <(column function "${@:2}" | tr ' ' '\n') | sed -n "1,$1p"
}

# The rows of a table in counts, without marks, files and objects.
table_rows() {
    body | sed -E 's/[~*] / /g; s/ [^ ]*:([^:])/ \1/; s/\[[^]]*\]$//' | sed -n "1,$1p"
}

test_the_browsers_table_has_the_figures_of_the_tsv() {
    browse 200x60 "$LUA"
    has screen 'Functions by self'
    has screen '11.56%'
    same "$(body | wc -l)" 54
    press %
    diff <(table_rows 30) <(rows_of 30 "$LUA")
    press s s
    has screen 'Functions by calls'
    diff <(table_rows 30) <(rows_of 30 -s calls "$LUA")
    press r
    diff <(table_rows 1 | cut -d ' ' -f 1-3) <(rows_of 1 -s calls -r "$LUA" | cut -d ' ' -f 1-3)
    press G
    has screen "$(grep -c '' <(cgreport -f tsv "$LUA" | tail -n +2) | sed 's/.*/&\/&/')"
    quits 0
    diff /dev/null errors
}

test_the_browser_follows_callers_and_callees_and_goes_back() {
    browse 80x24 --counts "$SHOP"
    press j j
    cp screen table
    press Enter
    prints body <<'END'
recursive 1/2 shop.c:term[shop]
850 1/2 shop.c:main[shop]
^ 2 callers
850 230 2 => shop.c:parse[shop]
v 2 callees
400 1/1 shop.c:term[shop]
300 3/4 log.c:log[libc.so]
END
    press j j
    cp screen function
    press Enter
    has <(body) '400 40 4 => log.c:log[libc.so]'
    press % t e F BSpace BSpace Escape
    diff function screen
    press BSpace
    diff table screen

    # The place in a long list, and the folds of a tree, come back too.
    browse 80x24 "$LUA"
    press NPage NPage k k k
    cp screen table
    press t j l l j l k k h
    cp screen tree
    press Enter f Enter BSpace BSpace BSpace
    diff tree screen
    press BSpace
    diff table screen
}

test_the_browsers_trees_fold_and_start_past_the_start_up_code() {
    browse 100x30 --counts "$SHOP"
    press t
    prints body <<'END'
1000 - shop.c:main[shop]
850 - shop.c:parse[shop]
400 + shop.c:term[shop]
300 - log.c:log[libc.so]
270~ log.c:write[libc.so]
100 + log.c:log[libc.so]
END
    same "$(cursor_name)" 'log.c:write[libc.so]'
    press h h k l
    same "$(body | sed -n 3,5p | xargs)" '400 - shop.c:term[shop] 80 shop.c:parse[shop] 300 + log.c:log[libc.so]'
    press g Space
    same "$(body)" '1000 + shop.c:main[shop]'
    press / l o g Enter c
    prints body <<'END'
400 100.00% - log.c:log[libc.so]
300 75.00% - shop.c:parse[shop]
300 75.00% shop.c:main[shop]
100 25.00% shop.c:main[shop]
END
    press s
    same "$(body | sed -n 2p)" '100 25.00% shop.c:main[shop]'
    press t t
    has screen 'Tree of log'
    same "$(body | xargs)" '400 100.00% - log.c:log[libc.so] 360 90.00% log.c:write[libc.so]'

    browse 80x24 --tree "$LUA"
    same "$(body | head -n 1)" '99.95% - lua.c:main[lua]'
    has screen '-- ~ An estimate'
    press g
    has screen '(below main)'
}

test_the_browsers_flame_graph_zooms() {
    NO_COLOR=1 browse 100x24 "$SHOP"
    press f
    cp screen whole
    # A column is 10 of the 1000, so term is 40 wide, and the second log begins at 85.
    same "$(sed -n 3,5p screen)" "$(printf '%s\n%-85s%s\n%-40s%-45s%s' '|main' '|parse' '|log' '|term' '|log' '|write')"
    same "$(cursor_name)" '27.00%~ (270~)  log.c:write[libc.so]'
    press k h Enter
    same "$(cursor_name)" '40.00% (400)  shop.c:term[shop]'
    same "$(sed -n 3,5p screen | xargs)" '|parse |term |parse'
    press BSpace l j
    diff whole screen
    press / t e r m Enter
    has screen '#term'
    press Enter Enter
    has screen 'Callers and callees of term'
}

test_the_browsers_source_opens_at_the_hottest_line() {
    printf '#!/bin/sh\nprintf "%%s\\n" "$@" >edited\n' >editor
    chmod +x editor
    mkdir 'my src'
    cp "$ROOT/testdata/sources/shop.c" 'my src'
    EDITOR='./editor -w' browse 100x30 -I 'my src' --counts "$SHOP"
    press / m a i n Enter a
    same "$(cursor_name)" 'my src/shop.c:3'
    has screen '3          parse();'
    says 'Hot line 2 of 3' Tab
    press
    same "$(cursor_name)" 'my src/shop.c:4'
    press BTab Enter
    has screen 'Source of parse'
    same "$(cursor_name)" 'my src/shop.c:8'
    press o
    same "$(tr '\n' '|' <edited)" '-w|+8|./my src/shop.c|'
    has screen 'Source of parse'
    # The screen still has the old text, and the editor is sent to where the line is now.
    sed -i.old '1s/^/\/\/ more\n/' 'my src/shop.c'
    press o
    has edited +9
    says 'needs addresses' m
    press Enter
    has screen 'Source of log'
    says 'There is no source file to open: /libc/log.c' o
}

test_the_browser_shows_machine_code_and_inlined_functions() {
    compile_hot
    record ./hot
    browse_with 120x40 'cat profile | cgreport -i --counts'
    press / s p i n Enter m
    has screen 'Machine code of spin'
    has screen '(taken 6,997 times)'
    has screen "self $(cgreport --counts -m '^spin$' profile | awk '/:spin/ { print $2 }') "
    press BSpace Escape i g
    has screen 'with inlines'
    diff <(table_rows 3 | cut -d ' ' -f 1,2) <(rows_of 3 --inlines profile | cut -d ' ' -f 1,2)
    press i g
    diff <(table_rows 3 | cut -d ' ' -f 1,2) <(rows_of 3 profile | cut -d ' ' -f 1,2)

    cp profile other
    browse 120x40 other
    touch -d tomorrow other
    says 'other has changed since it was read' m

    # A screen that can no longer be made gives way to the one before it.
    browse 120x40 --strict profile
    press / s p i n Enter m
    rm hot
    says 'not found' %
    has screen 'Functions by self'
}

test_the_browser_searches_names_as_they_are_shown() {
    { printf 'events: A\nfl=evaluator.cc\n' && printf 'fn=%s\n1 %d\n' spin 9 \
        'ns::lexer<std::map<int, int>, A>::scan(char)' 7 eval 5 Eval_args 3; } >profile
    browse 80x24 profile
    says '1 of 1' / l e x e r : : s c
    has <(cursor_name) '::scan(char)'
    says 'no match' x
    says '1 of 2' C-u e v a l
    same "$(cursor_name)" evaluator.cc:eval
    press Escape
    same "$(cursor_name)" evaluator.cc:spin
    press / e v a l Enter n
    same "$(cursor_name)" evaluator.cc:Eval_args
    press n
    same "$(cursor_name)" evaluator.cc:eval
    says '1 of 1' / E v
    says '1 of 4' C-u . c c
}

test_the_browsers_filters_and_events_are_those_of_the_options() {
    browse 200x60 --counts "$LUA"
    press / l u a Y _ p Enter
    cp screen before
    press F g
    has screen "$(cgreport --focus='^luaY_parser$' "$LUA" | grep '^Filter')"
    diff <(table_rows 20) <(rows_of 20 --focus='^luaY_parser$' "$LUA")
    press S g
    diff <(table_rows 20) <(rows_of 20 --focus='^luaY_parser$' --skip='^llex$' "$LUA")
    press u u
    diff before screen
    press Enter I
    has screen 'Functions by self'
    diff <(table_rows 20) <(rows_of 20 --ignore='^luaY_parser$' "$LUA")

    browse 80x24 --counts "$SHOP"
    press e
    has screen '100 Dr'
    diff <(table_rows 5) <(rows_of 5 -e Dr "$SHOP")
    press E
    has screen '1,000 Ir'
    # u takes back the filter, and nothing that was changed after it.
    press I e s u
    has screen '100 Dr'
    has screen 'by cumulative'
}

# Two static functions have one name, and a clone has another name on each side.
test_a_filter_of_the_browser_takes_just_the_chosen_function() {
    for side in 'old f.isra.0 1' 'new f.isra.1 2'; do
        read -r file clone cost <<<"$side"
        printf 'events: A\nfl=a.c\nfn=get\n1 %d00\nfn=%s\n1 %d0\nfl=b.c\nfn=get\n1 %d\n' \
            "$cost" "$clone" "$cost" "$cost" >"$file"
    done
    browse 100x24 new
    press I
    has screen 'Total:   22 A'
    browse 100x24 --diff old new
    press j I
    has screen 'Total:   101 -> 202 A'
}

test_the_browsers_command_prints_its_screen() {
    cp "$MADE/xdebug-twig.out.gz" "it's.gz"
    browse 200x50 -e Time --skip='^php::' "it's.gz"
    for keys in '% s s' 'j j Enter' 'k c' 't t' 'F a' 'u Enter g'; do
        # shellcheck disable=SC2086
        press $keys
        grep -oE '^ +[0-9][0-9,]+' screen | sed -n 1p | xargs >figure
        grep '^Total:' screen >total
        ask_command
        bash asked >report
        has report "$(cat total)"
        grep -qE "[ {]$(cat figure)[ }~*]" report
    done

    # A tree's command keeps the small frames that the screen has.
    browse 80x24 "$LUA"
    press j t
    ask_command
    has <(bash asked) "{$(cursor_cost)} malloc.c:_int_free"
}

test_the_browser_compares() {
    browse 120x30 --diff "$MADE/valgrind-before.out" "$MADE/valgrind-after.out" --fail-below=1
    has screen 'Verdict: FAIL'
    sides=(--diff "$MADE/valgrind-before.out" "$MADE/valgrind-after.out" -n 1)
    old=$(column old_self "${sides[@]}") new=$(column new_self "${sides[@]}")
    same "$(body | head -n 1 | cut -d ' ' -f 1-3)" "$old $new $((new - old))"
    old=$(column old_cumulative "${sides[@]}") new=$(column new_cumulative "${sides[@]}")
    for key in Enter c; do
        press $key
        has <(body) "$old $new $((new - old)) "
    done
    press f
    has screen ' -> '
    press F
    lacks screen Verdict
    quits 3
}

test_the_browser_opens_the_benchmarks_of_a_suite() {
    cp -r "$SUITE/base" "$SUITE/change" .
    : >change/fib.out
    rm change/fib.out.gz
    browse 100x24 --diff base change
    same "$(body | awk '/\.out/ && !/fib/ { print $1, $2 }' | sort | xargs)" \
        "$(cgreport -f tsv --diff base change 2>/dev/null | awk -F '\t' 'NR > 1 && !/fib/ { print $3, $4 }' | sort | xargs)"
    says 'empty; the program failed' Enter
    press / h a s h Enter
    cp screen list
    press Enter
    has screen "$(cgreport --diff base/hash.out.gz change/hash.out.gz | grep '^Change')"
    ask_command
    same "$(cat asked)" 'cgreport --diff=base/hash.out.gz change/hash.out.gz'
    press t BSpace BSpace
    diff list screen
    says 'Open a benchmark first' t
}

test_the_view_options_choose_the_first_screen() {
    while IFS='|' read -r options title; do
        # shellcheck disable=SC2086
        browse 80x24 $options "$SHOP" </dev/null
        has screen "$title"
        press BSpace
        has screen 'Functions by'
    done <<'END'
--graph -m log|Callers and callees of log
--tree -m parse| Tree
--callers| Callers
--annotate|Source of write
END
    browse_with 80x24 "bash -c 'cgreport -i --diff <(cat \"$SHOP\") - <\"$SHOP\"'"
    has screen 'No function changed.'
}

test_the_browser_records() {
    needs valgrind
    browse 80x24 --run /bin/true
    press
    has screen '/bin/true'
    quits 0
    has errors 'recorded @1'
}

test_the_help_lists_the_keys_and_the_notes() {
    browse 80x24 --tree "$LUA"
    says ' Keys' '?'
    for key in Enter Backspace t c f a m o / s e % i 'F I S u' y '? q'; do
        has screen "  $key "
    done
    says "$(cgreport --tree --width=80 "$LUA" | tail -n 1)" Escape '!'
    press Escape
    has screen ' Tree'
}

# random_keys SEED COUNT: key names for tmux, from a generator that is the same everywhere.
random_keys() {
    local keys=(j j j j k k h l Up Down Left Right PPage NPage g G Home End Enter Enter Enter Enter
        BSpace BSpace Escape Space Tab BTab t t c f f a a m o s r e E % i F I S u u y '?' '!' / n N C-l
        é F5 C-u) state=$1
    for ((i = 0; i < $2; i++)); do
        state=$(((state * 1103515245 + 12345) % 2147483648))
        echo "${keys[state / 65536 % ${#keys[@]}]}"
    done
}

# survives SEED ARGUMENT...: the browser takes random keys in windows of many sizes, and then quits.
survives() {
    local seed=$(($1 * 10)) keys
    EDITOR=true browse 80x24 "${@:2}" </dev/null
    for size in 80x24 200x60 1x1 13x5 40x2 3x50 80x24; do
        resize "$size"
        mapfile -t keys < <(random_keys $((++seed)) 60)
        in_tmux send-keys -- "${keys[@]}"
    done
    in_tmux send-keys Escape Escape
    quits 0
    lacks errors Sanitizer
}

test_random_keys_never_crash_the_browser_on_recordings() {
    compile_hot
    cgreport --quiet --save=old --run ./hot >/dev/null 2>&1
    compile_hot -O2
    cgreport --quiet --save=new --run ./hot >/dev/null 2>&1
    survives 1 --annotate --instructions -m spin new
    survives 2 --diff old new
}

test_random_keys_never_crash_the_browser() {
    local count=0
    while read -r options; do
        # shellcheck disable=SC2086
        survives $((++count)) $options
    done <<END
$LUA
--cycles -I $ROOT/testdata/sources $EVALUATOR
-e all --per-call $MADE/valgrind-events.out
--short-names $MADE/valgrind-cxx.out
--group-by=line $MADE/xdebug-memory.out
--group-by=object $MADE/valgrind-rust.out
$MADE/cachegrind-diff.out
$MADE/valgrind-nothing-collected.out
--diff $MADE/valgrind-before.out $MADE/valgrind-after.out
--diff $EVALUATOR --tree --cycles $MADE/valgrind-signal-in-cycle.out
--diff $SUITE/base $SUITE/change
END
}

test_the_readme_shows_a_real_screen() {
    browse 80x17 "$LUA"
    press / l u a C _ s t e p Enter Enter
    diff <(grep -A 16 -F 'Callers and callees of' "$ROOT/README.md") screen
}
