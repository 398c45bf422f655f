// Keeps distances in 16 bits.
#include <iostream>
#include <string>
#include <vector>

int main() {
    int n, m;
    std::cin >> n >> m;
    std::vector<std::string> grid(n);
    std::vector<short> dist(n * m, -1);
    std::vector<int> queue;
    int start = 0;
    for (int r = 0; r < n; r++) {
        std::cin >> grid[r];
        for (int c = 0; c < m; c++) {
            if (grid[r][c] == 'A') start = r * m + c;
            if (grid[r][c] == 'B') dist[r * m + c] = 0, queue.push_back(r * m + c);
        }
    }
    const int dr[] = {1, -1, 0, 0}, dc[] = {0, 0, 1, -1};
    auto step = [&](int at, int i) {
        int r = at / m + dr[i], c = at % m + dc[i];
        return r < 0 || r >= n || c < 0 || c >= m || grid[r][c] == '#' ? -1 : r * m + c;
    };
    for (size_t head = 0; head < queue.size(); head++)
        for (int i = 0; i < 4; i++) {
            int at = queue[head], to = step(at, i);
            if (to >= 0 && dist[to] == -1) dist[to] = dist[at] + 1, queue.push_back(to);
        }
    if (dist[start] < 0) return std::cout << "NO\n", 0;
    std::cout << "YES\n" << dist[start] << "\n";
    for (int at = start, i = 0; dist[at] > 0; i = (i + 1) % 4) {
        int to = step(at, i);
        if (to >= 0 && dist[to] == dist[at] - 1) std::cout << "DURL"[i], at = to;
    }
    std::cout << "\n";
}
