static inline __attribute__((always_inline)) unsigned scramble(unsigned x) {
    x ^= x >> 7;
    return x * 2654435761U + (x >> 3);
}
