/* The source files that a web page holds text from, and those that it was not allowed to read. */
#ifndef REPORT_PAGE_SOURCES_H
#define REPORT_PAGE_SOURCES_H

#include "base/intern.h"
#include "code/source.h"

typedef struct PageSources {
    Strings *paths;
    StringSet embedded, left_out;
} PageSources;

PageSources *page_sources_new(Arena *arena);

/* Forgets all files, for a page that is written again. */
void page_sources_clear(PageSources *sources);

/* Notes a file that the page has a passage of. One that was not found is in neither set. */
void page_sources_add(PageSources *sources, Located file);

#endif
