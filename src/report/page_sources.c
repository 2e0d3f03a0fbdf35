#include "report/page_sources.h"

PageSources *page_sources_new(Arena *arena) {
    PageSources *sources = NEW(arena, PageSources, 1);
    sources->paths = strings_new(arena);
    page_sources_clear(sources);
    return sources;
}

void page_sources_clear(PageSources *sources) {
    sources->embedded = (StringSet){.index = index_new(sources->paths->arena)};
    sources->left_out = (StringSet){.index = index_new(sources->paths->arena)};
}

void page_sources_add(PageSources *sources, Located file) {
    const char *path = file.path ? file.path : file.outside;
    if (path)
        string_set_add(sources->paths->arena, file.path ? &sources->embedded : &sources->left_out,
                       intern(sources->paths, span_of(path)));
}
