#include "base/containers.h"

uint32_t trie_find(const Trie *trie, TrieNode node) {
    for (Probe probe = index_probe(&trie->index, hash_pair(node.parent, node.key));
         probe_next(&probe);)
        if (trie->nodes.at[probe.id].parent == node.parent &&
            trie->nodes.at[probe.id].key == node.key)
            return probe.id;
    return NONE;
}

uint32_t trie_add(Arena *arena, Trie *trie, TrieNode node) {
    const uint32_t known = trie_find(trie, node);
    if (known != NONE)
        return known;
    index_add(arena, &trie->index, hash_pair(node.parent, node.key), trie->nodes.count);
    PUSH(arena, trie->nodes, node);
    return trie->nodes.count - 1;
}
