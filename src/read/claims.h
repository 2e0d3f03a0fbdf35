/* Which benchmark each file of two folders belongs to, by its name and its header. */
#ifndef READ_CLAIMS_H
#define READ_CLAIMS_H

#include "read/callgrind/preamble.h"

/* The three names are paths within the file's folder. */
typedef struct Claim {
    char *file;
    StringId name;      /* without an ending such as ".gz" */
    StringId process;   /* also without what marks a dump or a thread */
    StringId benchmark; /* also without a process id */
    Preamble preamble;
    bool is_regular; /* otherwise it is a link to nothing, a pipe or a device */
} Claim;

typedef ARRAY(Claim) Claims;

typedef struct FolderClaims {
    Claims side[SIDES];
    uint32_t superseded_count; /* of gungraun's *.old files, which belong to no benchmark */
} FolderClaims;

/* Only the paths of the files are in `arena`. All else is in that of the strings. */
FolderClaims claims_find(Arena *arena, Strings *strings, const char *const folders[SIDES]);

#endif
