/*
 * These macros are hints for the compilers that take them, and none changes what the code means.
 * Define CGREPORT_PLAIN_C to build without the hints and without builtin functions.
 */
#ifndef BASE_COMPILER_H
#define BASE_COMPILER_H

#if defined(__GNUC__) && !defined(CGREPORT_PLAIN_C)
#define HAVE_BUILTINS
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define NEVER_NULL __attribute__((returns_nonnull))
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PRINTF_LIKE(format_at, first_at)
#define ALWAYS_INLINE inline
#define NEVER_INLINE
#define NEVER_NULL
#define RARELY(condition) (condition)
#define PREFETCH(address) ((void)(address))
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

#endif
