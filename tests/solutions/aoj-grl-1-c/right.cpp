#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  const long long NONE = 1e18;
  vector<vector<long long>> far(n, vector<long long>(n, NONE));
  for (int v = 0; v < n; v++) far[v][v] = 0;
  for (int a, b, c; m--;) scanf("%d %d %d", &a, &b, &c), far[a][b] = c;
  for (int via = 0; via < n; via++)
    for (int a = 0; a < n; a++) {
      for (int b = 0; b < n; b++)
        if (far[a][via] < NONE && far[via][b] < NONE) far[a][b] = min(far[a][b], far[a][via] + far[via][b]);
      if (far[a][a] < 0) return puts("NEGATIVE CYCLE"), 0;
    }
  for (auto& row : far)
    for (int b = 0; b < n; b++) cout << (row[b] == NONE ? "INF" : to_string(row[b])) << " \n"[b + 1 == n];
}
