#include <algorithm>
#include <cstdio>
#include <limits>
#include <queue>
#include <vector>
using namespace std;
typedef long long Distance;
typedef pair<Distance, int> Entry;

int main() {
  int n, m, s, t;
  scanf("%d %d %d %d", &n, &m, &s, &t);
  vector<vector<pair<int, int>>> near(n);
  for (int a, b, c; m--;) scanf("%d %d %d", &a, &b, &c), near[a].push_back({b, c});
  vector<Distance> far(n, numeric_limits<Distance>::max());
  vector<int> before(n, -1), route;
  priority_queue<Entry, vector<Entry>, greater<Entry>> queue;
  queue.push({far[s] = 0, s});
  while (queue.size()) {
    auto [d, a] = queue.top();
    queue.pop();
    if (d > far[a]) continue;
    for (auto [b, c] : near[a])
      if (far[a] + c < far[b]) before[b] = a, queue.push({far[b] = far[a] + c, b});
  }
  if (before[t] < 0) return puts("-1"), 0;
  for (int a = t; a != s && (int)route.size() < n; a = before[a]) route.push_back(a);
  printf("%lld %d\n", (long long)far[t], (int)route.size());
  for (int i = route.size(); i--;) printf("%d %d\n", before[route[i]], route[i]);
}
