#include "report/report.h"

Report report_in_event(const Report *report, uint32_t event) {
    Comparison *comparison = NEW(report->arena, Comparison, 1);
    *comparison = *report->comparison;
    for (int side = BEFORE; side < SIDES; side++) {
        comparison->side[side].costs += event;
        comparison->side[side].event_count = 1;
    }
    Report narrowed = *report;
    narrowed.comparison = comparison;
    narrowed.analysis = comparison->side[AFTER];
    narrowed.verdicts += event;
    return narrowed;
}

bool report_fails(const Report *report) {
    bool fails = false;
    for (uint32_t e = 0; e < report->analysis.event_count; e++)
        fails |= report->verdicts[e].fails;
    return fails;
}
