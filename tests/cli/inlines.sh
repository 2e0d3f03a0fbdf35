# shellcheck shell=bash
# --inlines, the frames in a recording, and the filters by path.

FRAMES=cgreport-frames.txt
MINE=(--skip-file='^/usr/|^/rustc/' --skip-object='/lib[^/]*\.so')

# words COMPILER FLAG...: builds the program "words", and records it as words.run.
words() {
    needs "$1" valgrind c++filt addr2line llvm-addr2line
    local source=words.cc
    [ "$1" != rustc ] || source=words.rs
    [ -e $source ] || cp "$ROOT/testdata/sources/$source" .
    "$@" -o words $source
    store_run --save=words.run --quiet --run ./words
}

# asked TOOL PROGRAM: works out the inlined functions in the profile "spelled" from the tool's answer
# for each address. A row has a name, its self cost, and its self cost and calls where it is inlined.
asked() {
    awk -v object="ob=$PWD/$2" '/^ob=/ { is_ours = $0 == object } /^fn=/ { name = substr($0, 4); sub("\047[0-9]+$", "", name) }
        /^calls=/ { is_call = 1 } /^0x/ { if (is_ours) print $1 "\t" is_call + 0 "\t" $3 "\t" name; is_call = 0 }' spelled >costs
    # GNU addr2line names a static function of C++ rightly only in its second answer.
    awk '{ print $1; print $1 }' costs | "$1" -a -f -i -C -e "$2" | c++filt -i | sed -E 's/operator<<([a-z])/operator< <\1/g' |
        awk -F '\t' 'function finish(  i, seen) {
                if (answers % 2 || !answers) return
                row = answers / 2
                if (!is_call[row]) self[count > 1 ? chain[1] : host[row]] += cost[row]
                for (i = 1; i < count; i++) if (!seen[chain[i]]++) inlined[chain[i]] += cost[row]
            }
            NR == FNR { is_call[NR] = $2; cost[NR] = $3; host[NR] = $4; next }
            /^0x/ { finish(); answers++; count = line = 0; next }
            ++line % 2 { chain[++count] = $0 }
            END { finish(); for (name in inlined) print name "\t" self[name] + 0 "\t" inlined[name] }' costs -
}

# agrees TOOL PROGRAM LEAST: records the program with its addresses spelled out. The recording and its
# bare profile both have the tool's figures, for at least so many functions.
agrees() {
    local input own=(--match-object="/$2\$" -f tsv)
    store_run --save=spelled.run --quiet --valgrind=--{compress-pos=no,compress-strings=no,separate-callers=0} --run "./$2"
    cp spelled.run/callgrind.out.* spelled
    asked "$1" "$2" >theirs
    [ "$(wc -l <theirs)" -ge "$3" ]
    for input in spelled.run spelled; do
        cgreport --strict --inlines "${own[@]}" $input >ours
        awk -F '\t' 'NR == FNR { self[$2] += $5; all[$2] += $6; is_loose[$2] += $7 + $8; is_inlined[$2] += $12; next }
            !is_inlined[$1] || self[$1] != $2 || (!is_loose[$1] && all[$1] != $3) { print self[$1], all[$1], $0 }' ours theirs >wrong
        diff /dev/null wrong
        # The total stays, and so does the cumulative cost of each function that was not inlined.
        same "$(total --inlines $input)" "$(total $input)"
        cgreport "${own[@]}" $input >plain
        awk -F '\t' 'NR == FNR { all[$2] += $6; next } FNR > 1 { now[$2] += $6; is_inlined[$2] += $12 }
            END { for (name in now) if (!is_inlined[name] && now[name] != all[name]) print name }' plain ours | diff /dev/null -
    done
    # A usual recording has the same addresses as steps, and with callers.
    store_run --save=usual.run --quiet --run "./$2"
    cgreport --inlines "${own[@]}" -s name usual.run | cut -f 2-5 | cmp - <(cgreport --inlines "${own[@]}" -s name spelled | cut -f 2-5)
}

test_inlined_c_has_the_figures_that_addr2line_gives() {
    compile_hot
    store_run --run ./hot
    agrees addr2line hot 2
    same "$(column function --inlines -m '^(spin|step|scramble)$' -s name @1)" 'scramble spin step'
    same "$(column file --inlines -m '^(spin|step|scramble)$' -s name @1)" "$PWD/hot.h $PWD/hot.c $PWD/hot.c"
    same "$(column inlined --inlines -m '^(spin|step|scramble)$' -s name @1)" '1 0 1'
    same "$(column calls --inlines -m '^(spin|step|scramble)$' -s name @1)" '0 3 0'
    cgreport --inlines -m '^step$' @1 | grep -qE ' - +hot.c:step\[hot\]$'
    same "$(cgreport --inlines -f csv @1 | sed -n 1p)" "$(cgreport -f csv @1 | sed -n $'1s/\r/,inlined\r/p')"
}

test_inlined_cxx_has_the_figures_that_addr2line_gives() {
    for compiler in clang++ g++; do
        words $compiler -O2 -gdwarf-4
        agrees llvm-addr2line words 50
        # Callgrind has the function in the header that its first instruction came from.
        same "$(column file --inlines -m '^sum' words.run)" "$PWD/words.cc"
    done
    only addr2line -- --inlines -f tsv --match-object='/words$' spelled >by_gnu
    cgreport --inlines -f tsv --match-object='/words$' spelled | cmp - by_gnu
}

test_inlined_rust_has_the_figures_that_addr2line_gives() {
    words rustc -O -g
    agrees addr2line words 50
    local hot
    hot=$(grep -n 'the hot line' words.rs | cut -d : -f 1)
    cgreport --group-by=line -s cum -m '^words::count$' --match-file='/words\.rs$' -f tsv -n 1 words.run >line
    same "$(cut -f 7,10,11 line | sed -n 2p | xargs)" "0 0 $hot"
    [ "$(cut -f 6 line | sed -n 2p)" -gt $(($(total words.run) / 2)) ]
}

test_a_function_that_is_both_inlined_and_called_is_one_row() {
    needs g++ valgrind addr2line
    printf '%s\n' 'volatile int sink;' 'static inline __attribute__((always_inline)) void get(int n) { while (n--) sink++; }' \
        'struct A { __attribute__((always_inline)) static void put(int n) { while (n--) sink--; } };' \
        'void (*volatile pointers[])(int) = {get, A::put};' \
        'int main(int n, char **) { get(n * 1000); A::put(n * 1000); pointers[0](3000); pointers[1](3000); }' >both.cc
    g++ -O1 -gdwarf-4 -o both both.cc
    store_run --run ./both
    local both=(-m 'get|put' --match-file=both.cc -s name @1) inlined called
    same "$(column function --inlines "${both[@]}") $(column calls --inlines "${both[@]}")" 'A::put(int) get(int) 1 1'
    inlined=$(total --inlines "${both[@]}") called=$(total "${both[@]}")
    same "$(percent "$called" "$inlined")" 75

    # Once it is only inlined, g++ calls it "get", and it is still the same function.
    sed -i 's/{get, /{A::put, /' both.cc
    g++ -O1 -gdwarf-4 -o both both.cc
    store_run --run ./both
    same "$(column status --inlines -m '^get' --match-file=both.cc -d @1 @2)" changed
}

test_every_view_has_the_inlined_functions() {
    words g++ -O2 -gdwarf-4
    local cost view
    cost=$(column cumulative --inlines -m '^make_word' words.run)
    for view in --graph --tree '--callers -m ^make_word' '-a -m ^make_word' '-f json' '-f markdown' '-f dot -n 0' \
        '-f folded' '-f html' '-f html -a' '-f callgrind' --group-by=line --cycles '--rename-file=s/cc$/cpp/'; do
        # shellcheck disable=SC2086
        cgreport --strict --inlines $view words.run >report
        has report make_word
    done
    same "$(total --inlines --focus='^make_word' words.run)" "$cost"
    same "$(total --inlines --ignore='^make_word' words.run)" $(($(total words.run) - cost))
    same "$(cgreport --inlines -f folded --min-percent=0 words.run | awk '/;make_word[ ;(]/ { sum += $NF } END { print sum }')" "$cost"
    same "$(total --inlines --group-by=class -m '^std::less$' words.run)" "$(total --inlines -m '^std::less<' words.run)"
    cgreport --inlines -f callgrind words.run >merged
    same "$(column cumulative -m '^make_word' merged)" "$cost"
    refuses 2 'does not go with --inlines' --inlines -e calls words.run

    # The annotated view still leads with the functions that were compiled, and their whole cost.
    cgreport -a --inlines -n 1 --exclude='^_?d[lo]_|^check_match|^strcmp|^__mem' words.run >report
    has report '== words.cc:main[words]'
    same "$(sed '/^-- within/,$d' report | listed /dev/stdin)" "$(total -m '^main$' words.run)"
    cgreport -a --inlines --instructions -m '^make_word' words.run >report
    has report 'Its inlined copies are in the machine code of its callers.'
}

test_recordings_are_compared_and_judged_by_inlined_functions_without_the_program() {
    words g++ -O2 -gdwarf-4
    mkdir old new
    mv words.run old
    sed -i 's/state = state \* 1103515245 + 12345;/& for (volatile int i = 0; i < 9; i++) {}/' words.cc
    words g++ -O2 -gdwarf-4
    mv words.run new
    rm words words.cc
    only -- --strict --inlines -d old/words.run new/words.run -n 1 >report
    has report 'below'
    for sides in 'old/words.run new/words.run' 'old new'; do
        # shellcheck disable=SC2086
        exits 3 'below' only -- --inlines --focus='^make_word' --fail-above=10 -d $sides
        # shellcheck disable=SC2086
        only -- --inlines --focus='^sum' --fail-above=10 -d $sides >report
    done
    # Two builds of one program can be summed, since each has its own frames.
    same "$(total --inlines -m below old/words.run new/words.run)" \
        $(($(total --inlines -m below old/words.run) + $(total --inlines -m below new/words.run)))
}

test_a_recording_without_frames_says_why() {
    compile_hot
    mkdir bin
    printf '#!/bin/sh\nPATH="%s" exec valgrind "$@"\n' "$PATH" >bin/valgrind
    chmod +x bin/valgrind
    PATH=$PWD/bin "$(command -v cgreport)" --strict --save=toolless --run ./hot >report 2>.err
    has report hot.c:spin
    refuses 1 'toolless has no inlined frames, so record it again; the cause was: cannot run addr2line' --inlines toolless
    same "$(column estimate --group-by=line -m '^spin$' -n 1 toolless)" 1
    store_run --save=light --valgrind=--dump-instr=no --run ./hot
    refuses 1 'it has no addresses' --inlines light

    # The program is gone by the time that its frames are looked for.
    store_run --save=gone --run sh -c 'cp hot brief && ./brief && rm brief'
    exits 0 "gone: when it was recorded, $PWD/brief: not found, so its inlined functions are not known" cgreport --inlines gone
    refuses 1 'brief: not found' --inlines -d gone gone --fail-above=1
    cgreport --strict gone >report
}

# Callgrind leaves the end of vfork(), with its addresses in libc, in the function that called it.
test_the_code_of_another_object_does_not_discredit_the_frames() {
    printf '%s\n' '#include <unistd.h>' 'volatile int sink;' 'static inline void once(void) { sink = 1; }' \
        'int main(void) { once(); if (vfork() == 0) _exit(0); return 0; }' >forker.c
    needs addr2line
    build forker -O1
    store_run --run sh -c './forker; true'
    same "$(column function --strict --inlines --match-file=forker.c -s name @1)" 'main once'
}

# Each of the 300 turns runs the three instructions of bump(): a load, an addition and a store.
test_the_stored_frames_of_format_1_still_open() {
    local stored=$ROOT/testdata/formats/recording-1-frames
    same "$(column self --strict --inlines -m '^bump$' "$stored")" 900
    same "$(column cumulative --inlines -m '^spin$' "$stored")" "$(($(column self --inlines -m '^spin$' "$stored") + 900))"
    only -- --strict -a --inlines "$stored" >report
    has report 'of which inlined: spin'
    # A recording without frames is read as a profile is, and its program is gone.
    exits 0 '/demo/spin: not found' cgreport --inlines "${stored%-frames}"
}

# Valgrind takes the call on line 5 of the program for more of line 5 of the header.
test_a_line_keeps_its_file_beside_an_inlined_line_of_the_same_number() {
    needs llvm-addr2line
    printf '%s\n' 'volatile int sink;' '' '' 'static inline void mark(void) {' '    sink = 1; }' >twin.h
    printf '%s\n' '#include "twin.h"' '__attribute__((noinline)) void leaf(void) { sink = 2; }' 'int main(void) {' \
        '    mark();' '    leaf();' '    return sink - 2;' '}' >twin.c
    build twin -O1
    store_run --run ./twin
    for input in @1 .cgreport/1/callgrind.out.*; do
        same "$(column file --inlines --group-by=line -m '^main$' -s calls -n 1 "$input")" "$PWD/twin.c"
    done
}

test_profiles_are_compared_only_with_the_frames_of_both_builds() {
    compile_hot
    record ./hot
    mkdir was
    cp -p hot was
    mv profile old
    sed -i 's/^volatile int never;/\n&/' hot.c
    gcc -O1 -gdwarf-4 -o hot hot.c -L. -lhot -Wl,-rpath,"$PWD"
    record ./hot
    refuses 1 "old: $PWD/hot: rebuilt" --inlines -d old profile
    has .err --old-source-dir
    same "$(column function --strict --inlines --old-source-dir=was --match-file=/hot -d old profile)" ''
    gcc -O1 -o hot hot.c -L. -lhot -Wl,-rpath,"$PWD"
    record ./hot
    cgreport --inlines --match-object='/hot$' profile >report
    has report 'build its object with -g'
}

test_a_file_that_a_function_includes_costs_only_its_own_lines() {
    needs addr2line
    echo 'once();' >a.inc
    printf '%s\n' 'volatile int sink;' 'static inline void once(void) { sink = 1; }' 'int main(void) {' '    sink = 0;' \
        '#include "a.inc"' '    for (int i = 0; i < 999; i++) once();' '    return 0;' '}' >including.c
    build including -O1
    store_run --run ./including
    [ "$(column cumulative --group-by=source -m 'a\.inc$' @1)" -lt 10 ]
    [ "$(column cumulative --group-by=source -m 'including\.c$' @1)" -gt 999 ]
}

test_damaged_frames_are_refused_and_cost_no_other_view() {
    compile_hot
    store_run --save=sound --run ./hot
    cgreport --inlines sound >expected
    for damage in '/^end/d|cut short' 's/^frame 0 /frame 99999 /|malformed' 's/^frame 0 [0-9]* /frame 0 0 /|malformed' \
        's/^from [0-9]* /from 1 /|malformed' '/^object/d|malformed'; do
        rm -rf copy && cp -R sound copy
        sed "${damage%|*}" "sound/$FRAMES" >"copy/$FRAMES"
        refuses 1 "${damage#*|}" --inlines copy
        has .err "copy/$FRAMES:"
        cgreport --strict copy >report
        refuses 2 "matches no function's name" --focus=scramble copy
    done
    { printf '\357\273\277' && sed 's/$/ \r/' "sound/$FRAMES"; } >"copy/$FRAMES"
    cgreport --inlines copy | cmp - expected
    { echo 'name f' && seq -f 'frame %g 1 1 1 1' 0 1000 && echo end; } >"copy/$FRAMES"
    refuses 1 "$FRAMES:1002: a malformed 'frame' line" --inlines copy
}

test_a_recording_points_to_inlines_where_that_would_help() {
    words g++ -O2 -gdwarf-4
    refuses 2 "--focus: '^make_word' matches no function's name, but does match an inlined one's; add --inlines" \
        --focus='^make_word' words.run
    exits 0 'add --inlines' cgreport -m '^make_word' words.run
    exits 0 'add --inlines' cgreport --tree --ignore='^make_word' words.run
    refuses 2 "matches no function's name" --focus=nowhere words.run
    lacks .err inlines
    cgreport --match-object='/words$' words.run >report
    has report 'The top functions are mostly inlined code; --inlines'
    for other in --inlines '-f tsv' '--match-object=libc'; do
        # shellcheck disable=SC2086
        cgreport $other words.run >report
        lacks report 'mostly inlined'
    done
    words g++ -O0 -gdwarf-4
    cgreport --match-object='/words$' words.run >report
    lacks report 'mostly inlined'
}

test_a_line_of_a_recording_has_the_cost_of_what_it_inlined() {
    compile_hot
    store_run --run ./hot
    local lines=(--group-by=line -m '^spin$' --match-file='hot\.c$' -s cum -n 2) step
    step=$(column cumulative --inlines -m '^step$' @1)
    same "$(column line "${lines[@]}" @1) $(column cumulative "${lines[@]}" @1)" "11 17 $step $step"
    same "$(column estimate "${lines[@]}" @1) $(column estimate "${lines[@]}" .cgreport/1/callgrind.out.*)" '0 0 1 1'
    same "$(column cumulative "${lines[@]}" --rename-file='s|/hot\.c|/src\0|' @1)" "$step $step"
    same "$(column cumulative --group-by=source -m 'hot\.c$' @1)" "$(column cumulative -m '^main$' @1)"
}

test_skipping_by_path_leaves_only_my_code() {
    words g++ -O2 -gdwarf-4 -Wl,-z,now
    local main=(--inlines "${MINE[@]}" --focus='^main$' --match-object='/words$' words.run)
    same "$(column file "${main[@]}" | xargs -n 1 | grep -vF '???' | sort -u)" "$PWD/words.cc"
    same "$(total --inlines "${MINE[@]}" words.run)" "$(total words.run)"
    same "$(column self --inlines "${MINE[@]}" -m '^sum' words.run)" "$(column cumulative -m '^sum' words.run)"

    # They are one --skip, whatever names each of them.
    cmp <(cgreport -f tsv --skip-file='lgc\.c$' --skip=luaM_ "$LUA") \
        <(cgreport -f tsv --skip=luaM_ --skip="^($(column function --match-file='lgc\.c$' "$LUA" | tr ' ' '|'))\$" "$LUA")
    same "$(column function --skip-object='/libc\.so' --match-object='/libc\.so' "$LUA")" ''
    # The README's command serves a C program too, which has nothing from those headers.
    cp "$LUA" FILE
    sh -c "$(sed -n 's/^cgreport --inlines \(--skip-file.*\)$/cgreport \1/p' "$ROOT/README.md")" >report 2>.err
    has report lvm.c:luaV_execute
    lacks report 'libc.so'
    refuses 2 "--skip-file: 'nowhere' matches no function's file" --skip-file=nowhere "$LUA"
    refuses 2 "--skip-object: 'lgc' matches no function's object" --skip-object=lgc "$LUA"
}
