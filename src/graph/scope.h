/*
 * The class and the namespace in a function's name, as C++, Rust, Go, PHP, Ruby and Smalltalk write
 * them. Each appends its text, without template arguments; or nothing, if the name has none. The
 * function's file tells Go's main.run from a C function with a suffix.
 */
#ifndef GRAPH_SCOPE_H
#define GRAPH_SCOPE_H

#include "base/text.h"

/* The scope right around it, in full. C++ and Rust do not say whether that is a class. */
void scope_class(Span name, Span file, Text *result);

/* The outermost scope, which may be a class. */
void scope_namespace(Span name, Span file, Text *result);

#endif
