# shellcheck shell=bash
# Recordings: their names, their folders, their copies of sources, and the stored format.

STORED=$ROOT/testdata/formats/recording-1
MANIFEST=cgreport-recording.txt

# stored FOLDER [SED]: a copy of the stored recording, of a run that exited with 0.
stored() {
    mkdir -p "$1"
    cp -R "$STORED"/. "$1"
    sed -e 's/^ending .*/ending exit 0/' -e "${2:-}" "$STORED/$MANIFEST" >"$1/$MANIFEST"
}

test_the_edit_loop_compares_with_the_last_run_of_the_same_command() {
    build bench
    refuses 1 "no earlier recording of './bench plain'" -d @last --run ./bench plain
    store_run --run ./bench plain
    store_run --run ./bench other
    sed -i 's/^#define SLOW .*/#define SLOW "plain "\n\/* This line moves all that follows. *\//' bench.c
    build bench
    cgreport -d @last --run ./bench plain >report 2>.err
    cgreport -d @1 @3 | cmp - report
    has .err "recorded @3 in .cgreport/3: "
    has .err "+$(sed -n 's/^Change: *+//p' report) from @1"
    same "$(column function -n 1 -d @1 @3)" mix
    for names in '-d @last' '-d @last @3' '-d @last @last' '-d @1 @last' '-d @1' '-d @last .cgreport/3'; do
        # shellcheck disable=SC2086
        cgreport $names 2>.err | cmp - report
    done
    refuses 1 'no earlier recording' -d @last @2
    refuses 1 'itself the newest recording of its command' -d @3 @last
    refuses 1 'its lines may have moved' --strict -a -m '^mix$' @1 @3
    refuses 1 '@9: no such recording; the newest here is @3' @9
    refuses 2 'name the old one as @N' -d @last "$EVALUATOR"

    # The first recording shows the lines as they were, and has no warning to give.
    local line
    line=$(grep -n 'sink \* 31' "$ROOT/testdata/sources/bench.c" | cut -d : -f 1)
    cgreport --strict -a -m '^mix$' @1 >old
    grep -qE " $line +sink = sink" old
    has old "-- $PWD/bench.c"
    rm bench.c bench
    cgreport --strict -a -m '^mix$' @3 >new
    grep -qE " $((line + 1)) +sink = sink" new
    same "$(recordings)" '1 2 3'

    # The closing line gives no second change beside that of the report.
    store_run -d @1 --run "$(type -P true)"
    store_run -d @1 --run "$(type -P true)"
    lacks .recorded 'from @'
}

test_a_source_that_was_edited_and_not_built_is_not_passed_off_as_true() {
    build endings
    touch -t 200001010000 endings
    exits 0 'endings.c has changed since the program was built' cgreport --run ./endings
    refuses 1 'endings.c: newer than the program when that ran' --strict -a -m '^work$' @1
}

test_with_no_file_the_newest_run_is_a_recording_or_a_profile() {
    refuses 1 'cgreport --run PROGRAM'
    refuses 1 '@last: no recording here' @last
    stored .cgreport/9 && stored .cgreport/10
    mkdir .cgreport/11
    cp "$EVALUATOR" callgrind.out.5
    touch -t 200001010000 callgrind.out.5
    exits 0 'reading .cgreport/10' cgreport
    exits 0 'reading .cgreport/9' cgreport -d @10
    touch -t 199901010000 .cgreport/*/$MANIFEST
    exits 0 'reading callgrind.out.5' cgreport
    exits 0 'older than the old profile' cgreport -d callgrind.out.5
    refuses 1 'never finished' @11
    cp "$EVALUATOR" @9
    cgreport @9 | cmp - <(cgreport "$EVALUATOR")
}

test_recordings_are_ignored_by_git_and_name_their_commit() {
    needs git
    new_project plain
    cd 'a project' || return
    cgreport --run true >../report 2>&1
    same "$(git status --porcelain)" ''
    cgreport --info @1 >report
    has report "at commit $(git rev-parse HEAD)"
}

test_runs_at_the_same_time_do_not_collide() {
    build endings
    local jobs=()
    for i in 1 2 3 4; do
        cgreport --run ./endings 0 "$i" >/dev/null 2>&1 &
        jobs+=($!)
        cgreport --save=a/b --run ./endings 0 "$i" >"report$i" 2>&1 &
        jobs+=($!)
    done
    for job in "${jobs[@]}"; do wait "$job"; done
    for i in 1 2 3 4; do has "report$i" "Command: ./endings 0 $i"; done
    same "$(for i in 1 2 3 4; do column function --strict --group-by=process @$i && echo; done | sort | xargs)" \
        './endings 0 1 ./endings 0 2 ./endings 0 3 ./endings 0 4'
    same "$(column calls --strict -m '^work$' a/b)" 1
    same "$(find a/b -name 'callgrind.out.*' | wc -l)" 1
}

test_save_replaces_a_recording_and_nothing_else() {
    build endings
    mkdir empty other
    echo precious | tee other/notes >file
    store_run --save=empty --run ./endings
    refuses 1 'other is no recording, and has notes in it' --save=other --run ./endings
    refuses 1 'Not a directory' --save=file --run ./endings
    same "$(cat other/* file | xargs)" 'precious precious'

    store_run --save=empty/within --run ./endings
    cp file empty/notes
    cgreport -d empty --save=empty --run ./endings 0 again >report 2>.err
    same "$(head -n 2 report | xargs)" 'Old: ./endings New: ./endings 0 again'
    same "$(find empty -maxdepth 1 -name 'callgrind.out.*' | wc -l) $(cat empty/notes)" '1 precious'
    same "$(column calls --strict -m '^work$' empty/within)" 1
    [ ! -e .cgreport ]
    refuses 1 'new/sources is in the way' --save=new --run cp file new/sources
    same "$(cat new/*)" precious
}

test_a_large_store_is_mentioned_and_kept() {
    needs valgrind
    stored .cgreport/1
    dd if=/dev/null of=.cgreport/1/large bs=1000000 seek=1100 2>/dev/null
    exits 0 '.cgreport holds 1.1 GB' cgreport --run true
    same "$(recordings)" '1 2'
}

# The statement in spin.c takes three instructions, and runs 300 times.
test_a_recording_of_format_1_still_opens() {
    same "$(column function "$STORED" 2>/dev/null) $(column calls "$STORED" 2>/dev/null)" 'spin (below main) 2 0'
    same "$(total "$STORED" 2>/dev/null)" "$(sed -n 's/^totals: //p' "$STORED"/callgrind.out.*)"
    exits 0 'the program exited with status 3' cgreport -a --counts "$STORED"
    grep -qE '^ +900 .* 6 +sink\+\+;$' .out
    stored later 's/^end$/a-later-key with its value\nend/'
    cgreport --strict later >report
}

test_a_recording_opens_as_people_save_it() {
    stored clean && stored saved
    sed -i -e '1s/^/\xef\xbb\xbf/' -e 's/$/\r/' saved/$MANIFEST saved/callgrind.out.* saved/sources/1
    cgreport --strict -a saved/ | cmp - <(cgreport -a clean)
}

test_a_damaged_recording_is_refused_with_the_cause() {
    for case in "/^end$/d:no 'end' line" '1s/1/2/:recorded by a later cgreport' '1d:not the manifest' \
        '/^ending/d:damaged' "s/^missing.*/missing x/:malformed 'missing'" \
        "s|^profile |&callgrind.out./../|:malformed 'profile'" 's/^profile .*/&0/:No such file'; do
        stored damaged "${case%%:*}"
        refuses 1 "${case#*:}" damaged
    done
    stored damaged 's/^total .*/total 5/'
    refuses 1 'and its manifest says 5' --strict damaged
    local profiles=(damaged/callgrind.out.*)
    : >"${profiles[0]}"
    refuses 1 'empty, so the recording is damaged' damaged
    rm damaged/$MANIFEST
    refuses 1 'never finished' damaged
    refuses 1 "damaged is a directory with no $MANIFEST" -d "$STORED" damaged
}

test_a_page_embeds_a_copy_but_follows_no_link_out_of_the_recording() {
    mkdir here
    stored elsewhere
    (cd here && cgreport -a -f html ../elsewhere >page 2>.err && has page 'sink++')
    printf 'secret%s\n' 1 2 3 4 5 6 7 8 9 >private
    ln -sf ../../private elsewhere/sources/1
    for format in html text; do
        cgreport -a -f $format elsewhere >report 2>.err
        lacks report secret
    done
}

test_in_a_suite_a_recording_is_one_benchmark() {
    for side in old new; do
        stored $side/sort && stored $side/sort/1024 && stored $side/sort-1
        cp "$EVALUATOR" $side/plain.out
    done
    same "$(column benchmark -s name -d old new --fail-above=0)" 'plain.out sort sort-1 sort/1024'

    stored old/same 's/exit 0/exit 1/' && stored new/same 's/exit 0/exit 1/'
    stored new/added 's/exit 0/exit 1/'
    stored new/sort/1024 's/exit 0/signal 9/'
    stored new/sort-1 's/missing 0/missing 1/'
    mkdir -p new/unfinished/.unfinished-abcdef
    exits 3 'new/sort/1024: the program was killed by signal 9' cgreport -f tsv -s name -d old new --fail-above=0
    same "$(tail -n +2 .out | cut -f 1,5,6 | tr '\t\n' ':,')" \
        'added:ended badly:fail,plain.out:unchanged:pass,same:unchanged:pass,sort:unchanged:pass,sort-1:cut short:fail,sort/1024:ended badly:fail,unfinished:error:fail,'
    rm -r new/unfinished
    exits 0 'sort/1024: the new program was killed' cgreport -f tsv -d old new
    has .out $'sort/1024\tIr\t2432\t2432'
}
