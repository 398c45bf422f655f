#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, m, k;
  scanf("%d %d %d", &n, &m, &k);
  vector<vector<pair<int, int>>> after(n + 1);
  for (int a, b, c; m--;) scanf("%d %d %d", &a, &b, &c), after[a].push_back({b, c});
  vector<int> settled(n + 1);
  priority_queue<pair<long long, int>> heap;
  for (heap.push({0, 1}); settled[n] < k && !heap.empty();) {
    auto [cost, a] = heap.top();
    heap.pop();
    if (settled[a] == k) continue;
    settled[a]++;
    if (a == n) printf("%lld ", -cost);
    for (auto [b, c] : after[a]) heap.push({cost - c, b});
  }
}
