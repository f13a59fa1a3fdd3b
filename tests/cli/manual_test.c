/* The man page and the completions say what --help says. */
#include "command.h"

SCRATCH_SUITE(manual);

#define MAN_PAGE "sed 's/\\\\-/-/g' " SOURCE_DIR "/cli/gctap.1"
#define ZSH_COMPLETION SOURCE_DIR "/cli/gctap.zsh"
#define OPTIONS " | grep -oE -- '--[a-z][a-z-]+' | grep -vx -- --help | sort -u"
#define COMMANDS "$GCTAP --help | awk '/^  gctap / { print $2 }'"

/* A script that prints what Bash offers for the last of these words. */
static const char *offers(const char *words) {
    return text(
        ". " SOURCE_DIR "/cli/gctap.bash; COMP_WORDS=(gctap %s);"
        "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _gctap; printf '%%s\\n' \"${COMPREPLY[@]}\"",
        words);
}

static void assert_same(const char *script, const char *expected) {
    const char *found = shell(script).out;
    cr_assert(strcmp(found, expected) == 0, "%s\ngave\n%sand not\n%s", script, found, expected);
}

Test(manual, has_every_command) {
    const char *commands = shell(COMMANDS " | sort").out;
    EXPECT_IN(commands, "run\n");
    assert_same(MAN_PAGE " | sed -n 's/^.SS //p' | sort", commands);
    assert_same(text("%s | grep -v ^- | sort", offers("''")), commands);
    assert_same("sed -n \"s/^    '\\([a-z]*\\):.*/\\1/p\" " ZSH_COMPLETION " | sort", commands);
}

Test(manual, has_every_option_of_every_command) {
    char *commands = kept(strdup(shell(COMMANDS).out));
    for (char *name = strtok(commands, "\n"); name; name = strtok(NULL, "\n")) {
        const char *options = shell(text("$GCTAP %s --help | head -1" OPTIONS, name)).out;
        assert_same(text(MAN_PAGE " | grep '^.fBgctap %s'" OPTIONS, name), options);
        assert_same(text(MAN_PAGE " | sed -n '/^.SS %s/,/^.S[SH]/p'" OPTIONS, name), options);
        assert_same(text("%s" OPTIONS, offers(text("%s --", name))), options);
        assert_same(text("sed 's/$json/--json/; s/$heap/--heap/; s/$gate/--fail-if/;"
                         "s/$ignore/--ignore/' " ZSH_COMPLETION
                         " | awk '/^%s\\)/ { on = 1 } on; /;;/ { on = 0 }'" OPTIONS,
                         name),
                    options);
    }
}

Test(manual, has_every_export_format) {
    const char *formats =
        shell("$GCTAP export --help | awk '/^  +[a-z][a-z-]+  / { print $1 }' | sort").out;
    EXPECT_IN(formats, "csv\n");
    assert_same("$GCTAP export --help | awk 'NR == 1 { print $5 }' | tr '|' '\\n' | sort", formats);
    assert_same(text("%s | sort", offers("export --to ''")), formats);
    assert_same("sed -n 's/.*:format:(\\(.*\\)).*/\\1/p' " ZSH_COMPLETION " | xargs -n1 | sort",
                formats);
    assert_same(MAN_PAGE " | sed -n 's/^One of //p' | grep -oE '[a-z-]+' | grep -vx and | sort",
                formats);
}

Test(manual, has_every_variable) {
    const char *variables = shell("cd " SOURCE_DIR "; grep -rhoE '\"(GCTAP|MCHEAP)_[A-Z_]+\"' shim "
                                  "collector cli/naming | tr -d '\"' | sort -u")
                                .out;
    EXPECT_IN(variables, "GCTAP_LOG\n");
    assert_same(MAN_PAGE " | grep -oE '(GCTAP|MCHEAP)_[A-Z_]+' | sort -u", variables);
    assert_same("grep -oE '(GCTAP|MCHEAP)_[A-Z_]+' " SOURCE_DIR "/docs/settings.md | sort -u",
                variables);
}

Test(manual, advice_names_only_functions_that_mcheap_has) {
    const char *names = "cd " SOURCE_DIR "; grep -ohE '\\<mc_[a-z_]+' cli/collectors/mcheap.c";
    EXPECT_IN(shell(names).out, "mc_safepoint\n");
    assert_same(text("%s | while read -r name; do"
                     " grep -qw $name collector/include/mcheap.h || echo $name; done",
                     names),
                "");
}

Test(manual, completion_offers_the_findings) {
    assert_same(text("gctap() { $GCTAP \"$@\"; }; %s", offers("report --ignore heap-too")),
                "heap-too-small\n");
    assert_same("gctap() { $GCTAP \"$@\"; }; compadd() { printf '%s\\n' \"$@\"; };"
                "eval \"$(sed -n '/^_gctap_findings/,/^}/p' " ZSH_COMPLETION ")\";"
                "_gctap_findings | grep ^heap-too",
                "heap-too-small\n");
}

Test(manual, completion_knows_where_the_command_to_run_starts) {
    assert_same(offers("export --to = per"), "perfetto\n");
    assert_same(text("%s | sort -u", offers("tune --runs 9 --json -- printen")), "printenv\n");
    assert_same(text("%s | sort -u", offers("run printen")), "printenv\n");
    assert_same(text("%s | sort -u", offers("run --leaks printen")), "printenv\n");
    assert_same(offers("run --log printen"), "\n");
    assert_same(offers("run -- ls --l"), "\n");
}
