# shellcheck shell=bash disable=SC2154
# Python's checks. Sourced by run.sh.

# The Python cases of './dev test', on the interpreter in this folder.
python_cases() {
    local program
    "$1/bin/python" -VV
    for program in "$build"/tests/shim-sources-python-{collections,host}; do
        TEST_PYTHON=$1/bin/python "$program" --jobs=2
    done
}

# The result of each case of CPython's own tests.
cpython_results() {
    /usr/bin/python3 -m test --junit-xml "$PWD/$1.xml" test_gc test_weakref test_threading \
        test_finalization || true
    /usr/bin/python3 - "$1.xml" >"$1" <<'PYTHON'
import sys
from xml.etree import ElementTree

for case in ElementTree.parse(sys.argv[1]).iter("testcase"):
    bad = [child.tag for child in case if child.tag in ("error", "failure", "skipped")]
    print(case.get("name"), *bad or ["ok"])
PYTHON
}

cpython_suites() {
    cpython_results plain
    logged cpython_results with-gctap
    [ "$(grep -c ' ok$' plain)" -gt 300 ]
    diff plain with-gctap
}

# Sphinx documents some of the standard library, with processes that it forks.
sphinx_application() {
    local module
    mkdir source
    echo "extensions = ['sphinx.ext.autodoc', 'sphinx.ext.viewcode']" >source/conf.py
    printf 'Library\n=======\n\n.. toctree::\n   :glob:\n\n   *\n' >source/index.rst
    for module in calendar fractions ipaddress pathlib queue shlex statistics; do
        printf '%s\n==========\n\n.. automodule:: %s\n   :members:\n' $module $module \
            >"source/$module.rst"
    done
    export PYTHONHASHSEED=0
    /usr/bin/python3 -m sphinx -Q -j2 -d plain-state source plain
    logged /usr/bin/python3 -m sphinx -Q -j2 -d state source with-gctap
    grep -q Fraction plain/fractions.html
    diff -r plain with-gctap
}

check python-cpython-suites cpython_suites
check python-sphinx sphinx_application
check_conda python-3.9 python=3.9 python_cases
check_conda python-newest python python_cases
check_conda python-free-threaded python-freethreading python_cases
