# shellcheck shell=bash
# Odd surroundings: closed and non-blocking descriptors, ignored signals, other people's files.

test_closed_standard_descriptors_change_no_figure() {
    # Enough for the temporary file, and then a warning while that is open.
    { "$TOOLS/generate" xdebug 1000 | awk 'NR > 400000 && /^$/ { exit } 1' || true; } >profile
    printf 'nonsense\nsummary: 0\n' >>profile
    gzip -1 -c profile >packed
    cgreport -f tsv profile >expected 2>warnings
    has warnings 'ignored a malformed line'
    cgreport -f tsv - <profile 2>&- | cmp - expected
    cgreport -f tsv packed <&- 2>&- | cmp - expected
    exits 1 'cannot write the report' bash -c 'cgreport packed <&- >&-'
}

test_gzip_is_judged_by_its_status() {
    cmp <(cgreport --strict "$FAULTS/trailing-bytes.gz") <(gzip -dc <"$FAULTS/trailing-bytes.gz" 2>/dev/null | cgreport)
    exits 1 'cut short or damaged' bash -c "trap '' CHLD && exec cgreport --strict '$FAULTS/bad-checksum.gz'"
    bash -c "trap '' CHLD && exec cgreport --strict '$MADE/xdebug-twig.out.gz'" >report
}

test_non_blocking_pipes_are_read_and_written_whole() {
    "$TOOLS/generate" callgrind 5000 >big
    { sleep 0.1 && cat big; } | "$TOOLS/non-blocking" cgreport -f tsv | { sleep 0.3 && cat; } >report
    cgreport -f tsv big | cmp - report
}

test_other_profilers_files_are_named_with_what_to_do() {
    while IFS='|' read -r start advice; do
        printf '%b' "$start" >file
        refuses 1 "$advice" file </dev/null
        gzip -c file >packed
        refuses 1 "$advice" packed </dev/null
    done <<'END'
PERFILE2h\0\0\0|written by perf; read it with perf report
gmon\01\0\0\0|read it with gprof PROGRAM FILE
Flat profile:\n\nEach sample|a report by gprof
\0\0\0\0\0\0\0\0\03\0\0\0\0\0\0\0|google-pprof --callgrind
heap profile:    1:|google-pprof --callgrind
END
}
