#include "report/report.h"

static Analysis in_event(Analysis analysis, uint32_t event) {
    return (Analysis){analysis.profile, analysis.graph, &analysis.costs[event], 1};
}

Report report_in_event(const Report *report, uint32_t event) {
    Report narrowed = *report;
    narrowed.analysis = in_event(report->analysis, event);
    if (!report->comparison)
        return narrowed;
    Comparison *comparison = NEW(report->arena, Comparison, 1);
    *comparison = *report->comparison;
    for (int side = BEFORE; side < SIDES; side++)
        comparison->side[side] = in_event(comparison->side[side], event);
    narrowed.comparison = comparison;
    narrowed.verdicts += event;
    return narrowed;
}

bool report_fails(const Report *report) {
    bool fails = false;
    for (uint32_t e = 0; e < report->analysis.event_count; e++)
        fails |= report->verdicts[e].fails;
    return fails;
}
