#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace kernelpad {

// Text that stands in for files on disk, by `normal_path`.
using Unsaved = std::map<std::string, std::string>;

// Absolute, with "." and ".." resolved: the form in which paths are compared and reported.
std::string normal_path(const std::filesystem::path& path);

// A file's bytes. Throws Error, naming the file and the cause.
std::string read_file(const std::filesystem::path& path, const Unsaved& unsaved = {});

// Replaces a file in one step, so that a failure leaves the old contents. Keeps its permissions and
// any link to it. Throws Error, naming the file and the cause.
void write_file(const std::filesystem::path& path, std::string_view bytes);

// The folder that holds the running program.
std::filesystem::path program_folder();

// $XDG_CACHE_HOME/kernelpad, which may not exist yet.
std::filesystem::path cache_folder();

}  // namespace kernelpad
