/* The body of a part: which function, file and callee each of its lines is about. */
#ifndef READ_CALLGRIND_BODY_H
#define READ_CALLGRIND_BODY_H

#include "read/callgrind/recorder.h"

typedef struct Body Body;

/* Ids last as long as the Body. */
Body *body_new(Arena *arena, Recorder *recorder, Diagnostics *diagnostics);

/* A run has one dialect, from before its first function is named. */
void body_set_dialect(Body *body, const Dialect *dialect);
bool body_has_named_function(const Body *body);

/* Takes up a part's positions. The recorder may have another profile from here on. */
void body_follow_header(Body *body, const Header *header);

/* What to lex the next lines for. */
LineShape body_shape(const Body *body);

/* The first line is the one that the diagnostics are at. They move on past the last. */
void body_read(Body *body, const Tokens *tokens);

/* Whether a function has been named, and has no cost or call yet. */
bool body_is_at_record_start(const Body *body);

void body_end_part(Body *body);

/* No object, file or function is in force any more. */
void body_reset_scope(Body *body);

#endif
