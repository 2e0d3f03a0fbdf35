# shellcheck shell=bash
# Runs of several processes.

# record_family OPTION...: a parent spins 1,000 times, and then it and its child 100 times each.
record_family() {
    needs gcc valgrind
    printf '%s\n' '#include <sys/wait.h>' '#include <unistd.h>' 'static volatile int sink;' \
        'static void turn(void) { sink++; }' 'static void spin(int n) { while (n--) turn(); }' \
        'int main(void) { spin(1000); fork(); spin(100); wait(0); return 0; }' >family.c
    gcc -O0 -gdwarf-4 -o family family.c
    valgrind -q --tool=callgrind "$@" ./family
}

test_a_sum_that_repeats_the_parent_is_an_estimate() {
    record_family
    same "$(column estimate -m '^turn$' callgrind.out.*)" 1
    cgreport callgrind.out.* >report
    grep -qE '^Total: +[0-9,]+~' report
    has report '--dump-before=fork'
    cgreport -f callgrind callgrind.out.* >merged
    refuses 1 '--dump-before=fork' -d merged merged --fail-above=2

    local processes=(callgrind.out.*)
    same "$(column estimate -m '^turn$' "${processes[0]}")" 0
    cgreport -f callgrind "${processes[0]}" >first
    same "$(column estimate -m '^turn$' first "${processes[1]}")" 1
}

test_a_dump_before_the_fork_makes_the_sum_exact() {
    record_family --dump-before=fork --dump-before=_Fork --dump-before=vfork
    same "$(column calls --strict -m '^turn$' callgrind.out.*) $(column estimate -m '^turn$' callgrind.out.*)" '1200 0'
}

test_with_no_file_the_other_processes_are_named() {
    record_family
    exits 0 'written during' cgreport
    for file in callgrind.out.*; do has .err "$file"; done
    touch -t 200001010000 "$file"
    exits 0 reading cgreport
    lacks .err "$file"
}

test_a_gate_with_no_file_takes_no_process_for_a_run() {
    record_family
    local first=(callgrind.out.*)
    mv "${first[0]}" callgrind.out.1 && mv "${first[1]}" callgrind.out.2
    touch -t 200001010001 callgrind.out.1 && touch -t 200001010000 callgrind.out.2
    refuses 1 'callgrind.out.2 is another process of the old run' -d callgrind.out.1
    valgrind -q --tool=callgrind ./family
    refuses 1 'is only one process of its run' -d callgrind.out.1 --fail-above=2
}

test_a_dump_does_not_spare_a_child_the_other_threads() {
    needs gcc valgrind
    printf '%s\n' '#include <pthread.h>' '#include <sys/wait.h>' '#include <unistd.h>' \
        'static void *work(void *unused) { return unused; }' 'int main(void) { pthread_t thread;' \
        '    pthread_create(&thread, 0, work, 0); pthread_join(thread, 0); fork(); wait(0); return 0; }' >threads.c
    gcc -O0 -gdwarf-4 -pthread -o threads threads.c
    for case in no:0 yes:1; do
        rm -f callgrind.out.*
        valgrind -q --tool=callgrind --dump-before=fork --dump-before=_Fork --separate-threads="${case%:*}" ./threads
        same "$(column estimate --strict -m '^work$' callgrind.out.*)" "${case#*:}"
    done
}
