#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Numbers and lists as messages spell them, and a few string helpers.
namespace kernelpad {

// 1048576 gives "1,048,576".
std::string grouped(int64_t value);
std::string grouped(uint64_t value);
inline std::string grouped(int value) {
  return grouped(int64_t{value});
}
inline std::string grouped(unsigned value) {
  return grouped(uint64_t{value});
}

// "1 thread", "1,024 threads". The plural is the noun with an s unless given.
std::string counted(uint64_t count, std::string_view noun, std::string_view plural = {});

// "512 B", "48 KiB", "2.5 GiB".
std::string byte_size(uint64_t bytes);

// "9.1 µs", "12.3 ms", "1.5 s".
std::string duration(double milliseconds);

// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& items, std::string_view conjunction = "and");

// The candidate with the fewest typing slips from `word`; empty if there are no candidates.
std::string nearest(std::string_view word, const std::vector<std::string>& candidates);

// "; did you mean 'x'?" if a candidate is a likely misspelling of `word`, or else "".
std::string suggestion(std::string_view word, const std::vector<std::string>& candidates);

std::string_view trimmed(std::string_view text);

// Without the colon that leads on to the other lines, if there are any.
std::string_view first_line(std::string_view text);

// The lines of `text`, without their line ends.
std::vector<std::string_view> split_lines(std::string_view text);

bool is_identifier_character(char character);
bool is_identifier(std::string_view text);

}  // namespace kernelpad
