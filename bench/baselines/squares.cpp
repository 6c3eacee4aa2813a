#include <cstdio>
#include <vector>

int main() {
    const int last = 1000000;
    std::vector<int> value(last + 1), seen(last + 2, -1);
    for (int n = 0; n <= last; n++) {
        for (int root = 1; root * root <= n; root++) seen[value[n - root * root]] = n;
        int mex = 0;
        while (seen[mex] == n) mex++;
        std::printf("%d\n", value[n] = mex);
    }
}
