/*
 * Reads a few chunks ahead of the parser, and lexes them before they are wanted.
 *
 * A second thread lexes, and so does the caller whenever it would otherwise wait. All else, reading
 * and allocation included, is on the caller's thread. Lexing ahead assumes that cost lines keep
 * their shape; where a header changes the shape, the caller lexes the chunk again.
 */
#include "read/callgrind/lexer.h"

#include <pthread.h>
#include <signal.h>

enum {
    RING_SIZE = 6,
    THREAD_AFTER = 4, /* The thread starts after this many chunks, so a small input needs none. */
};

typedef struct Chunk {
    Buffer buffer;
    Span text;
    Tokens tokens;
    bool lexed;
} Chunk;

struct ReadAhead {
    Arena *arena; /* The buffers' arena is older than this object, so it outlives the thread. */
    Input *input;
    Chunk ring[RING_SIZE];
    uint64_t given; /* the number of chunks handed to the caller, of which the last is current */
    bool ended, has_thread;
    pthread_t thread;

    pthread_mutex_t lock; /* The lock guards the members below it, and Chunk.lexed. */
    pthread_cond_t work_added, work_done;
    uint64_t filled;  /* the number of chunks that were read */
    uint64_t claimed; /* the number of chunks that a thread has taken to lex */
    LineShape shape;
    bool stopping;
};

/* Lexes a chunk, or waits for `condition` if none is left. The lock is held before and after. */
static void work_or_wait(ReadAhead *ahead, pthread_cond_t *condition) {
    if (ahead->claimed == ahead->filled) {
        pthread_cond_wait(condition, &ahead->lock);
        return;
    }
    Chunk *chunk = &ahead->ring[ahead->claimed++ % RING_SIZE];
    const LineShape shape = ahead->shape;
    pthread_mutex_unlock(&ahead->lock);
    lex(&chunk->tokens, chunk->text, shape);
    pthread_mutex_lock(&ahead->lock);
    chunk->lexed = true;
    pthread_cond_signal(&ahead->work_done);
}

static void *lex_ahead(void *argument) {
    ReadAhead *ahead = argument;
    pthread_mutex_lock(&ahead->lock);
    while (!ahead->stopping)
        work_or_wait(ahead, &ahead->work_added);
    pthread_mutex_unlock(&ahead->lock);
    return NULL;
}

/* Starts the lexing thread. If that fails, the caller ends up lexing every chunk. */
static void start_thread(ReadAhead *ahead) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all); /* A program that uses the library expects signals on its own threads. */
    pthread_sigmask(SIG_SETMASK, &all, &before);
    ahead->has_thread = pthread_create(&ahead->thread, NULL, lex_ahead, ahead) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void destroy_reader(void *object) {
    ReadAhead *ahead = object;
    if (ahead->has_thread) {
        pthread_mutex_lock(&ahead->lock);
        ahead->stopping = true;
        pthread_cond_signal(&ahead->work_added);
        pthread_mutex_unlock(&ahead->lock);
        pthread_join(ahead->thread, NULL);
    }
    pthread_cond_destroy(&ahead->work_added);
    pthread_cond_destroy(&ahead->work_done);
    pthread_mutex_destroy(&ahead->lock);
}

ReadAhead *read_ahead_new(Arena *arena, Input *input) {
    Arena *buffers = arena_child(arena);
    ReadAhead *ahead = arena_object(arena, sizeof *ahead, destroy_reader);
    *ahead = (ReadAhead){.arena = buffers,
                         .input = input,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .work_added = PTHREAD_COND_INITIALIZER,
                         .work_done = PTHREAD_COND_INITIALIZER,
                         .shape = {.position_count = 1}};
    return ahead;
}

static void fill_chunk(ReadAhead *ahead) {
    Chunk *chunk = &ahead->ring[ahead->filled % RING_SIZE];
    chunk->buffer.arena = ahead->arena;
    chunk->text = input_next(ahead->input, &chunk->buffer);
    ahead->ended = chunk->text.length == 0;
    if (ahead->ended)
        return;
    if (!chunk->tokens.words)
        chunk->tokens.words = arena_resize(ahead->arena, NULL, MAX_WORDS, sizeof(Word));

    pthread_mutex_lock(&ahead->lock);
    chunk->lexed = false;
    ahead->filled++;
    pthread_cond_signal(&ahead->work_added);
    pthread_mutex_unlock(&ahead->lock);
    if (ahead->filled == THREAD_AFTER)
        start_thread(ahead);
}

Span read_ahead_next(ReadAhead *ahead) {
    /* The first chunk is read alone, since its header gives the shape for lexing the others. */
    const uint64_t wanted = ahead->given == 0 ? 1 : ahead->given + RING_SIZE;
    while (!ahead->ended && ahead->filled < wanted)
        fill_chunk(ahead);
    if (ahead->given == ahead->filled)
        return span_of("");

    const Chunk *chunk = &ahead->ring[ahead->given++ % RING_SIZE];
    pthread_mutex_lock(&ahead->lock);
    while (!chunk->lexed)
        work_or_wait(ahead, &ahead->work_done);
    pthread_mutex_unlock(&ahead->lock);
    return chunk->text;
}

const Tokens *read_ahead_tokens(ReadAhead *ahead, const char *at, LineShape shape) {
    Chunk *chunk = &ahead->ring[(ahead->given - 1) % RING_SIZE];
    if (at != chunk->tokens.text.at || memcmp(&shape, &chunk->tokens.shape, sizeof shape) != 0) {
        pthread_mutex_lock(&ahead->lock);
        ahead->shape = shape;
        pthread_mutex_unlock(&ahead->lock);
        lex(&chunk->tokens, span_between(at, span_end(chunk->text)), shape);
    }
    return &chunk->tokens;
}
