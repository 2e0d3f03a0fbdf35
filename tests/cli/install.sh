# shellcheck shell=bash
# What is installed, and that it agrees with itself.

make_here() {
    make -s -C "$ROOT" BUILD="$BUILD" PROGRAM="$PROGRAM" "$@"
}

test_the_manual_example_builds_against_the_installed_library() {
    needs pkg-config nm
    make_here install DESTDIR="$PWD/stage" PREFIX=/opt/cg
    same "$(nm -g --defined-only stage/opt/cg/lib/libcgreport.a | awk 'NF == 3 && $3 !~ /^(__odr_asan.)?cgreport_/')" ''
    sed -n '/^#include <inttypes.h>/,/^}/p' stage/opt/cg/share/man/man3/libcgreport.3 | sed 's/\\e/\\/g' >example.c
    flags=$(PKG_CONFIG_SYSROOT_DIR=$PWD/stage PKG_CONFIG_PATH=$PWD/stage/opt/cg/lib/pkgconfig \
        pkg-config --cflags --libs cgreport)
    # shellcheck disable=SC2086
    ${CC:-cc} -std=c11 -Wall -Wextra -Werror ${CFLAGS:-} ${LDFLAGS:-} -o example example.c $flags
    ./example "$EVALUATOR" >report
    has report '1362782 Ir in eval_args (cycle 1)'
    same "$(stage/opt/cg/bin/cgreport -V)" "cgreport $(sed -n 's/^Version: //p' stage/opt/cg/lib/pkgconfig/*)"
    make_here uninstall DESTDIR="$PWD/stage" PREFIX=/opt/cg
    same "$(find stage -type f)" ''
}

completions() {
    # shellcheck disable=SC2034
    local COMP_WORDS=(cgreport "$@") COMP_CWORD=$# COMPREPLY=()
    _cgreport
    printf '%s\n' "${COMPREPLY[@]}"
}

test_help_completion_and_manual_list_the_same_options() {
    # shellcheck source=/dev/null
    . "$ROOT/src/cli/cgreport.bash"
    cgreport --help | cut -c 1-31 | grep -oE '^  (-., |    )--[a-z-]+' | tr -d ' ' | sort >help
    [ "$(wc -l <help)" -gt 30 ]
    sed -nE 's/^\.It (Fl (.) , )?Fl -([a-z-]+).*/-\2,--\3/p' "$ROOT/man/cgreport.1" | sed 's/^-,//' | sort | diff help -
    diff <(sed 's/.*,//' help | sort) <(completions -- | tr -d = | sort)
    for option in sort format color group-by; do
        valid=$(cgreport --$option=? 2>&1 | sed -E 's/.* takes (.*), not .*/\1/; s/,| or//g' || true)
        same "$(completions --$option = | xargs)" "$valid"
    done
    same "$(completions -s cu)" cumulative
}

test_a_build_names_its_steps_and_shows_commands_on_request() {
    object=$PWD/obj/src/base/containers.o
    same "$(make --no-print-directory -C "$ROOT" BUILD="$PWD" "$object")" 'compile src/base/containers.c'
    make -B -C "$ROOT" BUILD="$PWD" V=1 "$object" >log
    has log "-c -o $object src/base/containers.c"
    same "$(make -B -s -C "$ROOT" BUILD="$PWD" "$object")" ''
}
