/* Printing never allocates, so it needs no roots. */
#include "lisp.h"

#include <inttypes.h>

enum { ABRIDGED_VALUES = 16, ABRIDGED_BYTES = 60 };

struct printer {
    FILE *output;
    bool abridged;
    size_t printed;
};

static void print_value(struct printer *printer, value any);

static void print_text(struct printer *printer, value string, const char *quote) {
    bool cut = printer->abridged && mc_length(string) > ABRIDGED_BYTES;
    fputs(quote, printer->output);
    fwrite(string, 1, cut ? ABRIDGED_BYTES : mc_length(string), printer->output);
    fprintf(printer->output, "%s%s", cut ? "..." : "", quote);
}

/* Returns false where the rest is left out. */
static bool print_element(struct printer *printer, const char *before, value element) {
    fputs(before, printer->output);
    if (printer->abridged && ++printer->printed > ABRIDGED_VALUES) {
        fputs("...", printer->output);
        return false;
    }
    print_value(printer, element);
    return true;
}

static void print_list(struct printer *printer, value list) {
    fputc('(', printer->output);
    for (const char *before = ""; list; list = tail(list), before = " ") {
        if (!is(list, &pair_type)) {
            print_element(printer, " . ", list);
            break;
        }
        if (!print_element(printer, before, head(list)))
            break;
    }
    fputc(')', printer->output);
}

static void print_vector(struct printer *printer, value *vector) {
    fputs("#(", printer->output);
    for (size_t i = 0; i < mc_length(vector); i++)
        if (!print_element(printer, i ? " " : "", vector[i]))
            break;
    fputc(')', printer->output);
}

static void print_value(struct printer *printer, value any) {
    check_stack();
    if (tag_of(any) == INTEGER_TAG)
        fprintf(printer->output, "%" PRIdPTR, payload_of(any));
    else if (tag_of(any) == CONSTANT_TAG)
        fputs(any == TRUE ? "#t" : any == FALSE ? "#f" : "#<unspecified>", printer->output);
    else if (!any || is(any, &pair_type))
        print_list(printer, any);
    else if (is(any, &vector_type))
        print_vector(printer, any);
    else if (is(any, &string_type))
        print_text(printer, any, printer->abridged ? "\"" : "");
    else if (is(any, &symbol_type))
        print_text(printer, ((struct symbol *)any)->name, "");
    else
        fprintf(printer->output, "#<%s>",
                tag_of(any) == BUILTIN_TAG ? closure_type.name : mc_type_of(any)->name);
}

void print(FILE *output, value any, bool abridged) {
    print_value(&(struct printer){output, abridged, 0}, any);
}
