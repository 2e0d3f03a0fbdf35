/* The public interface puts the parser and the graph behind one opaque type, and catches errors. */
#include "cgreport/cgreport.h"

#include "profile/event.h"
#include "read/callgrind/parse.h"
#include "stacks/paths.h"

#include <stdlib.h>

struct cgreport_profile {
    Errors errors;
    Arena arena;
    Profile *profile;
    ParseOptions options;
    Analysis analysis; /* zeroed until cgreport_analyze() has succeeded */
    bool failed;
};

typedef struct InputJob {
    cgreport_profile *self;
    const char *name;
    FILE *stream; /* null to open `name` */
} InputJob;

/* Runs a job and catches its error. After one failure, no further job runs. */
static bool attempt(cgreport_profile *self, void (*job)(void *), void *argument) {
    self->failed = self->failed || !error_guard(&self->errors, job, argument);
    /*
     * A profile that failed unanalysed is useless, and may hold a thread, a child and open files.
     */
    if (self->failed && !self->analysis.graph)
        arena_clear(&self->arena);
    return !self->failed;
}

static void create(void *argument) {
    cgreport_profile *self = argument;
    self->profile = profile_new(&self->arena, strings_new(&self->arena), NULL);
}

cgreport_profile *cgreport_new(void) {
    cgreport_profile *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    arena_init(&self->arena, &self->errors);
    if (attempt(self, create, self))
        return self;
    cgreport_free(self);
    return NULL;
}

void cgreport_free(cgreport_profile *profile) {
    if (profile)
        arena_clear(&profile->arena);
    free(profile);
}

void cgreport_on_warning(cgreport_profile *profile,
                         void (*handler)(void *context, const char *message), void *context) {
    profile->errors.on_warning = handler;
    profile->errors.context = context;
}

static void require_unanalysed(cgreport_profile *self) {
    if (self->analysis.graph)
        error_usage(&self->errors, "the profile has been analysed already");
}

static void read_input(void *argument) {
    const InputJob *job = argument;
    const ParseOptions *options = &job->self->options;
    require_unanalysed(job->self);
    if (job->stream)
        parse_stream(job->self->profile, options, job->stream, job->name);
    else
        parse_path(job->self->profile, options, job->name);
}

bool cgreport_read_file(cgreport_profile *profile, const char *path) {
    return attempt(profile, read_input, &(InputJob){profile, path, NULL});
}

bool cgreport_read_stream(cgreport_profile *profile, FILE *stream, const char *name) {
    return attempt(profile, read_input, &(InputJob){profile, name ? name : "stream", stream});
}

static void analyze(void *argument) {
    cgreport_profile *self = argument;
    require_unanalysed(self);
    if (self->profile->events.count == 0)
        error_fail(&self->errors, "no profile was read, or only empty files");
    parse_finish(self->profile);
    EventId all[MAX_EVENTS];
    for (EventId e = 0; e < MAX_EVENTS; e++)
        all[e] = e;
    const Analysis analysis = analysis_new(
        &self->arena, self->profile, (Ids){all, self->profile->events.count}, (LabelStyle){0});
    analysis_check_inputs(&analysis);
    analysis_check_calls(&analysis);
    self->analysis = analysis;
}

bool cgreport_analyze(cgreport_profile *profile) {
    return attempt(profile, analyze, profile);
}

const char *cgreport_error(const cgreport_profile *profile) {
    return profile->failed ? profile->errors.message : NULL;
}

/* Events */

size_t cgreport_event_count(const cgreport_profile *profile) {
    return profile->analysis.event_count;
}

static bool is_event(const cgreport_profile *self, size_t event) {
    return event < cgreport_event_count(self);
}

const char *cgreport_event_name(const cgreport_profile *profile, size_t event) {
    return is_event(profile, event) ? analysis_event_name(&profile->analysis, (EventId)event)
                                    : NULL;
}

const char *cgreport_event_meaning(const cgreport_profile *profile, size_t event) {
    return is_event(profile, event) ? event_meaning(profile->profile, (EventId)event) : NULL;
}

int64_t cgreport_event_total(const cgreport_profile *profile, size_t event) {
    return is_event(profile, event) ? profile->analysis.costs[event].total : 0;
}

/* Functions */

size_t cgreport_function_count(const cgreport_profile *profile) {
    return profile->analysis.graph ? profile->analysis.graph->function_count : 0;
}

static NodeId function_node(const cgreport_profile *self, size_t function) {
    return function < cgreport_function_count(self) ? (NodeId)function : NONE;
}

static Label label_of(const cgreport_profile *self, size_t function) {
    return function_node(self, function) != NONE ? self->analysis.graph->labels[function]
                                                 : (Label){0};
}

/* Returns a figure of a node, or an exact 0 if there is no such node or no such event. */
static Figure figure_of(const cgreport_profile *self, Measure *measure, NodeId node, size_t event) {
    return node != NONE && is_event(self, event) ? measure(&self->analysis, node, (uint32_t)event)
                                                 : (Figure){0};
}

const char *cgreport_function_name(const cgreport_profile *profile, size_t function) {
    return label_of(profile, function).name;
}

const char *cgreport_function_file(const cgreport_profile *profile, size_t function) {
    return label_of(profile, function).file;
}

const char *cgreport_function_object(const cgreport_profile *profile, size_t function) {
    return label_of(profile, function).object;
}

int64_t cgreport_function_calls(const cgreport_profile *profile, size_t function) {
    return function_node(profile, function) != NONE ? profile->analysis.graph->calls[function] : 0;
}

size_t cgreport_function_cycle(const cgreport_profile *profile, size_t function) {
    const NodeId node = function_node(profile, function);
    return node != NONE ? graph_cycle_number(profile->analysis.graph, node) : 0;
}

int64_t cgreport_function_self(const cgreport_profile *profile, size_t function, size_t event) {
    return figure_of(profile, measure_self, function_node(profile, function), event).cost;
}

int64_t cgreport_function_cumulative(const cgreport_profile *profile, size_t function,
                                     size_t event) {
    return figure_of(profile, measure_cumulative, function_node(profile, function), event).cost;
}

bool cgreport_function_is_upper_bound(const cgreport_profile *profile, size_t function,
                                      size_t event) {
    const NodeId node = function_node(profile, function);
    return node != NONE && is_event(profile, event) &&
           costs_is_bound(&profile->analysis.costs[event], node);
}

bool cgreport_function_is_estimate(const cgreport_profile *profile, size_t function, size_t event) {
    const NodeId node = function_node(profile, function);
    return figure_of(profile, measure_cumulative, node, event).accuracy == ACCURACY_ESTIMATE;
}

/* Calls */

size_t cgreport_call_count(const cgreport_profile *profile) {
    return profile->analysis.graph ? profile->profile->calls.count : 0;
}

static Call call_at(const cgreport_profile *self, size_t call) {
    return call < cgreport_call_count(self) ? self->profile->calls.at[call] : (Call){0};
}

size_t cgreport_call_caller(const cgreport_profile *profile, size_t call) {
    return call_at(profile, call).caller;
}

size_t cgreport_call_callee(const cgreport_profile *profile, size_t call) {
    return call_at(profile, call).callee;
}

int64_t cgreport_call_times(const cgreport_profile *profile, size_t call) {
    return call_at(profile, call).count;
}

int64_t cgreport_call_cost(const cgreport_profile *profile, size_t call, size_t event) {
    return call < cgreport_call_count(profile) && is_event(profile, event)
               ? profile->analysis.costs[event].call[call]
               : 0;
}

/* Cycles */

size_t cgreport_cycle_count(const cgreport_profile *profile) {
    return profile->analysis.graph ? profile->analysis.graph->cycle_count : 0;
}

static NodeId cycle_node(const cgreport_profile *self, size_t cycle) {
    return cycle >= 1 && cycle <= cgreport_cycle_count(self)
               ? (NodeId)(cgreport_function_count(self) + cycle - 1)
               : NONE;
}

static Ids members_of(const cgreport_profile *self, size_t cycle) {
    const NodeId node = cycle_node(self, cycle);
    return node != NONE ? graph_functions(self->analysis.graph, node) : (Ids){0};
}

size_t cgreport_cycle_size(const cgreport_profile *profile, size_t cycle) {
    return members_of(profile, cycle).count;
}

size_t cgreport_cycle_member(const cgreport_profile *profile, size_t cycle, size_t index) {
    const Ids members = members_of(profile, cycle);
    return index < members.count ? members.at[index] : 0;
}

int64_t cgreport_cycle_self(const cgreport_profile *profile, size_t cycle, size_t event) {
    return figure_of(profile, measure_self, cycle_node(profile, cycle), event).cost;
}

int64_t cgreport_cycle_cumulative(const cgreport_profile *profile, size_t cycle, size_t event) {
    return figure_of(profile, measure_cumulative, cycle_node(profile, cycle), event).cost;
}

/* Stacks */

struct cgreport_stacks {
    Arena *arena;
    Paths paths;
    uint32_t next;
    size_t functions[MOST_DEPTH];
    cgreport_stack stack;
};

typedef struct StacksJob {
    cgreport_profile *self;
    size_t event;
    Cost least;
    cgreport_stacks *stacks;
} StacksJob;

static void keep_stacks(void *argument) {
    cgreport_profile *self = argument;
    if (self->profile->events.count > 0)
        error_usage(&self->errors, "cgreport_keep_stacks() has to come before the first input");
    self->options.keep_contexts = true;
}

bool cgreport_keep_stacks(cgreport_profile *profile) {
    return attempt(profile, keep_stacks, profile);
}

static void open_stacks(void *argument) {
    StacksJob *job = argument;
    cgreport_profile *self = job->self;
    const uint32_t event = (uint32_t)job->event;
    if (!self->options.keep_contexts)
        error_usage(&self->errors, "stacks need cgreport_keep_stacks() before the first input");
    if (!is_event(self, job->event))
        error_usage(&self->errors, "there is no event %zu, or no analysis yet", job->event);
    paths_require_positive(&self->analysis, event);

    Arena *arena = arena_child(&self->arena);
    cgreport_stacks *stacks = NEW(arena, cgreport_stacks, 1);
    stacks->arena = arena;
    Arena *scratch = arena_child(arena);
    const Analysis analysis = analysis_in_event(&self->analysis, event);
    const Network network = paths_network(scratch, &analysis, true);
    stacks->paths =
        paths_find(arena, &analysis, network,
                   (PathOptions){.direction = CALLEES, .least = job->least, .conserve = true});
    paths_remark_limits(scratch, stacks->paths);
    arena_release(scratch);
    job->stacks = stacks;
}

cgreport_stacks *cgreport_stacks_open(cgreport_profile *profile, size_t event, int64_t least) {
    StacksJob job = {profile, event, least, NULL};
    attempt(profile, open_stacks, &job);
    return job.stacks;
}

const cgreport_stack *cgreport_stacks_next(cgreport_stacks *stacks) {
    while (stacks->next < stacks->paths.count) {
        const Path *path = &stacks->paths.at[stacks->next++];
        stacks->functions[path->depth] = path->function;
        stacks->stack = (cgreport_stack){stacks->functions, path->depth + 1, path->rest,
                                         path->rest_accuracy == ACCURACY_ESTIMATE};
        if (path->rest > 0)
            return &stacks->stack;
    }
    return NULL;
}

void cgreport_stacks_close(cgreport_stacks *stacks) {
    if (stacks)
        arena_release(stacks->arena);
}
