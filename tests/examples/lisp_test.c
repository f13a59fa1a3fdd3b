#include "files.h"
#include "paths.h"
#include "process.h"
#include "random.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

SCRATCH_SUITE(lisp);

static struct outcome interpret(const char *const *environment, const char *script) {
    write_file("script.lisp", script);
    return run(environment, LIST(EXAMPLE("lisp"), "script.lisp"));
}

static void expect_output(const char *const *environment, const char *script, const char *output) {
    struct outcome outcome = interpret(environment, script);
    cr_expect(outcome.status == 0 && strcmp(outcome.out, output) == 0, "%s\ngave %d: %s%s", script,
              outcome.status, outcome.out, outcome.err);
}

static void expect_error(const char *const *environment, const char *script, const char *message) {
    struct outcome outcome = interpret(environment, script);
    cr_expect(outcome.status == 1 && strstr(outcome.err, message), "%.200s\ngave %d: %s", script,
              outcome.status, outcome.err);
}

static const char *const programs[][2] = {
    {"(display (+ 1 2 3) (- 5) (- 9 1 2) (* 2 3 4) (quotient -7 2) (remainder 7 4))", "6-5624-33"},
    {"(display (list (= 1 1) (< 2 1) (> 2 1) (not 0) (null? '()) (pair? 1) (eq? 'a 'a)))",
     "(#t #f #t #f #t #f #t)"},
    {"(display '(1 (2 . 3) \"s\" 'x) (cdr '(1 2)) (length '(1 2 3)))",
     "(1 (2 . 3) s (quote x))(2)3"},
    {"(display (and) (and 1 2) (and #f (car 0)) (or) (or #f 3 (car 0)) (if #f 1 2))", "#t2#f#f32"},
    {"(display (cond (#f 1) ((+ 1 1)) (else 3)) (cond (#f 1) (else 2 3)))", "23"},
    {"(define (counter) (define n 0) (lambda () (set! n (+ n 1)) n))"
     "(define a (counter)) (define b (counter)) (a) (a) (display (a) (b))",
     "31"},
    {"(define x 1) (let ((x 2) (y x)) (display x y)) (display x)", "211"},
    {"(define (f a . rest) (cons rest a)) (display (f 1 2 3) ((lambda all all) 4))",
     "((2 3) . 1)(4)"},
    {"(display (let up ((n 3) (all '())) (if (= n 0) all (up (- n 1) (cons n all)))))", "(1 2 3)"},
    {"(define s (string-append \"a\\\"\" (number->string -12) \"\\n\"))"
     "(display s (string-length s) (string=? s s) (string=? s \"a\"))",
     "a\"-12\n6#t#f"},
    {"(define v (make-vector 3 (list 0))) (vector-set! v 1 (list 'b)) (set-car! (vector-ref v 0) 7)"
     "(gc) (display v (vector-length v)) (newline)",
     "#((7) (b) (7))3\n"},
    {"(define n 0) (define p (let ((x (list 1))) (delay (begin (set! n (+ n 1)) (cons n x)))))"
     "(display p n (force p) (force p) n)",
     "#<promise>0(1 1)(1 1)1"},
    {"(define again #t) (define p (delay (if again (begin (set! again #f) (force p) 1) (list 2))))"
     "(display (force p))",
     "(2)"},
    {"(define t (make-weak-table)) (define keys (list (list 1) \"s\" 'a 5 '() #f car))"
     "(let put ((k keys)) (if (pair? k) (begin (table-set! t (car k) (length k)) (put (cdr k)))))"
     "(table-set! t 5 'five) (gc) (display (table-ref t (list 1) 'none) (table-count t))"
     "(let get ((k keys)) (if (pair? k) (begin (display (table-ref t (car k) 0)) (get (cdr k)))))",
     "none7765five321"},
    {"(define t (make-weak-table)) (define first (list 0))"
     "(let chain ((key first) (n 40))"
     "  (if (> n 0) (let ((next (list n key))) (table-set! t key next) (chain next (- n 1)))))"
     "(gc) (display (table-count t) \" \") (set! first #f) (gc) (display (table-count t))",
     "40 0"},
    {"(define b (make-buffer 3)) (make-buffer 0) (buffer-set! b 2 255) (gc) (make-buffer 1)"
     "(display (buffer-ref b 0) (buffer-ref b 2) b)",
     "0255#<buffer>"},
    {"\xEF\xBB\xBF; saved on Windows\r\n(display \"a\r\nb\" 1)\r\n; no last newline", "a\nb1"},
};

Test(lisp, programs_are_right_when_every_allocation_moves_the_heap) {
    for (size_t i = 0; i < COUNT(programs); i++) {
        expect_output(NULL, programs[i][0], programs[i][1]);
        expect_output(LIST("MCHEAP_STRESS=1", "MCHEAP_VERIFY=1", "MCHEAP_MODE=full"),
                      programs[i][0], programs[i][1]);
        expect_output(LIST("MCHEAP_STRESS=1", "MCHEAP_VERIFY=1", "MCHEAP_MODE=generational"),
                      programs[i][0], programs[i][1]);
    }
}

Test(lisp, the_samples_give_their_known_answers) {
    expect_output(NULL, read_file(SOURCE_DIR "/examples/lisp/queens.lisp"),
                  "4 queens: 2 solutions\n5 queens: 10 solutions\n6 queens: 4 solutions\n"
                  "7 queens: 40 solutions\n8 queens: 92 solutions\n9 queens: 352 solutions\n");
    expect_output(LIST("MCHEAP_VERIFY=1"), read_file(SOURCE_DIR "/examples/lisp/accounts.lisp"),
                  "total: 19999900000\naccount 0: (paid 195000 paid 190000 paid 185000)\n");
}

Test(lisp, tail_calls_run_in_constant_space) {
    expect_output(LIST("MCHEAP_MAX=4M"),
                  "(define (even n) (cond ((= n 0) #t) (else (odd (- n 1)))))"
                  "(define (odd n) (and (> n 0) (or #f (let () (begin (if #t (even (- n 1))))))))"
                  "(display (even 1000000))",
                  "#t");
}

Test(lisp, streams_and_weak_tables_shed_what_is_dead) {
    expect_output(LIST("MCHEAP_MAX=2M", "MCHEAP_MIN=256K"),
                  "(define (from n) (cons n (delay (from (+ n 1))))) (define t (make-weak-table))"
                  "(define (walk s) (table-set! t s (list s))"
                  "  (if (< (car s) 100000) (walk (force (cdr s))) (car s)))"
                  "(display (walk (from 0)))",
                  "100000");
}

/* The buffers come to 20 times the limit, and their objects to a fraction of the heap. */
Test(lisp, dead_buffers_are_freed_in_time, .disabled = SANITIZED) {
    write_file("script.lisp",
               "(let go ((n 2000)) (make-buffer 4000000) (if (> n 0) (go (- n 1))))");
    run_ok(LIST("MCHEAP_MAX=16M"),
           LIST("sh", "-c", "ulimit -v 400000; exec \"$0\" script.lisp", EXAMPLE("lisp")));
}

Test(lisp, gc_returns_the_live_bytes) {
    expect_output(NULL,
                  "(define v #f) (define (live n) (set! v (make-vector n 0)) (gc))"
                  "(define more 0) (define less 0) (set! more (live 1100)) (set! less (live 100))"
                  "(display (- more less))",
                  "8000");
}

Test(lisp, errors_name_their_cause_and_line) {
    static const char *const errors[][2] = {
        {"1\n\n(car\n 5)", "script.lisp:3: expected a pair: 5"},
        {"missing", "unbound variable: missing"},
        {"(set! 5 1)", "expected a symbol: 5"},
        {"(+ 1 \"2\")", "expected a number: \"2\""},
        {"(1 2)", "expected a procedure: 1"},
        {"((lambda (a b) a) 1)", "wrong number of arguments for the parameters: (a b)"},
        {"(cons 1)", "wrong number of arguments: cons"},
        {"(define x 1 2)", "a variable takes one value: x"},
        {"(if)", "wrong number of operands: (if)"},
        {"(let ((a)) a)", "expected a variable and a value: (a)"},
        {"(length '(1 . 2))", "expected a list: (1 . 2)"},
        {"(quotient 1 0)", "division by zero"},
        {"(* 1000000000000 1000000000000)", "integer overflow"},
        {"(+ 1152921504606846975 1)", "integer overflow"},
        {"1.5", "numbers are integers of 61 bits: 1.5"},
        {"(vector-ref (make-vector 2 0) -1)", "index out of range: -1"},
        {"(force 1)", "expected a promise: 1"},
        {"(table-ref '(1) 1 2)", "expected a table: (1)"},
        {"(buffer-ref (make-buffer 2) 2)", "index out of range: 2"},
        {"(buffer-set! (make-buffer 2) 0 256)", "expected a byte: 256"},
        {"(make-vector -1 0)", "expected a length: -1"},
        {"(make-vector 1152921504606846975 0)", "out of memory"},
        {"(error \"bad\" 1)", "error: (\"bad\" 1)"},
        {"\n(display (+ 1 2)", "script.lisp:2: the script ends inside this form"},
        {"1)", "unexpected )"},
        {"\"open", "a string is not closed"},
        {"\"\\", "the escapes in a string"},
        {"'(1 . 2 3)", "a dot takes one value"},
        {"(define (down n) (+ 1 (down n))) (down 0)", "recursion too deep"},
        {"(define a (list 1)) (set-car! a a) (display a)", "recursion too deep"},
        {"(define a (list 1)) (set-car! a a) (+ a)", "((((...))))"},
        {"(let grow ((all '())) (grow (cons all all)))", "out of memory"},
    };
    for (size_t i = 0; i < COUNT(errors); i++)
        expect_error(LIST("MCHEAP_MAX=16M"), errors[i][0], errors[i][1]);

    enum { DEPTH = 1000000 };
    expect_error(NULL, memset(kept(calloc(DEPTH + 1, 1)), '(', DEPTH), "recursion too deep");
}

Test(lisp, a_script_that_cannot_be_read_is_refused) {
    struct outcome outcome = run(NULL, LIST(EXAMPLE("lisp"), "absent.lisp"));
    cr_expect(outcome.status == 2 && strstr(outcome.err, "absent.lisp: No such file"));
    outcome = run(NULL, LIST(EXAMPLE("lisp"), "/dev/zero"));
    cr_expect(outcome.status == 2 && strstr(outcome.err, "smaller than 16 MiB"));
    outcome = run(NULL, LIST(EXAMPLE("lisp")));
    cr_expect(outcome.status == 2 && strstr(outcome.err, "usage: "));
}

static const char *random_form(uint64_t *random, int depth) {
    static const char *const words[] = {
        "let", "lambda", "define", "set!",        "if", "cond", "and", "quote", "begin", "car",
        "+",   "list",   "cons",   "make-vector", "x",  "x",    "1",   "\"s\"", "#f",    "."};
    if (depth == 0 || (depth < 3 && random_below(random, 2)))
        return words[random_below(random, COUNT(words))];
    const char *form = "(";
    for (size_t length = random_below(random, 5); length > 0; length--)
        form = text("%s %s", form, random_form(random, depth - 1));
    return text("%s)", form);
}

Test(lisp, no_script_crashes_it) {
    uint64_t random = 1;
    for (int i = 0; i < 300; i++) {
        const char *script = text("(define x '(1)) %s", random_form(&random, 3));
        struct outcome outcome = interpret(NULL, script);
        cr_assert(outcome.status == 0 || (outcome.status == 1 && strstr(outcome.err, "lisp: ")),
                  "%s gave %d: %s", script, outcome.status, outcome.err);
    }
}
