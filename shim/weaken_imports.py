#!/usr/bin/env python3
"""weaken_imports.py LINKED OUTPUT: copies the shim, making its newer imports from glibc optional.

The loader ends a program if a preloaded library needs a symbol, or a symbol version, that the
program's glibc lacks, and LD_PRELOAD reaches children that bring an older glibc of their own. So
each import that is newer than OLDEST becomes weak and loses its version. Such a child then starts,
and the shim stays off in it if an import is missing. No linker option does this, and which imports
are new depends on the glibc and the compiler of the build.
"""
import pathlib
import re
import shutil
import struct
import sys

OLDEST = (2, 17)

SHT_DYNSYM, SHT_VERNEED, SHT_VERSYM = 11, 0x6FFFFFFE, 0x6FFFFFFF
STB_WEAK, NO_VERSION = 2, 1
SECTION = struct.Struct("<4xI16xQQII16x")  # type, offset, size, link, info
NEED = struct.Struct("<HHIII")  # format, count, file, first version, next need
VERSION = struct.Struct("<IHHII")  # hash, flags, number, name, next version
SYMBOL_BYTES, SYMBOL_INFO = 24, 4

elf = bytearray(pathlib.Path(sys.argv[1]).read_bytes())
(table,) = struct.unpack_from("<Q", elf, 0x28)
(section_count,) = struct.unpack_from("<H", elf, 0x3C)
sections = [SECTION.unpack_from(elf, table + i * SECTION.size) for i in range(section_count)]
section_of = {section[0]: section[1:] for section in sections}


def is_new(name_offset):
    release = re.match(rb"GLIBC_(\d+)\.(\d+)", elf[name_offset : name_offset + 32])
    return release and (int(release[1]), int(release[2])) > OLDEST


def drop_new_versions():
    """Takes them out of each library's list, and gives their numbers."""
    need, _, names, need_count = section_of[SHT_VERNEED]
    dropped = set()
    for _ in range(need_count):
        form, count, file, step, next_need = NEED.unpack_from(elf, need)
        at, first_step, places, kept, new = need, step, [], [], []
        for _ in range(count):
            at += step
            *version, step = VERSION.unpack_from(elf, at)
            places.append(at)
            (new if is_new(sections[names][1] + version[3]) else kept).append(version)
        if kept:  # a list cannot be empty
            dropped.update(version[2] for version in new)
            NEED.pack_into(elf, need, form, len(kept), file, first_step, next_need)
            for i, version in enumerate(kept):
                step = places[i + 1] - places[i] if i + 1 < len(kept) else 0
                VERSION.pack_into(elf, places[i], *version, step)
        need += next_need
    return dropped


def weaken_symbols(numbers):
    symbols, size, _, _ = section_of[SHT_DYNSYM]
    for i in range(size // SYMBOL_BYTES):
        number = section_of[SHT_VERSYM][0] + 2 * i
        if struct.unpack_from("<H", elf, number)[0] in numbers:
            struct.pack_into("<H", elf, number, NO_VERSION)
            info = symbols + i * SYMBOL_BYTES + SYMBOL_INFO
            elf[info] = STB_WEAK << 4 | elf[info] & 0xF


weaken_symbols(drop_new_versions())
pathlib.Path(sys.argv[2]).unlink(missing_ok=True)  # a running program may have it mapped
pathlib.Path(sys.argv[2]).write_bytes(elf)
shutil.copymode(sys.argv[1], sys.argv[2])
