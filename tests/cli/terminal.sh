# shellcheck shell=bash
# The terminal itself: how the browser takes it and gives it back, and how plain views fit it.

test_the_browser_needs_a_terminal() {
    refuses 2 '--browse needs a terminal' --browse "$SHOP"
    refuses 2 '--browse needs a terminal' -i --run touch ran
    [ ! -e ran ]
    for option in --format=tsv --info --width=80 --no-pager; do
        refuses 2 "${option%=80} does not apply to --browse" -i $option "$SHOP"
    done
}

# Starts the browser from a shell with job control, and notes the terminal's settings before it.
browse_from_shell() {
    start_tmux 80x24 "PS1='prompt ' bash --norc --noediting -i"
    eventually shows prompt
    in_tmux send-keys "stty -g >before; echo MAIN; sh -c 'echo \$\$ >pid; exec cgreport -i $*'" Enter
}

# is_restored STATUS: the browser ended so, and the shell has the terminal as it was.
is_restored() {
    eventually shows MAIN
    rm -f after
    in_tmux send-keys 'echo $? >status; stty -g >after' Enter
    eventually test -s after
    same "$(cat status)" "$1"
    diff before after
    same "$(in_tmux display -p '#{alternate_on} #{cursor_flag} #{wrap_flag}')" '0 1 1'
}

test_the_terminal_is_restored_however_the_browser_ends() {
    cp "$SHOP" shop
    for ending in 'q 0' 'C-c 130' 'TERM 143' 'HUP 129'; do
        browse_from_shell shop
        eventually shows 'q quit'
        case $ending in
        [TH]*) kill -s "${ending% *}" "$(cat pid)" ;;
        *) in_tmux send-keys "${ending% *}" ;;
        esac
        is_restored "${ending#* }"
    done
    # --strict makes an error of the first screen's warning, once the browser has the terminal.
    cp "$ROOT/testdata/sources/shop.c" .
    touch -d tomorrow shop.c
    browse_from_shell --strict --group-by=line -I . shop
    eventually shows 'newer than the profile'
    is_restored 1
}

test_the_browser_can_be_stopped_and_continued() {
    cp "$SHOP" shop
    browse_from_shell shop
    eventually shows 'q quit'
    press j Enter
    cp screen drawn
    in_tmux send-keys C-z
    is_restored 148
    in_tmux send-keys fg Enter
    eventually shows 'q quit'
    press
    diff drawn screen
    # A stop that cannot be caught leaves the terminal to the shell, which sets its own modes.
    kill -s STOP "$(cat pid)"
    eventually shows Stopped
    in_tmux send-keys fg Enter
    eventually hides Stopped
    press
    diff drawn screen
    in_tmux send-keys q
    is_restored 0
}

has_ended() {
    ! kill -0 "$1" 2>/dev/null || [[ $(cat "/proc/$1/stat" 2>/dev/null) = *') Z '* ]]
}

test_a_closed_terminal_ends_the_browser() {
    for prefix in '' "trap '' HUP;"; do
        browse_with 80x24 "$prefix sh -c 'echo \$\$ >pid; exec cgreport -i \"$SHOP\"'"
        in_tmux kill-server
        eventually has_ended "$(cat pid)"
    done
}

test_the_browser_follows_the_size_of_the_window() {
    browse 200x60 "$MADE/valgrind-cxx.out"
    press j j t
    cp screen large
    browse 80x24 "$MADE/valgrind-cxx.out"
    press j j t
    resize 200x60
    eventually shows "$(head -n 1 large)"
    press
    diff large screen
    resize 40x10
    press
    has <(tail -n 1 screen) 'q quit'
    has screen _dl_relocate_object
}

test_names_and_source_lines_stay_text_in_the_browser() {
    printf 'int \033[2Jx; /* \033]0;title\007 \xff */\n' >a.c
    long=$(printf '漢%.0s' {1..50})
    printf 'cmd: \033[31mred\nevents: A\nfl=a.c\nfn=\033[2Jwipe\033]0;title\007\n1 90\nfn=%s\n1 10\n' "$long" >profile
    browse 80x24 profile
    has screen '?[2Jwipe?]0;title?'
    has screen '?[31mred'
    press a
    has screen 'int ?[2Jx; /* ?]0;title? ? */'
    ask_command
    bash asked >report
    has report '== a.c:?[2Jwipe'
    press BSpace j
    # The whole name takes two lines, which are one to the terminal. The row is cut to the width.
    has <(in_tmux capture-pane -p -J) "a.c:$long"
    same "$(grep -F 10.00% screen | sed 's/漢/xx/g' | awk '{ print (length >= 79 && length <= 80) }')" 1
    press f
    has screen '10.00% (10)'
    lacks <(in_tmux display -p '#{pane_title}') title
}

test_no_color_leaves_the_browser_without_colours() {
    for keys in j f a; do
        browse 80x24 "$SHOP"
        press $keys
        has <(in_tmux capture-pane -p -e) '8;5;'
        NO_COLOR=1 browse 80x24 "$SHOP"
        press $keys
        in_tmux capture-pane -p -e >styled
        has styled '7m'
        same "$(grep -cE $'\033\\[([0-9]+;)*[34][0-8][;m]' styled || :)" 0
    done
}

# The plain views

terminal() {
    "$TOOLS/in-terminal" "$@"
}

test_a_table_fits_the_window_with_its_header_and_the_prompt() {
    for options in "$MADE/valgrind-cxx.out" "--cycles $EVALUATOR" "-e Ir,Dr $MADE/valgrind-events.out" \
        "-d $MADE/valgrind-cxx.out $MADE/valgrind-rust.out"; do
        # shellcheck disable=SC2086
        PAGER=true terminal 70 cgreport --color=never $options >screen
        has screen Total:
        # A row takes two lines at the most.
        [[ $(wc -l <screen) = 2[23] ]]
    done
    terminal 70 cgreport --color=never "$MADE/valgrind-cxx.out" >screen
    rows=$(grep -cE '^ +[0-9]+\.[0-9]{2}' screen)
    has screen "Not shown: $(($(wc -l <"$ROOT/testdata/expected/valgrind-cxx.out.tsv") - 1 - rows)) more functions"
    for view in -c -g -t -a --callers --per-call "-d$MADE/valgrind-cxx.out"; do
        terminal 80 cgreport --color=never "$view" -n 0 "$MADE/valgrind-rust.out" >screen
        same "$(awk 'length > 80' screen | tr -d '\200-\277' | awk 'length > 80')" ''
    done
    cmp <(terminal 40 cgreport -f tsv "$EVALUATOR") <(cgreport -f tsv "$EVALUATOR")
}

test_long_text_goes_through_the_pager() {
    terminal 80 cgreport -t --no-pager "$LUA" >whole
    [ "$(wc -l <whole)" -gt 24 ]
    # shellcheck disable=SC2016
    PAGER='echo "$LESS" >options; cat >paged' prints terminal 80 cgreport -t "$LUA" </dev/null
    cmp paged whole
    same "$(cat options)" FRX
    rm paged
    export PAGER='cat >paged'
    terminal 80 cgreport "$SHOP" >screen
    terminal 80 cgreport -t --no-pager "$LUA" >screen
    terminal 80 cgreport -f tsv "$LUA" >screen
    cgreport -t "$LUA" >screen
    [ ! -e paged ]

    # A pager that reads nothing changes no status, and one that is missing loses no report.
    PAGER=true exits 3 '' sh -c "'$TOOLS/in-terminal' 80 cgreport -n 0 --fail-above=1 -d '$EVALUATOR' '$LUA' >&2"
    for pager in no-such-pager ./whole false ' '; do
        has <(PAGER=$pager terminal 80 cgreport -t "$LUA") Leaves
    done
    unset PAGER
    mkdir bin
    ln -s "$(command -v cgreport)" bin
    PATH=$PWD/bin "$TOOLS/in-terminal" 80 cgreport -t "$LUA" | cmp - whole
    printf '#!/bin/sh\necho "$*" >options\n' >bin/less
    chmod +x bin/less
    prints env PATH="$PWD/bin" "$TOOLS/in-terminal" 80 cgreport -t "$LUA" </dev/null
    same "$(cat options)" -FRX
}
