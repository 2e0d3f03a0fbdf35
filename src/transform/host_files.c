/*
 * Callgrind gives a function the file of its first instruction, which is some header if that
 * instruction was inlined. The lines that inline code straight into it show its real file.
 */
#include "transform/builder.h"

/* A HostFile gathers what the frames in a function say about the function's own file. */
typedef struct HostFile {
    StringId calling; /* a file that inlines code straight into the function, or empty */
    bool is_calling;  /* whether the recorded file is such a file */
    bool is_inlined;  /* whether the recorded file is that of a function inlined in it */
} HostFile;

static void note_frame(const Profile *profile, HostFile *files, FunctionId host, FrameId id) {
    const InlinedFrame *frames = profile->origin->frame_tree->frames.at;
    const StringId recorded = profile->functions.at[host].key.file;
    HostFile *file = &files[host];
    for (; id != FRAME_ROOT && !file->is_calling; id = frames[id].parent) {
        const StringId calling = frames[id].call_file;
        file->is_inlined |= frames[id].file == recorded;
        if (frames[id].parent != FRAME_ROOT || calling == file->calling)
            continue;
        file->is_calling = calling == recorded;
        if (file->calling == STRING_EMPTY ||
            strcmp(profile_string(profile, calling), profile_string(profile, file->calling)) < 0)
            file->calling = calling;
    }
}

const StringId *find_host_files(Arena *arena, const Profile *profile) {
    HostFile *files = NEW(arena, HostFile, profile->functions.count);
    FOR_EACH (Fragment, fragment, profile->fragments)
        note_frame(profile, files, profile->contexts.at[fragment->key.context].function,
                   fragment->key.frame);
    for (SiteId s = 0; s < profile->sites.count && !profile->has_inlines; s++)
        note_frame(profile, files, profile->sites.at[s].key.function,
                   profile->sites.at[s].key.frame);

    StringId *found = NEW(arena, StringId, profile->functions.count);
    for (FunctionId f = 0; f < profile->functions.count; f++) {
        const HostFile file = files[f];
        if (file.calling != STRING_EMPTY)
            found[f] = file.is_inlined && !file.is_calling && file.calling != STRING_UNKNOWN
                           ? file.calling
                           : profile->functions.at[f].key.file;
    }
    arena_release(files);
    return found;
}
