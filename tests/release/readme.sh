# shellcheck shell=bash source-path=SCRIPTDIR
# Every command block of the README works, in order, in a fresh clone.
. "$(dirname "$0")/common.sh"

clone gctap
mkdir home
cd gctap || exit
blocks sh README.md >../commands
HOME=$PWD/../home bash -eu -o pipefail ../commands >../output 2>&1 || {
    tail -n 40 ../output
    exit 1
}
grep -c '^<af ' ../output
holds gc.xml "//collector/@name = 'libgc' and count(//af) > 5"
[ -s report.html ]
../home/.local/bin/gctap --version
