/* `gctap run` preloads this library instead of the shim, because LD_PRELOAD also reaches children
 * that are built for musl, whose loader would end them over the shim's imports. It has no code and
 * no imports, and names the shim as its auxiliary library (DT_AUXILIARY). glibc loads that ahead of
 * it, just as if it were preloaded, and musl ignores the entry. */
extern const char usher_has_no_code; /* C does not allow an empty file */
