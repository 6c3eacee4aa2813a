// The value of a row of heaps, where a move takes from the heap at either end.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <vector>

std::map<std::vector<int>, int> known;

int value(const std::vector<int>& row) {
    if (row.empty()) return 0;
    auto found = known.find(row);
    if (found != known.end()) return found->second;
    std::vector<char> seen(row.front() + row.back() + 1);
    for (size_t end : {size_t(0), row.size() - 1}) {
        std::vector<int> next = row;
        while (next.size() == row.size()) {
            if (--next[end] == 0) next.erase(next.begin() + end);
            size_t option = value(next);
            if (option < seen.size()) seen[option] = 1;
        }
    }
    return known[row] = std::find(seen.begin(), seen.end(), 0) - seen.begin();
}

int main(int count, char** words) {
    std::vector<int> row;
    for (int i = 1; i < count; i++) row.push_back(atoi(words[i]));
    printf("%d\n", value(row));
}
