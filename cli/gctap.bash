# Bash completion for gctap.

# _gctap_offer PREFIX COMPGEN-OPTION...
_gctap_offer() {
    mapfile -t COMPREPLY < <(compgen "${@:2}" -- "$1")
}

_gctap_findings() {
    "${COMP_WORDS[0]}" report --help 2>/dev/null | sed '1,/^The findings:/d'
}

# The command to run starts at this word, and completes as it would alone.
_gctap_nested() {
    if declare -F _command_offset >/dev/null; then
        _command_offset "$1"
    elif [ "$COMP_CWORD" = "$1" ]; then
        _gctap_offer "${COMP_WORDS[$1]}" -c
    fi
}

# Where nothing is offered, "-o default" offers file names.
_gctap() {
    local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} options option='' i
    COMPREPLY=()
    if [ "$COMP_CWORD" = 1 ]; then
        _gctap_offer "$word" -W 'run report export follow compare tune --help --version'
        return
    fi
    case $command in
    run) options='--log --libgc-stats --leaks --fail-if --ignore' ;;
    report) options='--json --html --heap --fail-if --ignore' ;;
    export) options='--to --heap --ignore --label' ;;
    follow) options='--wait' ;;
    compare) options='--json --heap --fail-if --ignore' ;;
    tune) options='--json --max-rss --runs --timeout --libgc-stats' ;;
    *) return ;;
    esac

    # `option` is the one that awaits its value. Bash makes a word of the "=" in --to=csv.
    for ((i = 2; i <= COMP_CWORD; i++)); do
        if [ -z "$option" ] && [[ $command = run || $command = tune ]]; then
            if [ "${COMP_WORDS[i - 1]}" = -- ] || [[ ${COMP_WORDS[i]} != -* ]]; then
                _gctap_nested "$i"
                return
            fi
        fi
        [ "$i" != "$COMP_CWORD" ] || break
        case ${COMP_WORDS[i]} in
        =) ;;
        --json | --leaks | --libgc-stats | --wait | --help | --) option='' ;;
        --*) option=${COMP_WORDS[i]} ;;
        *) option='' ;;
        esac
    done
    case $option in
    --to) _gctap_offer "${word#=}" -W 'csv jsonl perfetto openmetrics omr folded folded-live' ;;
    --ignore) _gctap_offer "${word#=}" -W "$(_gctap_findings)" ;;
    '') [[ $word != -* ]] || _gctap_offer "$word" -W "$options --help" ;;
    esac
}

complete -o default -F _gctap gctap
