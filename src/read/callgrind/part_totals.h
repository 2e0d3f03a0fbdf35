/* What a part adds to the sum besides costs: its events, its origin, and whether it is whole. */
#ifndef READ_CALLGRIND_PART_TOTALS_H
#define READ_CALLGRIND_PART_TOTALS_H

#include "read/callgrind/dialect.h"

/* Counts the part towards its events, one of which all parts must share. */
void ledger_count_part(Profile *sum, const Header *header, Diagnostics *diagnostics);

/* Keeps the command, the creator, and what its dialect means for the figures. */
void ledger_note_producer(Profile *sum, const Header *header);

/* Keeps which dump of which run the part is. */
void ledger_note_dump(Profile *sum, const Header *header);

/* Keeps whether the run that ends with this part calls fork. */
void ledger_note_forks(Profile *sum, const Header *header, const Profile *run);

typedef enum PartEnd { END_BEFORE_ANOTHER, END_OF_INPUT, END_WITHIN_LINE } PartEnd;

typedef struct EndedPart {
    const Header *header;
    const Dialect *dialect;
    const Cost *self; /* the sum of its cost lines, by the header's events */
    PartEnd end;
    bool has_calls;   /* it or its run; Cachegrind's never has */
    bool within_main; /* Xdebug 2's {main} has begun, and lacks some of its lines */
} EndedPart;

void ledger_list_part(Profile *sum, const EndedPart *part, bool summed);

/* Warns if the part is cut short or does not add up, and keeps what that means for the sum. */
void ledger_close_part(Profile *sum, const EndedPart *part, Diagnostics *diagnostics);

#endif
