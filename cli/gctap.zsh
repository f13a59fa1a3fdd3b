#compdef gctap

_gctap_findings() {
    compadd -- $(gctap report --help 2>/dev/null | sed '1,/^The findings:/d')
}

local -a subcommands=(
    'run:run a program with its collections logged'
    'report:sum up logs and say what is wrong'
    'export:convert logs for other tools'
    'follow:print a line a pause as a log grows'
    'compare:set two logs side by side'
    'tune:find the fastest heap settings'
)
local json='--json[print JSON]' help='(- *)--help[describe the options]'
local gate='*--fail-if=[exit with 1 if this holds]:condition:' ignore='*--ignore=[leave out a finding]:id:_gctap_findings'
local heap='--heap=[only this heap]:number:' logs='*:log:_files' nested='*:::command: _normal'

if ((CURRENT == 2)); then
    _arguments $help '--version[print the version]' '1: :{_describe command subcommands}'
    return
fi
shift words
((CURRENT--))
case $words[1] in
run)
    _arguments -S -A '-*' $help '--log=[keep the log]:log:_files' '--leaks[name what grows]' \
        "--libgc-stats[read libgc's own statistics]" $gate $ignore $nested
    ;;
report)
    _arguments $help "(--html)$json" '(--json)--html=[write a page]:page:_files' \
        $gate $ignore $heap $logs
    ;;
export)
    _arguments $help '--to=[format]:format:(csv jsonl perfetto openmetrics omr folded folded-live)' \
        $heap $ignore '*--label=[add a label to openmetrics]:label:' $logs
    ;;
follow) _arguments $help '--wait[wait for the log to appear]' $logs ;;
compare) _arguments $help $json $gate $ignore $heap $logs ;;
tune)
    _arguments -S -A '-*' $help $json '--max-rss=[limit on resident size]:size:' \
        '--runs=[budget of runs]:number:' '--timeout=[limit on each run]:time:' \
        "--libgc-stats[read libgc's own statistics]" $nested
    ;;
esac
