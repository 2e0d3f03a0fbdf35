# shellcheck shell=bash
# The web page as a file. tests/web opens it in a browser.

test_html_is_not_for_a_terminal() {
    terminal 80 sh -c 'cgreport --format=html "$@" 2>&1; echo "status $?"' sh "$SHOP" >screen
    has screen '>report.html'
    has screen 'status 2'
    lacks screen '<html'
}

test_html_has_source_text_only_with_annotate() {
    cp "$ROOT/testdata/sources/shop.c" .
    sed 's|/src/shop.c|shop.c|' "$SHOP" >shop.out
    cgreport -f html --annotate shop.out >page
    has page 'void parse(void)'
    for grouping in function line; do
        cgreport -f html --group-by=$grouping shop.out >page
        lacks page 'void parse(void)'
    done
}

test_html_leaves_the_exit_status_to_the_gate() {
    local suite=$ROOT/testdata/suite
    exits 3 'over the limit' cgreport -f html --fail-above=2 -d "$suite"/{base,change}/hash.out.gz
    has .out '<b>FAIL</b> Ir grew by 69,203'
    exits 3 '1 of 5' cgreport -f html --fail-above=2 -d "$suite"/{base,change}
    has .out '<h1>1 of 5 benchmarks failed'
    cgreport -f html --fail-above=3 -d "$suite"/{base,change} >page
    has page '<h1>5 of 5 benchmarks passed'
}

test_html_keeps_under_3_mb_unless_told_not_to() {
    awk 'BEGIN { print "events: Ir"; for (i = 1; i <= 30000; i++) printf "fn=f%060d\n1 %d\n", i, i }' >big.out
    cgreport -f html big.out >page
    [ "$(wc -c <page)" -lt 3000000 ]
    has page 'left out to keep the page small'
    cgreport -f html -n 0 big.out >page
    same "$(grep -c '<tr><td' page)" 30000
    lacks page 'left out to keep the page small'
}

test_html_does_not_depend_on_the_order_of_the_inputs() {
    cmp <(cgreport -f html "$MADE"/valgrind-{cxx,evaluator}.out) \
        <(cgreport -f html "$MADE"/valgrind-{evaluator,cxx}.out)
}

test_html_is_utf8_whatever_the_names_hold() {
    printf 'events: Ir\nfn=a\377\033\302\233b\n1 1\n' >odd.out
    cgreport -f html odd.out >page
    has page '>a&#xfffd;??b<'
    has page '"a\ufffd??b"'
    if grep -q $'[\377\033\233]' page; then return 1; fi
}

test_html_embeds_only_sources_from_here_and_from_the_include_directories() {
    mkdir project library private
    echo 'in project' >project/own.c && echo 'in library' >library/used.c && echo secret >private/key
    ln -s ../private/key project/link.c && ln -s ../private library/folder
    printf 'events: Ir\n' >profile
    for file in own.c "$PWD/library/used.c" "$PWD/private/key" ../private/key link.c folder/key \
        "$PWD/project/../private/key"; do
        printf 'fl=%s\nfn=f\n1 1\n' "$file" >>profile
    done
    cd project || exit
    exits 0 'embedded: own.c' cgreport -a -f html ../profile
    has .out 'in project'
    lacks .out 'in library'
    lacks .out secret
    grep -q 'left out.*private/key' .err
    exits 0 library/used.c cgreport -a -f html -I ../library ../profile
    has .out 'in project'
    has .out 'in library'
    lacks .out secret
}

test_html_confines_the_sources_of_both_sides_of_a_diff() {
    mkdir project was private
    echo 'new text' >project/own.c && echo 'old text' >was/own.c
    echo 'old secret' >private/old.c && echo 'new secret' >private/new.c
    touch -t 200001010000 project/own.c private/*.c
    printf 'events: Ir\nfl=own.c\nfn=f\n1 1\nfl=%s\nfn=g\n1 1\n' "$PWD/private/old.c" >old.out
    printf 'events: Ir\nfl=own.c\nfn=f\n1 2\nfl=%s\nfn=g\n1 2\n' "$PWD/private/new.c" >new.out
    cd project || exit
    cgreport -a -d ../old.out ../new.out >report
    has report 'old secret'
    has report 'new secret'
    exits 0 'embedded: ../was/own.c' cgreport -a -f html --old-source-dir=../was -d ../old.out ../new.out
    has .out 'old text'
    has .out 'new text'
    lacks .out secret
    same "$(grep -c 'left out: .*private/...\.c' .err)" 2
    cgreport -f html -d ../old.out ../new.out >page
    lacks page 'new text'
}

test_html_of_a_history_leaves_the_exit_status_to_the_gate_and_reads_pipes() {
    costs r1 f=100 && costs r2 f=90 && costs r3 f=95
    exits 3 'against r2' cgreport -f html --history --fail-above=2 r1 r2 r3
    same "$(grep -c '^<section class="sheet' .out)" 2
    cgreport -f html --history <(cat r1) <(cat r2) >page
    same "$(grep -c '^<section class="sheet' page)" 1
}

test_html_of_many_benchmarks_keeps_under_3_mb() {
    mkdir base change
    awk 'BEGIN {
        for (b = 1; b <= 200; b++) for (side = 0; side < 2; side++) {
            file = (side ? "change/" : "base/") b
            print "events: Ir" >file
            for (f = 1; f <= 150; f++) printf "fn=function_%d\n1 %d\n", f, 1000 + side * f >file
            close(file)
        }
    }'
    cgreport -f html -d base change >page
    [ "$(wc -c <page)" -lt 3000000 ]
    same "$(grep -c '^<section class="sheet' page)" 200
}

# Thousands of estimated paths stay as they were, and each is heavier than the one that changes.
test_html_keeps_a_light_path_that_changed_in_every_small_sheet() {
    mkdir base change
    awk 'function call(name, cost) { print "cfn=" name "\ncalls=1 1\n1 " cost }
        BEGIN {
            print "events: Ir\nfn=main\n1 1"
            for (i = 0; i < 20; i++) call("a" i, 40000000)
            for (i = 0; i < 200; i++) call("z" i, 10)
            call("middle", 1111); print "fn=middle"; call("culprit", 1111); print "fn=culprit\n1 1111"
            for (i = 0; i < 200; i++) print "fn=z" i "\n1 10"
            for (i = 0; i < 20; i++) {
                print "fn=a" i; for (j = 0; j < 20; j++) call("b" j, 2000000)
                print "fn=b" i; for (j = 0; j < 20; j++) call("c" j, 2000000)
                print "fn=c" i "\n1 40000000"
            }
        }' >old
    for i in $(seq 60); do cp old "base/$i" && sed s/1111/91111/ old >"change/$i"; done
    cgreport -f html -d base change >page
    # After the frames of main and middle comes that of culprit, which has the figures of its parent.
    same "$(grep -o '"view":"down","width":"change"[^}]*' page | grep -c ',\[0,1111,91111\]\],[0-9]*\]$')" 60
}

test_html_cuts_no_path_while_it_has_room() {
    mkdir suite
    for i in 0 1 2 3 4 5 6 7 8 9; do cp "$MADE/valgrind-evaluator.out" suite/$i; done
    cgreport -f html -n 0 -d suite suite >whole
    [ "$(wc -c <whole)" -lt 2500000 ]
    cgreport -f html -d suite suite | cmp - whole
}
