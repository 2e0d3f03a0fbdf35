/* Recognises the files that people hand over by mistake, and says what to do with each. */
#include "read/callgrind/input.h"

#define BYTES(literal)                                                                             \
    { literal, sizeof(literal) - 1 }

static const char UTF_16[] = "not a profile: UTF-16 text; convert it with iconv -f UTF-16 -t UTF-8";
static const char PERF[] = "written by perf; read it with perf report, or install perf_to_profile "
                           "and convert it with go tool pprof -callgrind -output profile.out FILE";
static const char GPROF[] =
    "written for gprof, and nothing converts that; read it with gprof PROGRAM FILE, "
    "or profile the program with cgreport --run PROGRAM";
static const char GPERFTOOLS[] =
    "a pprof profile from gperftools; convert it with google-pprof --callgrind PROGRAM FILE >profile.out";

static const struct {
    Span magic;
    const char *advice;
} MAGICS[] = {
    {BYTES(GZIP_MAGIC), "gzip data is read only from a named file; pipe it through zcat"},
    {BYTES("\xfd\x37zXZ"), "compressed with xz; pipe it through xzcat"},
    {BYTES("\x28\xb5\x2f\xfd"), "compressed with zstd; pipe it through zstdcat"},
    {BYTES("BZh9"), "compressed with bzip2; pipe it through bzcat"},
    {BYTES("\xff\xfe"), UTF_16},
    {BYTES("\xfe\xff"), UTF_16},
    {BYTES("\177ELF"),
     "not a profile: a binary program; to profile it, use cgreport --run PROGRAM"},
    {BYTES("#!"), "not a profile: a script; to profile it, use cgreport --run PROGRAM"},
    {BYTES("PERFILE2"), PERF},
    {BYTES("2ELIFREP"), PERF},
    {BYTES("gmon"), GPROF},
    {BYTES("Flat profile:"),
     "a report by gprof, and nothing converts that; profile the program with cgreport --run PROGRAM"},
    /* A CPU profile from gperftools begins with the words 0 and 3, of 64 or of 32 bits. */
    {BYTES("\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0"), GPERFTOOLS},
    {BYTES("\0\0\0\0\3\0\0\0\0\0\0\0"), GPERFTOOLS},
    {BYTES("heap profile:"), GPERFTOOLS},
};

const char *other_format_advice(Span start) {
    for (size_t i = 0; i < COUNT_OF(MAGICS); i++)
        if (start.length >= MAGICS[i].magic.length &&
            span_equals((Span){start.at, MAGICS[i].magic.length}, MAGICS[i].magic))
            return MAGICS[i].advice;

    const char *stop = start.at + strcspn(start.at, "\r\n");
    const char after = stop[strspn(stop, "\r")];
    const bool has_lone_cr = *stop == '\r' && after != '\n' && after != '\0';
    if ((*stop == '\0' || has_lone_cr) && memchr(start.at, '\0', start.length))
        return "not a profile: binary data, or UTF-16 text";
    if (has_lone_cr)
        return "not a profile: its lines end in CR alone; convert it with tr '\\r' '\\n'";
    return NULL;
}
