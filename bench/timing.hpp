// Wall-clock timing for the benchmarks.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>

template <class Work>
double seconds_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

template <class Work>
double median_seconds(const Work& work) {
  std::array<double, 5> times{};
  for (double& time : times) time = seconds_of(work);
  std::ranges::sort(times);
  return times[times.size() / 2];
}
