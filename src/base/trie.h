/* A set of sequences of keys. Nodes are numbered as they are added, and NONE is above the first. */
#ifndef BASE_TRIE_H
#define BASE_TRIE_H

#include "base/array.h"
#include "base/index.h"

typedef struct TrieNode {
    uint32_t parent, key;
} TrieNode;

typedef struct Trie {
    ARRAY(TrieNode) nodes;
    Index index;
} Trie;

/* NONE if there is no such node. */
uint32_t trie_find(const Trie *trie, TrieNode node);

/* Finds it, or adds it. */
uint32_t trie_add(Arena *arena, Trie *trie, TrieNode node);

#endif
