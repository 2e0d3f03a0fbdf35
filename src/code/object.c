#include "code/object.h"

#include "profile/event.h"

const Trouble TROUBLE_REBUILT = {"rebuilt, and no longer fits the profile's addresses",
                                 "profile it again"};

const char *object_complaint(Arena *arena, const Object *object, const char *effect) {
    return formatted(arena, "%s: %s, so %s; %s",
                     object->file.path ? object->file.path : object->recorded,
                     object->trouble.cause, effect, object->trouble.remedy);
}

static Object *object_new(Arena *arena, const Lookup *lookup, const char *recorded) {
    Object *object = NEW(arena, Object, 1);
    *object = (Object){arena, recorded, .file = locate(arena, lookup, recorded)};
    if (object->file.path)
        object->traits = elf_traits(arena, object->file.path);
    else
        object->trouble =
            (Trouble){"not found", "name the directory that has this build of it with -I"};
    return object;
}

static Ids with_addresses(Arena *arena, const Profile *profile, Ids sites) {
    ARRAY(SiteId) kept = {0};
    FOR_EACH_ID (s, sites)
        if (profile->sites.at[s].key.address != 0 &&
            site_is_at_home(profile, profile->sites.at[s].key))
            PUSH(arena, kept, s);
    return (Ids){kept.at, kept.count};
}

static const StringId *find_file_owners(Arena *arena, const Profile *profile) {
    StringId *owners = NEW(arena, StringId, profile->strings->spans.count);
    FOR_EACH (Function, function, profile->functions)
        owners[function->key.file] = function->key.object;
    FOR_EACH (Function, function, profile->functions)
        if (owners[function->key.file] != function->key.object)
            owners[function->key.file] = STRING_EMPTY;
    return owners;
}

Objects objects_find(Arena *arena, const Lookup *lookup, const Profile *profile, Lists sites,
                     Ids functions) {
    Objects objects = {.of_function = NEW(arena, Object *, functions.count)};
    Object **by_name = NEW(arena, Object *, profile->strings->spans.count);
    const StringId *file_owners = find_file_owners(arena, profile);
    for (uint32_t i = 0; i < functions.count; i++) {
        const Ids addressed = with_addresses(arena, profile, lists_at(sites, functions.at[i]));
        const StringId name = profile->functions.at[functions.at[i]].key.object;
        if (addressed.count == 0 || !locate_can_exist(profile_string(profile, name)))
            continue;
        if (!by_name[name]) {
            by_name[name] = object_new(arena, lookup, profile_string(profile, name));
            by_name[name]->file_owners = file_owners;
            PUSH(arena, objects.all, by_name[name]);
        }
        objects.of_function[i] = by_name[name];
        PUSH(arena, by_name[name]->functions, addressed);
    }
    arena_release(by_name);
    return objects;
}

const char *const *object_command(Arena *arena, const Object *object,
                                  const char *const *arguments) {
    ARRAY(const char *) all = {0};
    for (; *arguments; arguments++)
        PUSH(arena, all, *arguments);
    PUSH(arena, all, child_path_argument(arena, object->file.path));
    PUSH(arena, all, NULL);
    return all.at;
}

bool object_wait(Object *object, Child *child) {
    if (child_wait(child) == 0)
        return true;
    object->trouble =
        (Trouble){formatted(object->arena, "%s cannot read it", child->program),
                  "if it is for another processor, put that one's binutils first in PATH"};
    return false;
}

static Cost self_cost(const Profile *profile, Ids sites) {
    const Cost *costs = profile->events.at[event_default(profile)].columns[COLUMN_SITE];
    Cost sum = 0;
    FOR_EACH_ID (s, sites)
        if (profile->sites.at[s].key.callee == NONE)
            cost_raise_bound(&sum, costs[s]);
    return sum;
}

bool object_may_be_foreign(const Object *object, const Profile *profile, SiteId site) {
    const SiteKey key = profile->sites.at[site].key;
    const StringId owner = object->file_owners[key.file];
    return owner != STRING_EMPTY && owner != profile->functions.at[key.function].key.object;
}

/* A few cheap misfits do not reject an object, since data among its code can mislead a tool. */
bool object_fits(const Object *object, const Profile *profile, Ids misfits, Ids sites) {
    uint32_t count = 0;
    Cost cost = 0;
    FOR_EACH_ID (s, misfits) {
        if (object_may_be_foreign(object, profile, s))
            continue;
        count++;
        cost_raise_bound(&cost, self_cost(profile, (Ids){&s, 1}));
    }
    return count == 0 || (!object->file.is_newer && count <= sites.count / 16 &&
                          cost <= self_cost(profile, sites) / 1000);
}
