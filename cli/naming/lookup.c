/* A log can name any file, and that file others. So each is read by a child process, which can
 * crash or be timed out at the cost of only some names.
 *
 * The child writes an object_state in one byte, and then each answer with a null after it. */
#include "naming/lookup.h"

#include "common/memory.h"
#include "common/message.h"
#include "common/order.h"
#include "naming/object_file.h"
#include "naming/object_index.h"

#include <fcntl.h>
#include <search.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WARNINGS = 5 };

struct question {
    struct object_identity object;
    enum question_kind kind;
    uint64_t offset;
    char *answer;
    char strings[]; /* of `object` */
};

static int compare_objects(const struct object_identity *a, const struct object_identity *b) {
    int order = strcmp(a->path, b->path);
    order = order ? order : strcmp(a->build_id, b->build_id);
    order = order ? order : strcmp(a->size, b->size);
    return order ? order : strcmp(a->mtime_ns, b->mtime_ns);
}

static int compare_questions(const void *left, const void *right) {
    const struct question *a = left, *b = right;
    ORDER_BY(a->offset, b->offset);
    ORDER_BY(a->kind, b->kind);
    return compare_objects(&a->object, &b->object);
}

static struct question *find(const struct lookup *lookup, const struct place *place,
                             enum question_kind kind, struct question *key) {
    const char *const *field = place->field;
    key->object = (struct object_identity){field[PLACE_OBJECT], field[PLACE_BUILD_ID],
                                           field[PLACE_SIZE], field[PLACE_MTIME]};
    key->kind = kind;
    key->offset = strtoull(field[PLACE_OFFSET], NULL, 16);
    struct question **found = tfind(key, &lookup->tree, compare_questions);
    return found ? *found : NULL;
}

void lookup_ask(struct lookup *lookup, const struct place *place, enum question_kind kind) {
    struct question key = {0};
    if (!place_is_identified(place) || find(lookup, place, kind, &key))
        return;
    const char **strings[] = {&key.object.path, &key.object.build_id, &key.object.size,
                              &key.object.mtime_ns};
    size_t size = sizeof key;
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        size += strlen(*strings[i]) + 1;
    struct question *question = zeroed(1, size);
    char *next = question->strings;
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        const char *string = *strings[i];
        *strings[i] = next;
        next = stpcpy(next, string) + 1;
    }
    memcpy(question, &key, offsetof(struct question, strings));
    checked(tsearch(question, &lookup->tree, compare_questions));
    APPEND(lookup->questions, lookup->count, question);
}

const char *lookup_answer(const struct lookup *lookup, const struct place *place,
                          enum question_kind kind) {
    const struct question *question = find(lookup, place, kind, &(struct question){0});
    return question && question->answer && *question->answer ? question->answer : NULL;
}

/* `gctap run` holds all signals, and whoever started it may ignore the alarm. */
static void make_mortal(void) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGALRM, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static void write_answers(FILE *out, struct question *const *questions, size_t count,
                          unsigned patience_seconds) {
    alarm(patience_seconds);
    Dwfl_Module *module;
    enum object_state state = object_file_open(&questions[0]->object, &module);
    fputc((int)state, out);
    struct object_index *index = state == OBJECT_FOUND ? object_index_of(module) : NULL;
    for (size_t i = 0; index && i < count; i++) {
        if (questions[i]->kind == ASK_FRAMES)
            write_frames_at(out, index, questions[i]->offset - 1);
        else
            write_symbol_at(out, index, questions[i]->offset);
        fputc('\0', out);
        fflush(out);
        alarm(patience_seconds);
    }
    fflush(out);
}

static enum object_state read_answers(FILE *in, struct question *const *questions, size_t count) {
    int state = fgetc(in);
    if (state != OBJECT_FOUND)
        return state == EOF ? OBJECT_UNREADABLE : (enum object_state)state;
    for (size_t i = 0; i < count; i++) {
        char *answer = NULL;
        ssize_t length = getdelim(&answer, &(size_t){0}, '\0', in);
        if (length <= 0 || answer[length - 1] != '\0') {
            free(answer);
            return OBJECT_UNREADABLE;
        }
        questions[i]->answer = answer;
    }
    return OBJECT_FOUND;
}

/* The questions are all of one object. */
static enum object_state ask_object(struct question *const *questions, size_t count,
                                    unsigned patience_seconds) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return OBJECT_UNREADABLE;
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        make_mortal();
        write_answers(checked(fdopen(ends[1], "w")), questions, count, patience_seconds);
        _exit(EXIT_OK);
    }
    close(ends[1]);
    FILE *in = checked(fdopen(ends[0], "r"));
    enum object_state state = read_answers(in, questions, count);
    fclose(in);
    if (child > 0)
        waitpid(child, NULL, 0);
    return state;
}

static int compare_by_object(const void *left, const void *right) {
    const struct question *a = *(struct question *const *)left,
                          *b = *(struct question *const *)right;
    return compare_objects(&a->object, &b->object);
}

void lookup_run(struct lookup *lookup, unsigned patience_seconds) {
    static const char *const troubles[] = {
        [OBJECT_MISSING] = "is not there",
        [OBJECT_CHANGED] = "has changed since the log was written",
        [OBJECT_UNREADABLE] = "or its debug file cannot be read",
    };
    struct question **questions = lookup->questions;
    if (lookup->count > 1)
        qsort(questions, lookup->count, sizeof(struct question *), compare_by_object);
    size_t failures = 0;
    for (size_t first = 0, end = 0; first < lookup->count; first = end) {
        while (end < lookup->count && compare_by_object(&questions[first], &questions[end]) == 0)
            end++;
        const char *path = questions[first]->object.path;
        enum object_state state = ask_object(questions + first, end - first, patience_seconds);
        if (state != OBJECT_FOUND && ++failures <= MOST_WARNINGS)
            message("warning: %s %s, so addresses in it are not named", path, troubles[state]);
    }
    if (failures > MOST_WARNINGS)
        message("warning: nor are those in %zu more files", failures - MOST_WARNINGS);
}

static void free_question(void *question) {
    free(((struct question *)question)->answer);
    free(question);
}

void lookup_free(struct lookup *lookup) {
    tdestroy(lookup->tree, free_question);
    free(lookup->questions);
}
