#include <algorithm>
#include <cstdio>
#include <limits>
#include <queue>
#include <vector>
using namespace std;
typedef long long Distance;
typedef pair<Distance, int> Entry;

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  vector<vector<pair<int, int>>> near(n + 1);
  for (int a, b, c; m--;) scanf("%d %d %d", &a, &b, &c), near[a].push_back({b, c});
  vector<Distance> far(n + 1, numeric_limits<Distance>::max());
  priority_queue<Entry, vector<Entry>, greater<Entry>> queue;
  queue.push({far[1] = 0, 1});
  while (queue.size()) {
    auto [d, a] = queue.top();
    queue.pop();
    if (d > far[a]) continue;
    for (auto [b, c] : near[a])
      if (far[a] + c < far[b]) queue.push({far[b] = far[a] + c, b});
  }
  for (int a = 1; a <= n; a++) printf("%lld ", (long long)far[a]);
}
