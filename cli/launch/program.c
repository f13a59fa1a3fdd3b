#include "launch/program.h"

#include "common/memory.h"
#include "common/text.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The kernel's own limit. */
enum { SHEBANG_BYTES = 256 };

static bool is_regular(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode);
}

char *program_find(const char *name) {
    if (strchr(name, '/'))
        return checked(strdup(name));
    const char *search = getenv("PATH");
    char *folders = checked(strdup(search ? search : "/bin:/usr/bin")), *found = NULL;
    for (char *rest = folders, *folder; (folder = strsep(&rest, ":"));) {
        char *path = string_format("%s/%s", *folder ? folder : ".", name);
        /* A file that may not be run is the answer only if no other is. */
        bool better =
            is_regular(path) && (!found || (access(found, X_OK) != 0 && access(path, X_OK) == 0));
        free(better ? found : path);
        if (better)
            found = path;
    }
    free(folders);
    return found;
}

/* Empty if the file cannot be read. */
static void read_first_line(const char *path, char line[SHEBANG_BYTES]) {
    FILE *file = is_regular(path) ? fopen(path, "re") : NULL;
    if (!file || !fgets(line, SHEBANG_BYTES, file))
        *line = '\0';
    if (file)
        fclose(file);
}

bool program_is_binary(const char *path) {
    char line[SHEBANG_BYTES];
    read_first_line(path, line);
    return strncmp(line, ELFMAG, SELFMAG) == 0;
}

static char *interpreter_of(const char *path) {
    char line[SHEBANG_BYTES], interpreter[SHEBANG_BYTES];
    read_first_line(path, line);
    return sscanf(line, "#!%255s", interpreter) == 1 ? checked(strdup(interpreter)) : NULL;
}

char *program_interpreter(const char *script) {
    char *interpreter = interpreter_of(script);
    if (!interpreter || strcmp(basename(interpreter), "env") != 0)
        return interpreter;
    char line[SHEBANG_BYTES];
    read_first_line(script, line);
    char *rest = strstr(line, interpreter);
    rest = rest ? rest + strlen(interpreter) : NULL;
    free(interpreter);
    for (const char *word; (word = strsep(&rest, " \t\n"));)
        if (*word && *word != '-' && !strchr(word, '='))
            return program_find(word);
    return NULL;
}

char *program_loaded_file(const char *program) {
    char *path = checked(strdup(program)), *interpreter;
    for (int depth = 0; depth < MOST_INTERPRETERS && (interpreter = interpreter_of(path));
         depth++) {
        free(path);
        path = interpreter;
    }
    return path;
}
