# shellcheck shell=bash
# The README's CI job, run as it stands on a project whose benchmarks are testdata/sources/bench.c.

# new_project NAMES [FLAG]: a repository of one commit, and the job's script.
new_project() {
    needs git make gcc valgrind
    unset CC CFLAGS LDFLAGS GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
    export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null
    export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.org
    sed -n '/^ *- run: |$/,/^```$/p' "$ROOT/README.md" | sed '1d;$d' >job
    git init -q -b main 'a project'
    cp "$ROOT/testdata/sources/bench.c" 'a project'
    printf 'bench: bench.c\n\t@gcc -g -O0 -pthread %s -o bench bench.c\n' "${2:-}" >'a project/Makefile'
    git -C 'a project' add .
    commit NAMES "$1"
}

# commit MACRO TEXT: gives a macro of bench.c that text.
commit() {
    sed -i "s|^#define $1 .*|#define $1 \"$2\"|" 'a project/bench.c'
    git -C 'a project' commit -q --all --allow-empty -m change
}

# GitHub runs the script with -e. This shell does not, so the script has to set that itself.
readme_job() {
    rm -f summary
    (cd 'a project' && GITHUB_STEP_SUMMARY=../summary sh ../job)
}

headline() {
    head -n 1 summary | cut -d ' ' -f 3-8
}

test_the_job_finds_a_slowdown_wherever_the_work_is() {
    new_project 'plain_50% thread child shell plugin BM_sort/1024 BM_sort'
    commit SLOW ''
    readme_job
    same "$(headline)" 'PASS: 7 of 7 benchmarks passed'
    lacks summary '~'

    commit SLOW 'thread child grandchild plugin BM_sort/1024 '
    exits 3 '5 of 7 benchmarks failed' readme_job
    same "$(sed -n 's/^cgreport: \(.*\)\.run: Ir grew .* most to blame: bench.c:mix\[bench\] +.*/\1/p' .err | sort | xargs)" \
        'BM_sort/1024 child plugin shell thread'
    has summary 'bench.c:mix[bench]'
}

test_the_job_fails_a_benchmark_that_aborts_or_is_gone() {
    new_project plain
    commit NAMES 'plain aborts'
    exits 3 '1 of 2 benchmarks failed' readme_job
    has .err 'aborts.run: the program was killed by signal 6'
    commit NAMES 'plain thread'
    commit NAMES 'plain child'
    exits 3 'thread.run: gone' readme_job
    same "$(headline)" 'FAIL: 1 of 3 benchmarks failed'
}

test_the_job_stops_where_the_build_fails() {
    new_project plain
    commit SLOW ''
    readme_job
    commit SLOW '"'
    exits 2 'bench.c' readme_job
    [ ! -e summary ]
}

test_the_job_compares_a_merge_with_its_first_parent() {
    new_project plain
    git -C 'a project' branch topic
    commit SLOW 'plain '
    git -C 'a project' checkout -q topic
    git -C 'a project' commit -q --allow-empty -m harmless
    git -C 'a project' checkout -q --detach main
    git -C 'a project' merge -q --no-ff -m merge topic
    readme_job
    same "$(headline)" 'PASS: 1 of 1 benchmark passed'
}

test_the_job_judges_a_static_program() {
    new_project plain -static
    commit SLOW ''
    exits 0 'matches no function' readme_job
    commit SLOW 'plain '
    exits 3 'plain.run: Ir grew' readme_job
}

# readme_loop LINE: runs the README's three definitions, and then its command on that line of three.
readme_loop() {
    sed -n '/^export LD_BIND_NOW/,/^git bisect/p' "$ROOT/README.md" | sed -n "1,3p;$(($1 + 4))p" >loop
    (cd 'a project' && sh ../loop)
}

test_the_gate_checks_uncommitted_work_and_finds_the_slow_commit() {
    new_project sort
    git -C 'a project' tag v1.0
    readme_loop 1 >report 2>.err
    same "$(git -C 'a project' status --porcelain)" '?? bench'
    exits 0 recorded readme_loop 2
    sed -i 's|^#define SLOW .*|#define SLOW "sort "|' 'a project/bench.c'
    exits 3 'most to blame: bench.c:mix' readme_loop 2
    exits 3 'most to blame: bench.c:mix' readme_loop 2

    commit SLOW ''
    commit SLOW '"'
    commit SLOW 'other '
    commit SLOW 'sort '
    local culprit
    culprit=$(git -C 'a project' rev-parse HEAD)
    commit NAMES 'sort other'
    commit NAMES sort
    readme_loop 3 >report 2>.err
    has report "$culprit is the first bad commit"
}

test_the_readmes_history_names_the_commit_and_the_function() {
    new_project sort
    commit NAMES sort
    commit SLOW '"'
    commit SLOW ''
    commit SLOW 'sort '
    local culprit
    culprit=$(git -C 'a project' rev-parse --short=7 HEAD)
    commit NAMES sort
    sed -n '/^git worktree add/,/^cgreport --history/p' "$ROOT/README.md" >script
    (cd 'a project' && sh ../script) >report 2>.err
    has report 'History: 5 runs'
    same "$(awk '/##########/ { print $6, $7; exit }' report)" "$culprit bench.c:mix[bench]"
    same "$(git -C 'a project' status --porcelain --branch)" '## main'
}
