# shellcheck shell=bash
# --instructions and --inlines, on programs that are compiled and profiled here.

record() {
    valgrind -q --tool=callgrind --dump-instr=yes --collect-jumps=yes --callgrind-out-file=profile "$@"
}

# compile_hot FLAG...: the program hot and its library. Older Valgrinds read only DWARF 4.
compile_hot() {
    needs gcc valgrind objdump addr2line
    cp "$ROOT"/testdata/sources/hot.[ch] .
    echo 'unsigned in_library(unsigned x) { return x * x + 1; }' >library.c
    gcc -O1 -gdwarf-4 -shared -fPIC -o libhot.so library.c
    gcc -O1 -gdwarf-4 "$@" -o hot hot.c -L. -lhot -Wl,-rpath,"$PWD"
}

# The sum of the first column, over the rows of a listing that are no call and no inlined part.
listed() {
    awk '/^ +[0-9,]+ / && NF > 2 && !/=>|of which/ && $2 ~ /^[0-9]+\.[0-9][0-9]$/ { gsub(",", "", $1); sum += $1 }
        END { print sum }' "$1"
}

# cost_of FILE TEXT: the first column of the first line with that text.
cost_of() {
    grep -F -m 1 -e "$2" "$1" | awk '{ gsub(",", "", $1); print $1 }'
}

# wrap PROGRAM: it notes its arguments in the file "ran" from now on.
wrap() {
    mkdir -p bin
    printf '#!/bin/sh\necho "$*" >>"%s/ran"\nexec "%s" "$@"\n' "$PWD" "$(command -v "$1")" >"bin/$1"
    chmod +x "bin/$1"
}

test_instructions() {
    for flags in '-fPIE -pie' '-fno-PIE -no-pie'; do
        # shellcheck disable=SC2086
        compile_hot $flags
        record ./hot
        cgreport --strict -a --instructions -m '^spin$' profile >report
        same "$(listed report)" "$(total -m '^spin$' profile)"
        # The records of spin and spin'2 are summed: 5,000 turns, and twice 1,000.
        grep -qE '^ +7,000 .*\(taken 6,997 times\)$' report
        has report 'hot.h:2  x ^= x >> 7;'
        has report '=> hot.c:spin[hot] (2 recursive calls)'
        grep -qE '^ +\.\.\. +\([0-9]{3} instructions that never ran\)$' report
        # Each row is objdump's for that address.
        objdump -d --no-show-raw-insn hot | awk '{ sub(":", "", $1); print $1, $2 }' >theirs
        awk '/^ +7,000 / { print $3, $4 }' report >ours
        [ "$(wc -l <ours)" -gt 5 ]
        same "$(grep -cFx -f ours theirs)" "$(wc -l <ours)"
    done
    cgreport --strict -a --instructions -m '^(main|in_library)$' profile >report
    same "$(listed report)" "$(total -m '^(main|in_library)$' profile)"
    has report "-- $PWD/libhot.so"
    grep -qE '^ +7,777 .* ret' report
    grep -qE '=> .*in_library.* \(7,77[67] calls\)' report
    grep -qE '^ +[0-9]{3} .* \.\.\. +\([0-9]{3} instructions\)$' report
    cgreport -a --instructions --context=1000 -m '^(main|spin)$' profile >report
    lacks report ' instructions'
}

test_inlines() {
    compile_hot
    record ./hot
    header=$(total --group-by=line --match-file='hot\.h$' profile)
    step=$(($(column self --group-by=line -m '^spin$' --match-file='hot\.c$' --sort=name -n 1 profile) + header))
    [ "$header" -ge 28000 ]
    cgreport --strict -a --inlines -m '^spin$' profile >report
    lacks report hot.h
    same "$(cost_of report '/* in spin */') $(cost_of report 'inlined: step')" "$step $step"
    same "$(cost_of report '/* in step */') $(cost_of report 'inlined: scramble')" "$step $header"
    sed '/^-- within/,$d' report >outermost
    same "$(listed outermost)" "$(total -m '^spin$' profile)"
    cgreport --strict -a --inlines --instructions -m '^spin$' profile >report
    has report 'hot.c:17  step(count);'
    has report 'inlined: step'
    lacks report hot.h
}

test_a_static_function_of_cxx_is_inlined_under_its_own_name() {
    needs g++ valgrind addr2line
    printf '%s\n' 'volatile int sink;' 'static inline void once() { sink = 1; }' \
        'int main() {' '    sink = 0;' '    once();' '    return sink - 1;' '}' >once.cpp
    g++ -O1 -gdwarf-4 -o once once.cpp
    record ./once
    cgreport -a --inlines -m '^main$' profile >report
    same "$(grep -o 'inlined: .*' report)" 'inlined: once'
}

test_each_program_runs_once_for_each_object_and_takes_no_path_for_an_option() {
    compile_hot
    record ./hot
    wrap objdump
    wrap addr2line
    if command -v llvm-addr2line; then wrap llvm-addr2line; fi
    echo --version >hot.options
    # shellcheck disable=SC2016
    for name in --help @hot.options 'a b; $(x)'; do
        rm -f ran
        cp -p -- hot "./$name"
        sed "s|) $PWD/hot\$|) $name|" profile >renamed
        PATH=$PWD/bin:$PATH cgreport --strict -a --instructions --inlines -m '^(main|spin|in_library)$' renamed >report
        same "$(sort ran | uniq -d)$(grep -c libhot ran) $(grep -cF -e " ./$name" ran)" '2 2'
        has report 'taken 6,997 times'
    done
}

test_what_is_missing_for_machine_code_is_named() {
    compile_hot
    record ./hot
    mkdir moved nothing
    ln -s "$(command -v cgreport)" nothing
    for view in instructions:objdump inlines:addr2line; do
        option=--${view%:*}
        refuses 1 'cgreport --run, or with valgrind --tool=callgrind --dump-instr=yes' -a "$option" "$EVALUATOR"
        refuses 1 'the option is for compiled programs' -a "$option" "$MADE/xdebug-memory.out"
        exits 1 "cannot run ${view#*:}: No such file or directory; install binutils" \
            env PATH="$PWD/nothing" cgreport -a "$option" -m '^spin$' profile
        mv hot moved
        exits 0 'hot: not found, so its ' cgreport -a "$option" -m '^spin$' profile
        has .err '; name the directory that has this build of it with -I'
        has .out 'x ^= x >> 7;'
        cgreport --strict -a "$option" -I moved -m '^spin$' profile >report
        echo text >hot
        exits 0 "hot: ${view#*:} cannot read it" cgreport -a "$option" -m '^spin$' profile
        mv moved/hot .
    done
    valgrind -q --tool=callgrind --dump-instr=yes --callgrind-out-file=jumpless ./hot
    exits 0 'some inputs count no jumps' cgreport -a --instructions -m '^spin$' profile jumpless
    cgreport -f callgrind profile >merged
    exits 0 'some inputs have no addresses' cgreport -a --instructions -m '^spin$' profile merged
    same "$(cost_of .out '(no address)')" "$(total -m '^spin$' profile)"
    cgreport -a --instructions -m '^spin$' jumpless >report
    has report 'record with --collect-jumps=yes'
    lacks report '(taken'
}

test_a_rebuilt_object_is_noticed_whatever_its_time() {
    compile_hot
    record ./hot
    touch -t 203001010000 hot
    cgreport --strict -a --instructions -m '^spin$' profile >report
    has report 'hot (newer than the profile)'
    gcc -O0 -gdwarf-4 -o hot hot.c -L. -lhot
    for time in 203001010000 200001010000; do
        touch -t $time hot
        for option in --instructions --inlines; do
            exits 0 'hot: rebuilt' cgreport -a $option -m '^spin$' profile
            same "$(listed .out)" "$(total -m '^spin$' profile)"
            has .out 'x ^= x >> 7;'
            refuses 1 rebuilt --strict -a $option -m '^spin$' profile
        done
    done
    gcc -O1 -o hot hot.c -L. -lhot
    exits 0 'built with -g' cgreport -a --inlines -m '^spin$' profile
}

# only PROGRAM... -- ARGUMENT...: runs cgreport where no other program is installed.
only() {
    rm -rf few && mkdir few
    while [ "$1" != -- ]; do
        ln -s "$(command -v "$1")" few
        shift
    done
    PATH=$PWD/few "$(command -v cgreport)" "${@:2}"
}

# tally COMPILER FLAG...: a header's loop is inlined in two places, whose turns are 3 to 1.
tally() {
    printf '%s\n' 'static volatile int sink;' 'static inline __attribute__((always_inline)) void spin(int n) {' \
        '    for (int i = 0; i < n; i++)' '        if (sink == 7) sink += n * i; else sink = 0;' '}' >spin.h
    printf '%s\n' '#include "spin.h"' '' '' '' '' 'int main(int argc, char **argv) {' '    spin(argc * 30000); /* long */' \
        '    spin(argc * 10000); /* short */' '    return !argv;' '}' >tally.c
    "$@" -O2 -o tally tally.c
    record ./tally 2>/dev/null
}

percent() {
    echo $(((100 * $1 + $2 / 2) / $2))
}

test_inlines_are_right_or_absent_whatever_the_compiler_and_the_tool() {
    needs gcc clang valgrind objcopy addr2line llvm-addr2line
    for build in 'gcc -gdwarf-4' 'clang -gdwarf-4' 'clang -gdwarf-5' 'gcc -gdwarf-4 -gsplit-dwarf'; do
        # shellcheck disable=SC2086
        tally $build
        header=$(total --group-by=line -m '^main$' --match-file='spin\.h$' profile)
        [ "$header" -gt 100000 ]
        only llvm-addr2line addr2line -- --strict -a --inlines -m '^main$' profile >report
        same "$(percent "$(cost_of report '/* long */')" "$header")" 75
        same "$(percent "$(cost_of report '/* short */')" "$header")" 25
        if [[ $build == *-4 ]]; then
            only addr2line -- --strict -a --inlines -m '^main$' profile >by_gnu
            same "$(cost_of by_gnu '/* long */')" "$(cost_of report '/* long */')"
        else
            exits 0 'install LLVM' only addr2line -- -a --inlines -m '^main$' profile
            lacks .err rebuilt
            lacks .out 'inlined:'
        fi
    done
    rm ./*.dwo
    sed -E 's/^(f[lie]=\([0-9]+\)) .*/\1 ???/' profile >fileless
    for file in profile fileless; do
        exits 0 'put its .dwo files back' only llvm-addr2line -- -a --inlines -m '^main$' $file
    done

    tally clang -gdwarf-5
    objcopy --only-keep-debug tally tally.debug
    objcopy --strip-debug --add-gnu-debuglink=tally.debug tally
    exits 0 'GNU addr2line misreads' only addr2line -- -a --inlines -m '^main$' profile
}

# GNU addr2line exits with 0 when the disk is full. This one loses only the last line of a frame.
test_answers_that_end_early_are_not_used() {
    compile_hot
    record ./hot
    mkdir bin
    printf '#!/bin/sh\n"%s" "$@" | head -n -4\n' "$(command -v addr2line)" >bin/addr2line
    chmod +x bin/addr2line
    PATH=$PWD/bin:$PATH exits 0 'the answers of addr2line end early' only addr2line head -- --inlines profile
}

test_no_tool_is_told_of_a_debuginfod_server() {
    mkdir bin
    printf '#!/bin/sh\nenv >>seen\n' | tee bin/{llvm-,}addr2line >bin/objdump
    chmod +x bin/*
    printf 'positions: instr line\nevents: Ir\nob=%s\nfl=a.c\nfn=f\n16 1 1\n' "$TOOLS/generate" >profile
    for option in --inlines --instructions; do
        DEBUGINFOD_URLS=file:///nowhere KEPT=yes PATH=$PWD/bin:$PATH cgreport -a $option profile >report
    done
    same "$(grep -c -e ^KEPT= seen)" 2
    lacks seen DEBUGINFOD_URLS
}

test_a_jump_is_never_taken_more_often_than_it_ran() {
    needs gcc valgrind objdump
    printf '%s\n' 'static volatile int sink;' 'void spin(int n) { while (n--) sink++; }' \
        'void wanted(void) { spin(10); }' 'int main(void) { spin(5000); wanted(); return 0; }' >toggle.c
    gcc -O0 -gdwarf-4 -o toggle toggle.c
    record --toggle-collect=wanted ./toggle
    cgreport -a --instructions -m '^spin$' profile >report
    # The loop's test runs 11 times while collection is on.
    grep -qE '^ +11 .*\(taken 11\* times\)$' report
    has report 'while collection was off'
    record ./toggle
    cgreport -a --instructions -m '^spin$' profile >report
    has report '(taken 5,010 times)'
    lacks report 'while collection was off'
}

# pretend_objdump ADDRESS:TEXT...: objdump prints just these, for the file "object"; ADDRESS=NAME is a symbol.
pretend_objdump() {
    mkdir -p bin
    printf '%s\n' "$@" | sed -E 's/^([0-9a-f]+)=(.*)/\1 <\2>:/; t; s/^([0-9a-f]+):/  \1:\t/' >listing
    printf '#!/bin/sh\ncat listing\n' >bin/objdump
    chmod +x bin/objdump
    touch object
}

test_misfits_count_by_their_cost() {
    mapfile -t code < <(seq 16 3 112 | xargs printf '%x:nop\n')
    pretend_objdump "${code[@]}" '73:lock incl (%rax)'
    touch -t 200001010000 object
    { printf 'positions: instr\nevents: Ir\nob=object\nfn=f\n' && seq -f '%g 1000' 16 3 115; } >profile
    PATH=$PWD/bin:$PATH
    (cat profile && echo '17 1') | cgreport --strict -a --instructions >report
    (cat profile && echo '116 9000') | cgreport --strict -a --instructions >report
    same "$(cost_of report '(within the instruction above)')" 9000
    echo '17 9000' >>profile
    exits 0 'object: rebuilt' cgreport -a --instructions profile
}

test_code_of_one_size_is_judged_by_its_symbols() {
    printf 'positions: instr\nevents: Ir\nob=object\nfn=f\n16 1\n20 1\n' >profile
    touch -t 200001010000 profile
    PATH=$PWD/bin:$PATH
    pretend_objdump '10=A::~A()' 10:ret '14=A::~A()' 14:ret
    cgreport --strict -a --instructions profile >report
    pretend_objdump 10=e+0x8 10:ret 14=f 14:ret
    exits 0 'object: rebuilt' cgreport -a --instructions profile
}

test_a_jump_that_a_filter_hides_is_not_said_to_be_untaken() {
    pretend_objdump '10:jne 40 <g>' '12:je 10' '14:jmp 10'
    printf '%s\n' 'positions: instr' 'events: Ir' ob=object fn=f '16 9' cfn=g calls=4 '16 4' '18 5' '20 5' \
        'jump=5 16' 20 fn=g '64 4' >profile
    PATH=$PWD/bin:$PATH
    same "$(cgreport -a --instructions -m f profile | grep -oE 'j[a-z]+ .*taken [0-9]+' | xargs)" 'je 10 (taken 0 jmp 10 (taken 5'
    cgreport -a --instructions -m f --skip=g profile >report
    lacks report 'taken 0'
}

test_thumb_code_has_odd_addresses() {
    pretend_objdump '10:adds r0, #1' '12:bne.n 10' '14:bx lr'
    printf '\177ELF\1\1\1\0\0\0\0\0\0\0\0\0\2\0\50\0' >object # for machine 40, which is Arm
    printf '%s\n' 'positions: instr' 'events: Ir' ob=object fn=f '17 9' '19 8' '21 1' >profile
    PATH=$PWD/bin:$PATH cgreport --strict -a --instructions profile >report
    same "$(cost_of report 'adds r0') $(cost_of report bne.n) $(cost_of report 'bx lr')" '9 8 1'
}
