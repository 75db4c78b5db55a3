#pragma once

// Just enough of a test framework: pytest finds each TEST by name and runs it in a process of its own.

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

inline std::map<std::string, void (*)()> &tests() {
  static std::map<std::string, void (*)()> registered;
  return registered;
}

#define TEST(name)                                                              \
  static void name();                                                           \
  static const bool name##_is_registered = tests().emplace(#name, name).second; \
  static void name()

#define CHECK(...)                                                           \
  do {                                                                       \
    if (!(__VA_ARGS__)) {                                                    \
      std::fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #__VA_ARGS__); \
      std::abort();                                                          \
    }                                                                        \
  } while (false)
