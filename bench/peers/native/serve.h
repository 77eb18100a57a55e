// The loop of a native peer.
// Request: a line "COMMAND N", then N doubles. Reply: a count as a double, then that many doubles.
#pragma once

#include <chrono>
#include <iostream>
#include <map>
#include <string>
#include <vector>

using Numbers = std::vector<double>;
using Commands = std::map<std::string, Numbers (*)(const Numbers&)>;
using Clock = std::chrono::steady_clock;

inline double millisecondsSince(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

inline int serve(const Commands& commands) {
  std::ios::sync_with_stdio(false);
  std::string command;
  std::size_t count;
  while (std::cin >> command >> count && std::cin.ignore()) {
    Numbers in(count);
    if (!std::cin.read(reinterpret_cast<char*>(in.data()), count * sizeof(double))) return 1;
    const Numbers out = commands.at(command)(in);
    const double length = out.size();
    std::cout.write(reinterpret_cast<const char*>(&length), sizeof(double));
    std::cout.write(reinterpret_cast<const char*>(out.data()), out.size() * sizeof(double));
    std::cout.flush();
  }
  return 0;
}
