# shellcheck shell=bash source-path=SCRIPTDIR
# A clone installs with the other compiler and another libdir, and works after a move.
. "$(dirname "$0")/common.sh"

clone sources
CC=clang install_and_remove sources "$PWD/first" --libdir=lib64
use_installation "$PWD/first"

mv first second
second/bin/gctap run --log moved.xml -- guile -c '(gc)'
holds moved.xml 'count(//sys) = 1'
