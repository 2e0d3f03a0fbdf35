/* Finds what was inlined at each address that ran, from llvm-addr2line or else GNU addr2line. */
#ifndef CODE_INLINES_H
#define CODE_INLINES_H

#include "code/object.h"

/*
 * Gives a frame to each site and each fragment that has an address and lacks a frame, and returns
 * those frames as a map. An object that cannot be used has a fault there. Fails if there is no
 * addr2line. This is the last step of reading a profile, and no row can be added after it.
 */
const FrameMap *inlines_find(Arena *arena, const Lookup *lookup, Profile *profile);

/* The rest is for this folder only. */

/*
 * A DebugFrame is a line of a function, as addr2line gives it. The first frame of a site is the
 * line of its code, and each later frame is the line that inlined the previous frame's function.
 */
typedef struct DebugFrame {
    StringId function, file;
    uint32_t line;
} DebugFrame;

/* A DebugChain is a site's frames in Addr2line.frames. It is empty if they cannot be trusted. */
typedef struct DebugChain {
    uint32_t first, count;
} DebugChain;

/* An Addr2line is one run of the tool, on the sites of one object. */
typedef struct Addr2line {
    Arena *arena;
    const Profile *profile;
    Object *object;
    Ids sites;
    Child *child;
    bool is_llvm;
    ARRAY(DebugFrame) frames;
    DebugChain *chains; /* by site; the runs on all the objects of a profile share this array */
} Addr2line;

/* Starts the tool, in a child of `arena`. */
Addr2line *addr2line_start(Arena *arena, const Profile *profile, Object *object,
                           DebugChain *chains);

/* Reads the answers, and checks them against the profile. This may set the object's trouble. */
void addr2line_finish(Addr2line *run);

/* Adds the answers to the profile's tree of frames, and their addresses to `frames`. */
void frames_from_answers(Arena *arena, const Addr2line *run, ObjectFrames *frames);

#endif
