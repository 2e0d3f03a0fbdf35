/* Works out which function, file and callee each line of a part's body is about. */
#ifndef READ_CALLGRIND_BODY_H
#define READ_CALLGRIND_BODY_H

#include "read/callgrind/recorder.h"

typedef struct Body Body;

/* The ids of compressed names last as long as the Body, and so across parts. */
Body *body_new(Arena *arena, Recorder *recorder, Diagnostics *diagnostics);

/* Sets how names and positions are read. Call it before the run's first function is named. */
void body_set_dialect(Body *body, const Dialect *dialect);

bool body_has_named_function(const Body *body);

/* Adopts a part's positions and events, and forgets what pointed into the last part's profile. */
void body_follow_header(Body *body, const Header *header);

/* Returns the shape that the next cost lines must be lexed with. */
LineShape body_shape(const Body *body);

/* Returns whether tokens were lexed with that shape. What they hold can change the shape. */
bool body_can_read(Body *body, const Tokens *tokens);

/* Reads tokens that begin at the diagnostics' current line, and moves that line past them. */
void body_read(Body *body, const Tokens *tokens);

/* Returns whether a function has been named, and has no cost or call yet. */
bool body_is_at_record_start(const Body *body);

void body_end_part(Body *body);

/* Forgets the object, file and function that are in force, as at the start of a run. */
void body_reset_scope(Body *body);

#endif
