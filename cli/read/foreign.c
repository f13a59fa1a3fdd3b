/* Names the kinds of file that people mistake for a verbose-GC log. */
#include "read/reader.h"

#include "common/memory.h"

#include <string.h>

#define NOT_OURS "; gctap reads the logs of gctap, J9, OpenJ9 and libgc"
#define HOTSPOT "a HotSpot GC log" NOT_OURS
#define OLD_LIBGC "the GC_PRINT_STATS text of an old libgc; gctap reads that of 7.6 and later"
#define PART_OF_LIBGC \
    "only a part of libgc's GC_PRINT_STATS text; gctap needs each collection whole"
#define UTF_16 "UTF-16 text; convert it with: iconv -f UTF-16 -t UTF-8"

static const struct {
    enum { AT_START, ANYWHERE } place;
    const char *signature, *kind;
} kinds[] = {
    {AT_START, "\xff\xfe", UTF_16},
    {AT_START, "\xfe\xff", UTF_16},
    {AT_START, "\x1f\x8b", "still compressed; pipe it through zcat"},
    {AT_START, "BZh", "compressed with bzip2; pipe it through bzcat"},
    {AT_START, "\3757zXZ", "compressed with xz; pipe it through xzcat"},
    {AT_START, "\x28\xb5\x2f\xfd", "compressed with zstd; pipe it through zstdcat"},
    {AT_START, "PK\3\4", "a zip archive; unpack it first"},
    {AT_START, "\177ELF", "a program; to log it, use: gctap run -- PROGRAM"},
    {ANYWHERE, "[GC ", HOTSPOT},
    {ANYWHERE, "[Full GC", HOTSPOT},
    {ANYWHERE, "][gc", HOTSPOT},
    {ANYWHERE, "HotSpot(TM)", HOTSPOT},
    {ANYWHERE, "OpenJDK 64-Bit Server VM", HOTSPOT},
    {ANYWHERE, "<AF", "a log of IBM's Java 1.4 or older" NOT_OURS},
    {ANYWHERE, "<GC", "a log of IBM's Java 1.4 or older" NOT_OURS},
    {ANYWHERE, "ms clock, ", "Go's gctrace output" NOT_OURS},
    {ANYWHERE, "Increasing heap size by", OLD_LIBGC},
    {ANYWHERE, "Initiating full world-stop collection ", OLD_LIBGC},
    {ANYWHERE, "Marking for collection", PART_OF_LIBGC},
    {ANYWHERE, "In-use heap: ", PART_OF_LIBGC},
    {ANYWHERE, "Complete collection took", PART_OF_LIBGC},
    {ANYWHERE, "World-stopped marking took", PART_OF_LIBGC},
    {ANYWHERE,
     "GC Warning: ", "only libgc's warnings; with GC_PRINT_STATS=1 it prints figures too"},
};

const char *foreign_kind(const char *head, size_t length) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const char *found = memmem(head, length, kinds[i].signature, strlen(kinds[i].signature));
        if (found && (kinds[i].place == ANYWHERE || found == head))
            return kinds[i].kind;
    }
    return NULL;
}
