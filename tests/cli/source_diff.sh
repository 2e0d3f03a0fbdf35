# shellcheck shell=bash
# --diff with --annotate and with --group-by=line, which pair the lines of two versions.

# versions: an old and a new tree, with a profile of each. The edit adds a line to f, changes one,
# and moves g above it.
versions() {
    mkdir was
    printf '%s\n' 'void f(void) {' '    first();' '    slow();' '    last();' '}' 'void g(void) {' '    same();' '} /* g */' >was/a.c
    printf '%s\n' 'void g(void) {' '    same();' '} /* g */' 'void f(void) {' '    added();' '    first();' '    fast(); /* ``` */' '    last();' '}' >a.c
    printf '%s\n' 'events: A' fl=a.c fn=f '1 1' '2 10' '3 500' cfn=g calls=9 '3 90' '4 20' '5 1' fn=g '6 9' '7 72' '8 9' >old
    printf '%s\n' 'events: A' fl=a.c fn=f '4 1' '5 7' '6 10' '7 30' cfn=g calls=9 '7 90' '8 25' '9 1' fn=g '1 9' '2 72' '3 9' >new
    touch -t 200001010000 a.c
}

# pairs ARGUMENT...: the function, the two self costs, the status and the line of each changed line.
pairs() {
    cgreport --strict --group-by=line -f tsv "$@" | cut -f 2,5,6,12,14 | tail -n +2 | xargs
}

test_a_source_diff_has_the_costs_beside_each_line() {
    versions
    prints cgreport -d old new -a --old-source-dir=was --context=0 <<'END'
Total:   622 -> 164 A
Change:  -458 (-73.63%)

== a.c:f
   self 532 -> 74 (-86.09%), cumulative 622 -> 164 (-73.63%)
--- was/a.c
+++ a.c
   A    A          line  line
 old  new  change   old   new
+       7      +7           5       added();
  10   10             2     6       first();
-500         -500     3             slow();
  90          -90               => a.c:g (9 -> 0 calls)
+      30     +30           7       fast(); /* ``` */
       90     +90               => a.c:g (0 -> 9 calls)
  20   25      +5     4     8       last();
END
    needs cmark-gfm
    cgreport -d old new -a --old-source-dir=was -f markdown | cmark-gfm -e table >page
    same "$(grep -c '<pre' page)" 1
    has page 'language-diff'
    grep -qE '^\+ +30 +\+30 +7 +fast\(\); /\* ``` \*/$' page
    exits 3 'most to blame' cgreport -d new old -a --fail-above=1 -f markdown
    has .out FAIL
    cgreport -d old old -a >report
    has report 'No function changed.'
}

test_lines_are_paired_by_their_text() {
    versions
    same "$(pairs -d old new --old-source-dir=was)" 'f 500 0 gone 3 f 0 30 new 7 f 0 7 new 5 f 20 25 changed 8'
    cgreport -d old new --group-by=line --old-source-dir=was >report
    has report 'a.c:3 f  | slow();'
    has report '7 lines have moved'
    # Line ends and indentation change nothing, and a path is never an option for diff(1).
    mv was ./-was
    sed -i 's/^ */\t/; s/$/\r/' ./-was/a.c
    same "$(pairs -d old new --old-source-dir=-was)" 'f 500 0 gone 3 f 0 30 new 7 f 0 7 new 5 f 20 25 changed 8'
    exits 1 'cannot run diff: No such file or directory; install diffutils' only -- -d old new -a --old-source-dir=-was
}

test_without_the_old_text_lines_are_paired_only_if_they_moved_alike() {
    versions
    # The file at the recorded path is older than both profiles, and still is not the old text.
    same "$(pairs -d old new)" 'f 532 74 changed 0'
    cgreport -d old new --group-by=line >report
    has report 'In 1 function, lines that cannot be paired without both sources are one row'
    has report --old-source-dir
    cgreport -d old new -a >report
    grep -qE '^ +532 +74 +-458 +\(all lines\)$' report
    has report 'name its directory with --old-source-dir'
    # A text that is too short for the profile's lines is some other version.
    head -n 3 was/a.c >short && mv short was/a.c
    same "$(pairs -d old new --old-source-dir=was)" 'f 532 74 changed 0'

    printf 'events: A\nfl=/1/b.c\nfn=g\n10 1\n11 2\n13 3\nfi=/1/h.h\n4 8\n' >old
    printf 'events: A\nfl=/2/b.c\nfn=g\n11 1\n12 2\n14 5\nfi=/2/h.h\n4 9\n' >new
    same "$(pairs -d old new)" 'g 3 5 changed 14 g 8 9 changed 4'
    same "$(cgreport -d old new --group-by=source -f tsv | cut -f 3,5,6 | tail -n +2 | xargs)" '/2/b.c 6 8 /2/h.h 8 9'
    exits 3 'most to blame: b.c:14 g +2' cgreport -d old new --group-by=line --fail-above=1
    # Another branch of an inlined function may look just like the first.
    printf 'events: A\nfl=b.c\nfn=f\nfi=h.h\n1 5\n2 5\n3 5\n' >old
    printf 'events: A\nfl=b.c\nfn=f\nfi=h.h\n6 5\n7 5\n8 6\n' >new
    same "$(pairs -d old new)" 'f 15 16 changed 0'
}

# The function h has its first line in a header, and only f shows that a.c is now b.c.
test_a_renamed_file_is_compared_with_its_former_self() {
    versions
    mv a.c b.c
    echo 'void h(void) {' | tee h.h >was/h.h
    printf '%s\n' fl=h.h fn=h '1 1' fi=a.c '2 3' >>old
    printf '%s\n' fl=h.h fn=h '1 1' fi=a.c '6 4' >>new
    sed -i 's/=a\.c/=b.c/' new
    touch -t 200001010000 h.h
    same "$(pairs -d old new --old-source-dir=was)" 'f 500 0 gone 3 f 0 30 new 7 f 0 7 new 5 f 20 25 changed 8 h 3 4 changed 6'
}

test_a_long_function_shows_only_its_changes() {
    mkdir was
    seq -f 'line%g();' 100 | tee was/a.c | sed '50s/.*/\/\/ edited/; 70s/.*/far();/' >a.c
    touch -t 200001010000 a.c
    printf '%s\n' 'events: A' fl=a.c fn=f '1 1' '48 1' '100 1' >old
    printf '%s\n' 'events: A' fl=a.c fn=f '1 2' '48 1' '100 3' >new
    cgreport -d old new -a --old-source-dir=was --context=1 >report
    same "$(sed '1,/old  new/d' report | awk '{ print $NF }' | xargs)" \
        'line1(); line2(); ... line49(); line50(); edited line51(); ... line99(); line100();'
}

test_the_edited_file_leads_and_the_functions_own_follows() {
    mkdir was
    seq 3 | tee a.h b.c z.h was/a.h was/b.c >was/z.h
    sed -i 's/2/two/' z.h
    touch -t 200001010000 a.h b.c z.h
    printf '%s\n' 'events: A' fl=b.c fn=f fi=a.h '1 10' fe=b.c '1 10' fi=z.h '1 5' '2 10' '3 5' >old
    sed 's/ 10$/ 20/' old >new
    cgreport -d old new -a --old-source-dir=was >report
    same "$(sed -n 's/^+++ //p' report | xargs)" 'z.h b.c a.h'
}

test_two_recordings_prove_a_patch() {
    needs gcc valgrind
    printf '%s\n' '#include <string.h>' 'char text[999];' 'int count(void) {' '    int n = 0;' \
        '    for (size_t i = 0; i < strlen(text); i++)' '        n += text[i] == 1;' '    return n;' '}' \
        'int untouched(void) {' '    return text[0];' '}' \
        'int main(void) {' '    memset(text, 1, 900);' '    return count() + untouched() != 901;' '}' >patched.c
    build patched
    mkdir old new
    store_run --save=old/it.run --run ./patched
    sed -i 's/^    int n = 0;/&\n    size_t length = strlen(text);/; s/i < strlen(text)/i < length/' patched.c
    build patched
    store_run --save=new/it.run --run ./patched
    rm patched patched.c

    cgreport --strict -d old/it.run new/it.run -a >report
    same "$(grep -m 1 '^==' report)" '== patched.c:count[patched]'
    grep -qE '^- .* 5 +for \(size_t i = 0; i < strlen\(text\); i\+\+\)$' report
    grep -qE '^\+ .* 5 +size_t length = strlen\(text\);$' report
    grep -qE '=> .*strlen.* \(90[01] -> 0 calls\)$' report
    lacks report untouched
    same "$(pairs -d old/it.run new/it.run --match-file=patched.c -m untouched)" ''
    same "$(column status -d old/it.run new/it.run --group-by=line -m '^count$' | xargs -n 1 | grep -v changed | sort | xargs)" 'gone new new'
    cgreport -d old new --group-by=line --match-file=patched.c >report
    has report 'patched.c:5 count[patched]  | size_t length'
    refuses 2 'compares two runs, and not two folders' -d old new -a
}

# The edit lies before the loop, so the loop's instructions are paired across their new addresses.
test_the_machine_code_of_two_builds_is_a_diff() {
    needs gcc valgrind objdump
    printf 'volatile int a, b, turns = TURNS;\nint main(void) {\n    EDIT;\n    for (int i = 0; i < turns; i++)\n        a++;\n}\n' >loop.c
    for side in 'old 1000 a=77' 'new 3000 a=78,b*=b'; do
        read -r name turns edit <<<"$side"
        gcc -O0 -gdwarf-4 -DTURNS="$turns" -DEDIT="$edit" -o loop loop.c
        mkdir "$name.build" && cp loop "$name.build"
        record ./loop
        mv profile "$name"
    done
    cgreport -d old new -a --instructions -m '^main$' --old-source-dir=old.build >report
    same "$(grep -cE '^ +1,000 +3,000 +\+2,000 ' report)" "$(cgreport -a --instructions -m '^main$' new | grep -cE '^ +3,000 ')"
    grep -qE '^\+ +1 +\+1 +[0-9a-f]+ +(i?mul|madd)' report
    # Only the instruction with the changed constant is gone.
    same "$(grep '^- ' report | grep -oE '0x4d|#77' | sort -u | wc -l) $(grep -c '^- ' report)" '1 1'

    # Without the old build, no old cost is shown, and none is made up.
    cgreport -d old new -a --instructions -m '^main$' >report
    has report '(no old build)'
    grep -qE '^ +3,000 +[0-9a-f]+ ' report
    lacks report +2,000
}
