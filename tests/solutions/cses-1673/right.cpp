#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  vector<array<long long, 3>> edges(m);
  for (auto& e : edges) scanf("%lld %lld %lld", &e[0], &e[1], &e[2]);
  const long long NONE = LLONG_MIN, ENDLESS = LLONG_MAX;
  vector<long long> best(n + 1, NONE);
  best[1] = 0;
  for (int round = 0; round < 2 * n + 1; round++)
    for (auto [a, b, x] : edges) {
      if (best[a] == NONE) continue;
      if (best[a] == ENDLESS) best[b] = ENDLESS;
      else if (best[a] + x > best[b]) best[b] = round >= n ? ENDLESS : best[a] + x;
    }
  printf("%lld\n", best[n] == ENDLESS ? -1 : best[n]);
}
