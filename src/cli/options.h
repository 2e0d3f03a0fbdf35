/* The options: one table behind the parser, the help and the check of what goes together. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/command.h"

typedef enum OptionId {
    OPTION_SORT,
    OPTION_REVERSE,
    OPTION_LIMIT,
    OPTION_MIN_PERCENT,
    OPTION_THRESHOLD,
    OPTION_COUNTS,
    OPTION_PER_CALL,
    OPTION_EVENT,
    OPTION_GRAPH,
    OPTION_TREE,
    OPTION_CALLERS,
    OPTION_CYCLES,
    OPTION_MATCH,
    OPTION_EXCLUDE,
    OPTION_MATCH_FILE,
    OPTION_MATCH_OBJECT,
    OPTION_FOCUS,
    OPTION_IGNORE,
    OPTION_SKIP,
    OPTION_ANNOTATE,
    OPTION_SOURCE_DIR,
    OPTION_CONTEXT,
    OPTION_INLINES,
    OPTION_INSTRUCTIONS,
    OPTION_GROUP_BY,
    OPTION_RENAME,
    OPTION_RENAME_FILE,
    OPTION_SPLIT_CONTEXTS,
    OPTION_DIFF,
    OPTION_FAIL_ABOVE,
    OPTION_FAIL_ABOVE_COUNT,
    OPTION_FAIL_BELOW,
    OPTION_NOISE,
    OPTION_INFO,
    OPTION_PART,
    OPTION_THREAD,
    OPTION_STRICT,
    OPTION_FORMAT,
    OPTION_FULL_PATHS,
    OPTION_SHORT_NAMES,
    OPTION_COLOR,
    OPTION_WIDTH,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
} OptionId;

typedef struct Option {
    const char *name;
    char letter;       /* or 0 */
    unsigned modes;    /* those in which it means something */
    const char *value; /* what the help calls its value; null if it takes none */
    const char *help;
    const char *section; /* the heading above it in the help, if it is the first under one */
} Option;

extern const Option OPTIONS[OPTION_COUNT];
extern const char *const FORMAT_NAMES[];

static inline bool option_given(const Command *command, OptionId id) {
    return command->given >> id & 1;
}

Command options_parse(Arena *arena, int argc, char **argv);
void options_help(Output *out);

#endif
