#include <cstdio>
#include <vector>

int main() {
    const int last = 100000, k = 7;
    std::vector<int> value(last + 1), seen(last + 2, -1);
    for (int n = 0; n <= last; n++) {
        for (int take = 1; take <= n / k; take++) seen[value[n - take]] = n;
        int mex = 0;
        while (seen[mex] == n) mex++;
        std::printf("%d\n", value[n] = mex);
    }
}
