#include "read/callgrind/reader.h"

#include <pthread.h>
#include <signal.h>

enum {
    RING_SIZE = 6,
    THREAD_AFTER = 4, /* chunks; a small input is over before a thread would have started */
};

typedef struct Chunk {
    Buffer buffer;
    Span text;
    Tokens tokens;
    bool lexed;
} Chunk;

struct Reader {
    Arena *arena; /* older than the reader, so that the thread ends before its memory does */
    Input *input;
    Chunk ring[RING_SIZE];
    uint64_t given; /* chunks handed to the caller; the last is current */
    bool ended, has_thread;
    pthread_t thread;

    pthread_mutex_t lock; /* for what follows, and for Chunk.lexed */
    pthread_cond_t work_added, work_done;
    uint64_t filled;  /* chunks that were read */
    uint64_t claimed; /* those of them that a thread took to lex */
    Shape shape;
    bool stopping;
};

/* Lexes a chunk, or waits for `condition` if none is left. The lock is held before and after. */
static void work_or_wait(Reader *reader, pthread_cond_t *condition) {
    if (reader->claimed == reader->filled) {
        pthread_cond_wait(condition, &reader->lock);
        return;
    }
    Chunk *chunk = &reader->ring[reader->claimed++ % RING_SIZE];
    const Shape shape = reader->shape;
    pthread_mutex_unlock(&reader->lock);
    lex(&chunk->tokens, chunk->text, shape);
    pthread_mutex_lock(&reader->lock);
    chunk->lexed = true;
    pthread_cond_signal(&reader->work_done);
}

static void *lex_ahead(void *argument) {
    Reader *reader = argument;
    pthread_mutex_lock(&reader->lock);
    while (!reader->stopping)
        work_or_wait(reader, &reader->work_added);
    pthread_mutex_unlock(&reader->lock);
    return NULL;
}

/* If there is no thread to be had, the caller ends up lexing every chunk. */
static void start_thread(Reader *reader) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all); /* a program that uses the library expects its signals on its own threads */
    pthread_sigmask(SIG_SETMASK, &all, &before);
    reader->has_thread = pthread_create(&reader->thread, NULL, lex_ahead, reader) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void destroy_reader(void *object) {
    Reader *reader = object;
    if (reader->has_thread) {
        pthread_mutex_lock(&reader->lock);
        reader->stopping = true;
        pthread_cond_signal(&reader->work_added);
        pthread_mutex_unlock(&reader->lock);
        pthread_join(reader->thread, NULL);
    }
    pthread_cond_destroy(&reader->work_added);
    pthread_cond_destroy(&reader->work_done);
    pthread_mutex_destroy(&reader->lock);
}

Reader *reader_new(Arena *arena, Input *input) {
    Arena *buffers = arena_child(arena);
    Reader *reader = arena_object(arena, sizeof *reader, destroy_reader);
    *reader = (Reader){.arena = buffers,
                       .input = input,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .work_added = PTHREAD_COND_INITIALIZER,
                       .work_done = PTHREAD_COND_INITIALIZER,
                       .shape = {.position_count = 1}};
    return reader;
}

static void fill_chunk(Reader *reader) {
    Chunk *chunk = &reader->ring[reader->filled % RING_SIZE];
    chunk->buffer.arena = reader->arena;
    chunk->text = input_next(reader->input, &chunk->buffer);
    reader->ended = chunk->text.length == 0;
    if (reader->ended)
        return;
    if (!chunk->tokens.words)
        chunk->tokens.words = arena_resize(reader->arena, NULL, MAX_WORDS, sizeof(Word));

    pthread_mutex_lock(&reader->lock);
    chunk->lexed = false;
    reader->filled++;
    pthread_cond_signal(&reader->work_added);
    pthread_mutex_unlock(&reader->lock);
    if (reader->filled == THREAD_AFTER)
        start_thread(reader);
}

Span reader_next(Reader *reader) {
    /* The first chunk goes alone, since it has the header that gives the shape. */
    const uint64_t wanted = reader->given == 0 ? 1 : reader->given + RING_SIZE;
    while (!reader->ended && reader->filled < wanted)
        fill_chunk(reader);
    if (reader->given == reader->filled)
        return span_of("");

    const Chunk *chunk = &reader->ring[reader->given++ % RING_SIZE];
    pthread_mutex_lock(&reader->lock);
    while (!chunk->lexed)
        work_or_wait(reader, &reader->work_done);
    pthread_mutex_unlock(&reader->lock);
    return chunk->text;
}

const Tokens *reader_tokens(Reader *reader, const char *at, Shape shape) {
    Chunk *chunk = &reader->ring[(reader->given - 1) % RING_SIZE];
    if (at != chunk->tokens.text.at || memcmp(&shape, &chunk->tokens.shape, sizeof shape) != 0) {
        pthread_mutex_lock(&reader->lock);
        reader->shape = shape;
        pthread_mutex_unlock(&reader->lock);
        lex(&chunk->tokens, span_between(at, span_end(chunk->text)), shape);
    }
    return &chunk->tokens;
}
