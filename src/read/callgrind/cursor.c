#include "read/callgrind/cursor.h"

SiteId cursor_visit(const Cursor *cursor, const Recorder *recorder, StringId file,
                    FunctionId callee, Cost times) {
    const uint64_t line = cursor->position[POSITION_LINE];
    const SiteKey key = {recorder->function, file, line > INT32_MAX ? 0 : (uint32_t)line, callee,
                         cursor->position[POSITION_ADDRESS]};
    const SiteId site = profile_site(recorder->profile, key);
    cost_add(recorder->errors, &recorder->profile->sites.at[site].count, times);
    return site;
}
