class Solution {
 public:
  int openLock(vector<string>& deadends, string target) {
    unordered_set<string> seen(deadends.begin(), deadends.end());
    if (!seen.insert("0000").second) return -1;
    queue<pair<string, int>> waiting;
    for (waiting.push({"0000", 0}); waiting.size(); waiting.pop()) {
      auto [word, turns] = waiting.front();
      if (word == target) return turns;
      for (int wheel = 0; wheel < 4; wheel++)
        for (int turn : {1, 9}) {
          string other = word;
          other[wheel] = '0' + (word[wheel] - '0' + turn) % 10;
          if (seen.insert(other).second) waiting.push({other, turns + 1});
        }
    }
    return -1;
  }
};
