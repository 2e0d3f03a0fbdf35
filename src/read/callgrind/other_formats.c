#include "read/callgrind/other_formats.h"

#include "read/callgrind/input.h"

#define BYTES(literal)                                                                             \
    { literal, sizeof(literal) - 1 }

static const char UTF_16[] = "not a profile: UTF-16 text; convert it with iconv -f UTF-16 -t UTF-8";
static const char PERF[] = "written by perf; read it with perf report, or install perf_to_profile "
                           "and convert it with go tool pprof -callgrind -output profile.out FILE";
static const char GPROF[] =
    "written for gprof, and nothing converts that; read it with gprof PROGRAM FILE, "
    "or run the program under valgrind --tool=callgrind";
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
    {BYTES("\177ELF"), "not a profile: a binary program; run it under valgrind --tool=callgrind"},
    {BYTES("PERFILE2"), PERF},
    {BYTES("2ELIFREP"), PERF},
    {BYTES("gmon"), GPROF},
    {BYTES("Flat profile:"),
     "a report by gprof, and nothing converts that; run the program under valgrind --tool=callgrind"},
    /* The words 0 and 3, in 64 bits and in 32. */
    {BYTES("\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0"), GPERFTOOLS},
    {BYTES("\0\0\0\0\3\0\0\0\0\0\0\0"), GPERFTOOLS},
    {BYTES("heap profile:"), GPERFTOOLS},
};

/* A marshalled dictionary whose first key is a tuple of three. Python may set a type's top bit. */
static bool is_cprofile(const char *at) {
    return (at[0] & 0x7f) == '{' && ((at[1] & 0x7f) == ')' || (at[1] & 0x7f) == '(') && at[2] == 3;
}

/* A protocol buffer has no magic, but among its first fields is a kind of sample or of period. */
static bool is_pprof(Span start) {
    enum { FIRST_FIELDS = 24 };
    for (const char *at = start.at; at + 6 <= span_end(start) && at < start.at + FIRST_FIELDS; at++)
        if ((at[0] == 0x0a || at[0] == 0x5a) && at[1] == 4 && at[2] == 0x08 && at[4] == 0x10)
            return true;
    return false;
}

/* It begins with "desc:" and "cmd:" as Cachegrind's file does. */
static bool is_massif(const char *at) {
    return starts_with(at, "desc: ") && strstr(at, "\ntime_unit: ") && !strstr(at, "\nevents:");
}

const char *other_format_advice(Span start) {
    for (size_t i = 0; i < COUNT_OF(MAGICS); i++)
        if (start.length >= MAGICS[i].magic.length &&
            span_equals((Span){start.at, MAGICS[i].magic.length}, MAGICS[i].magic))
            return MAGICS[i].advice;
    if (is_cprofile(start.at))
        return "written by Python's cProfile; convert it with pyprof2calltree -i FILE -o profile.out";
    if (is_pprof(start))
        return "a pprof profile; convert it with go tool pprof -callgrind -output profile.out FILE";
    if (is_massif(start.at))
        return "written by massif; read it with ms_print, or have massif write this format too, with --xtree-memory=full";

    const char *stop = start.at + strcspn(start.at, "\r\n");
    if (*stop == '\0' && stop < span_end(start))
        return "not a profile: binary data, or UTF-16 text";
    const char after = stop[strspn(stop, "\r")];
    if (*stop == '\r' && after != '\n' && after != '\0')
        return "not a profile: its lines end in CR alone; convert it with tr '\\r' '\\n'";
    return NULL;
}
