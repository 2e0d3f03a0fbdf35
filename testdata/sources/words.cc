// Counts made-up words. At -O2 nearly all of its cost is inlined from the standard library.
#include <algorithm>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

namespace {
struct Random {
    unsigned state;
    unsigned below(unsigned bound) {
        state = state * 1103515245 + 12345;
        return (state >> 16) % bound;
    }
};
} // namespace

static std::string make_word(Random &random) {
    std::string word;
    for (unsigned left = 1 + random.below(3); left > 0; left--)
        word += char('a' + random.below(9));
    return word;
}

// Its first instruction is inlined from a header.
__attribute__((noinline)) long sum(const std::vector<int> &counts) {
    long total = 0;
    for (int count : counts)
        total += count;
    return total;
}

int main() {
    Random random = {1};
    std::map<std::string, int> seen;
    for (int i = 0; i < 5000; i++)
        seen[make_word(random)]++; /* the hot line */
    std::vector<int> counts;
    for (const auto &entry : seen)
        counts.push_back(entry.second);
    std::sort(counts.begin(), counts.end(), [](int a, int b) { return a > b; });
    return std::printf("%d of %ld\n", counts[0], sum(counts)) < 0;
}
