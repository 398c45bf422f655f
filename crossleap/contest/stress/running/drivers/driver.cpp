// Calls a function on JSON arguments, one a line, and prints what it returns as JSON.
// The compiler deduces the types of the arguments from the function itself.
#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <cstring>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>
#endif
using namespace std;

namespace crossleap_driver {
inline int peek() { return (std::cin >> std::ws).peek(); }

template <class T> void read(T& number) { std::cin >> number; }
inline void read(bool& flag) { std::cin >> std::boolalpha >> flag; }
inline void read(std::string& text) {
  peek();
  std::cin.get();
  std::getline(std::cin, text, '"');
}
inline void read(char& letter) {
  std::string text;
  read(text);
  letter = text[0];
}
template <class T> void read(std::vector<T>& items) {
  peek();
  std::cin.get();
  while (peek() != ']' && std::cin) {
    T item;
    read(item);
    items.push_back(item);
    if (peek() == ',') std::cin.get();
  }
  std::cin.get();
}

template <class T> void write(std::ostream& out, const T& value) { out << std::boolalpha << value; }
inline void write(std::ostream& out, const std::string& text) { out << '"' << text << '"'; }
inline void write(std::ostream& out, char letter) { out << '"' << letter << '"'; }
template <class A, class B> void write(std::ostream& out, const std::pair<A, B>& pair) {
  write(out << '[', pair.first);
  write(out << ',', pair.second);
  out << ']';
}
template <class T> void write(std::ostream& out, const std::vector<T>& items) {
  out << '[';
  for (std::size_t place = 0; place < items.size(); place++) {
    if (place) out << ',';
    write(out, static_cast<const T&>(items[place]));
  }
  out << ']';
}

// The answer goes to a file, so that the function may print what it likes.
template <class... Arguments, class Function> void call_with(Function function) {
  std::tuple<std::decay_t<Arguments>...> arguments;
  std::apply([](auto&... each) { (read(each), ...); }, arguments);
  auto answer = std::apply(function, arguments);
  std::ofstream out(std::getenv("OUTPUT_PATH"));
  out.precision(17);
  crossleap_driver::write(out, answer);
}
template <class Result, class... Arguments> void call(Result (*function)(Arguments...)) {
  call_with<Arguments...>(function);
}
template <class Class, class Result, class... Arguments>
void call(Result (Class::*method)(Arguments...)) {
  call_with<Arguments...>([method](auto&... each) { return (new Class()->*method)(each...); });
}
template <class Class, class Result, class... Arguments>
void call(Result (Class::*method)(Arguments...) const) {
  call_with<Arguments...>([method](auto&... each) { return (new Class()->*method)(each...); });
}
template <class... Arguments, class Function> void call_as(void (*)(Arguments...), Function function) {
  call_with<Arguments...>(function);
}
}  // namespace crossleap_driver

#define main crossleap_unused_main
SOLUTION
#undef main
void crossleap_call() { CALL; }
#undef int
int main() { crossleap_call(); }
