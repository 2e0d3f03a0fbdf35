/*
 * Inlined frames say which functions the compiler inlined at each address. An address has a chain
 * of frames, and the chains form a tree whose root is the function that the profile names.
 */
#ifndef PROFILE_FRAMES_H
#define PROFILE_FRAMES_H

#include "base/intern.h"

typedef uint32_t FrameId;

enum {
    FRAME_ROOT,              /* the frame of a function's own code, which was not inlined */
    MAX_INLINE_DEPTH = 1000, /* the most inlined frames that one address can have */
};

/* An InlinedFrame is one place where a function was inlined. */
typedef struct InlinedFrame {
    FrameId parent;      /* the frame that it was inlined into, which has a lower id */
    StringId name, file; /* of the inlined function */
    StringId call_file;  /* the file and the line, in the parent, that inlined it */
    uint32_t call_line;
} InlinedFrame;

typedef struct FrameTree {
    Arena *arena;
    ARRAY(InlinedFrame) frames;
    Index index;
} FrameTree;

/* Returns a tree that has only FRAME_ROOT. */
FrameTree *frame_tree_new(Arena *arena);

/* Finds a frame, or adds it. */
FrameId frame_tree_add(FrameTree *tree, InlinedFrame frame);

/* A FrameRange gives the innermost frame from `start` up to the start of the next range. */
typedef struct FrameRange {
    uint64_t start;
    FrameId frame;
    /*
     * Valgrind joins neighbouring instructions that have the same line number, and so can give them
     * the wrong file. This is the right one for such a range, and is empty for any other.
     */
    StringId file;
} FrameRange;

typedef struct ObjectFrames {
    StringId object;
    const char *fault;        /* why the object's frames are not known, or null if they are */
    ARRAY(FrameRange) ranges; /* by rising start; the addresses below the first are not inlined */
} ObjectFrames;

/* A FrameMap has the frames of the addresses that ran, for the objects of one build. */
typedef struct FrameMap {
    ARRAY(ObjectFrames) objects;
    Index index;
} FrameMap;

FrameMap *frame_map_new(Arena *arena);

/* Adds an object that has no ranges yet. The result is valid until the next one is added. */
ObjectFrames *frame_map_add(Arena *arena, FrameMap *map, StringId object);

/* Returns null if the map does not know the object's frames. */
const ObjectFrames *frame_map_find(const FrameMap *map, StringId object);

/* A FrameSpan is the `length` addresses from `start` on, which all have one frame. */
typedef struct FrameSpan {
    uint64_t start, length;
    FrameId frame;
    StringId file; /* as in a FrameRange */
    uint32_t next; /* the place of the range that follows, among the object's */
} FrameSpan;

/*
 * Returns the frame of an address, with the addresses around it that share the frame. The range at
 * the place `guess` is tried first.
 */
FrameSpan frame_at(const ObjectFrames *object, uint64_t address, uint32_t guess);

#endif
