/* Linked into a sanitized program, this replaces the shim's function of the same name. */
const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return "abort_on_error=1";
}
