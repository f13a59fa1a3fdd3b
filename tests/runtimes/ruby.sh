# shellcheck shell=bash disable=SC2154
# Ruby's checks. Sourced by run.sh.

# The Ruby cases of './dev test', RDoc among them, on the interpreter in this folder.
ruby_cases() {
    local program
    "$1/bin/ruby" --version
    for program in "$build"/tests/shim-sources-ruby-{application,census,collections,host} \
        "$build/tests/cli-collectors-ruby"; do
        PATH=$1/bin:$PATH "$program" --jobs=2
    done
}

# RuboCop finds fault with some of the standard library, in processes that it forks.
rubocop_application() {
    local command=(/usr/bin/rubocop --cache true --cache-root cache --parallel --format emacs source)
    mkdir source
    cp /usr/lib/ruby/[0-9]*/{optparse,pp,set,tempfile}.rb source
    "${command[@]}" >plain || [ $? = 1 ]
    rm -r cache
    logged sh -c '"$@" >with-gctap || [ $? = 1 ]' sh "${command[@]}"
    grep -q 'Style/' plain
    diff plain with-gctap
}

check ruby-rubocop rubocop_application
check_conda ruby-3.1 ruby=3.1 ruby_cases
check_conda ruby-newest ruby ruby_cases
