// The value of a bag of heaps, where a move takes one stone or merges two heaps.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <vector>

std::map<std::vector<int>, int> known;

int value(const std::vector<int>& heaps) {
    auto found = known.find(heaps);
    if (found != known.end()) return found->second;
    int n = heaps.size();
    std::vector<char> seen(n * n + 2);
    auto mark = [&](std::vector<int>& next) {
        std::sort(next.begin(), next.end());
        size_t option = value(next);
        if (option < seen.size()) seen[option] = 1;
    };
    for (int i = 0; i < n; i++) {
        if (i > 0 && heaps[i] == heaps[i - 1]) continue;
        std::vector<int> next = heaps;
        if (--next[i] == 0) next.erase(next.begin() + i);
        mark(next);
        for (int j = i + 1; j < n; j++) {
            if (j > i + 1 && heaps[j] == heaps[j - 1]) continue;
            next = heaps;
            next[i] += next[j];
            next.erase(next.begin() + j);
            mark(next);
        }
    }
    return known[heaps] = std::find(seen.begin(), seen.end(), 0) - seen.begin();
}

int main(int count, char** words) {
    std::vector<int> heaps;
    for (int i = 1; i < count; i++) heaps.push_back(atoi(words[i]));
    std::sort(heaps.begin(), heaps.end());
    printf("%d\n", value(heaps));
}
