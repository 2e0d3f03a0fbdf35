# shellcheck shell=bash
# Wrong usage, pipes and terminals.

test_wrong_usage_is_exit_2() {
    while IFS='|' read -r options message; do
        # shellcheck disable=SC2086
        refuses 2 "$message" "$SHOP" $options </dev/null
    done <<END
--bogus|unknown option --bogus
-x|unknown option -x
--co|--counts, --context, --color
--sort|--sort needs a value
--cycles=1|--cycles takes no value
--sort=size|self, cumulative, calls or name
--format=xml|text, tsv, csv, json, dot, folded, callgrind, markdown or html
--limit=-1|whole number
--limit=1x|whole number
--min-percent=101|from 0 to 100
--threshold=nan|from 0 to 100
--event=X|the events are Ir Dr
--event=Ir,|the events are Ir Dr
--match=(|regular expression
--rename=x|s/RE/TEXT/
-g -t|different views
-t -f tsv|cannot express --tree
-c -f csv|does not apply to --format=csv
-n 3 -f callgrind|does not apply
-m x -f folded|does not apply
-t -e all|one event
-t -s name|does not apply to --tree
--context=1|needs --annotate
-a -I nowhere|No such file
--fail-above=1|needs --diff
--noise=1|--noise needs --diff
--fail-below=1|--fail-below needs --diff
-d $SHOP --fail-below=101|from 0 to 100
-d $SHOP --fail-above=2,5|no comma in it
-d $SHOP --noise=1,000|no comma in it
-d $SHOP --fail-above=Ir:|takes a percentage
-d $SHOP --fail-above=:2|no event ''
-d $SHOP -f folded --noise=1|does not apply
-d $SHOP --info|different views
-d $SHOP -c|does not apply
-d $SHOP -f dot|cannot express --diff
-g -f html|cannot express --graph
-f html --per-call|does not apply to --format=html
-f html -I .|needs --annotate
-f html --context=1|needs --annotate
-f html -a --instructions|does not apply to --format=html
-f html -a --group-by=line|makes a table
-f json -a -d $SHOP|cannot express --annotate with --diff, whose formats are: text, markdown, html
-t -f markdown|cannot express --tree
-d $SHOP $SHOP|compares with one FILE
-d $SHOP --fail-above=1 -m x|does not change
--group-by=object --match-file=x|does not apply
--color=always -f json|does not apply
--inlines --info|does not apply to --info
--old-source-dir=.|needs --diff, with --annotate
-d $SHOP --old-source-dir=.|needs --diff, with --annotate
-d $SHOP -a --instructions -f markdown|does not apply to --format=markdown
-a -f markdown|cannot express --annotate
-I .|needs --annotate
-a --instructions --group-by=file|does not apply
--group-by=line -t|makes a table
--group-by=source -f dot|makes a table
--group-by=line -c|does not apply
--group-by=line -I . -f tsv|does not apply
--width=80 -f tsv|does not apply
--width=wide|whole number
- -|only once
END
    refuses 2 'it could be D1mr D1mw' -e d1 "$MADE/valgrind-events.out"
}

test_a_closed_pipe_is_quiet_and_a_full_disk_is_not() {
    "$TOOLS/generate" callgrind 5000 >big
    cgreport big 2>errors | head -n 1 >/dev/null
    diff /dev/null errors
    [ ! -w /dev/full ] || exits 1 'cannot write the report' sh -c 'cgreport big >/dev/full'
}

test_color() {
    terminal 200 cgreport "$SHOP" >screen
    has screen $'\033[31m36.00'
    cmp <(NO_COLOR=1 terminal 200 cgreport "$SHOP") <(cgreport "$SHOP")
    cmp <(TERM=dumb terminal 200 cgreport "$SHOP") <(cgreport "$SHOP")
    for view in -c -g -t -a; do
        cgreport $view --color=always "$SHOP" | sed $'s/\033\\[[0-9]*m//g' | cmp - <(cgreport $view "$SHOP")
    done
}

slowly() {
    head -n 100 "$EVALUATOR"
    sleep 0.8
    tail -n +101 "$EVALUATOR"
}

test_a_slow_read_shows_progress_in_a_terminal_and_clears_it() {
    slowly | cgreport 2>errors >/dev/null &
    slowly | terminal 80 cgreport --color=never >screen
    wait $!
    diff /dev/null errors
    has screen $'\rcgreport: reading standard input'
    has screen $'   \rCommand:'
}
