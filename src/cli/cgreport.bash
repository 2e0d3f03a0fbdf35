# Bash completion for cgreport.

_cgreport() {
    local options='--annotate --as-repeats --browse --callers --color= --context= --counts --cycles
        --diff= --event= --exclude= --fail-above= --fail-above-count= --fail-below= --focus=
        --format= --full-paths --graph --group-by= --help --history --ignore= --info --inlines
        --instructions --jobs= --limit= --match= --match-file= --match-object= --min-percent=
        --no-pager --noise= --old-source-dir= --part= --per-call --process= --quiet --rename=
        --rename-file= --repeat= --reverse --run --save= --short-names --skip= --skip-file=
        --skip-object= --sort= --source-dir= --split-contexts --strict --thread= --threshold=
        --tree --valgrind= --version --width= --with='
    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices

    # Bash splits --sort=se into three words.
    if [[ $word = = ]]; then
        word=
    elif [[ $option = = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    case $option in
    -s | --sort) choices=(-W 'self cumulative calls name') ;;
    -f | --format) choices=(-W 'text tsv csv json dot folded callgrind markdown html') ;;
    --with) choices=(-W 'valgrind xdebug') ;;
    --color) choices=(-W 'auto always never') ;;
    --group-by) choices=(-W 'function class namespace file object process thread source line') ;;
    -e | --event) choices=(-W 'all calls') ;;
    -I | --source-dir | --old-source-dir | --save) choices=(-d) ;;
    --run) choices=(-c) ;;
    -d | --diff) choices=(-f) ;;
    -j | -m | -n) return ;;
    *)
        [[ $options = *" $option="* ]] && return # a value that cannot be guessed
        if [[ $word = -* ]]; then choices=(-W "$options"); else choices=(-f); fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen "${choices[@]}" -- "$word")
    if [[ ${choices[0]} != -W ]]; then
        compopt -o filenames 2>/dev/null || :
    elif [[ ${COMPREPLY[*]} = *= ]]; then
        compopt -o nospace 2>/dev/null || :
    fi
    return 0
}

complete -F _cgreport cgreport
