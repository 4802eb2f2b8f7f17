#pragma once

#include <string>
#include <vector>

#include "engine/request.h"
#include "widgets/listing.h"

namespace kernelpad::gui {

// PTX or SASS, ready to draw: row N of `listing` is lines[N].
struct CodeText {
  std::vector<CodeLine> lines;
  Listing listing;
  size_t longest = 0;  // in bytes
  int last_source_line = 0;
};

// The innermost of a line's sources that is in `file`, or else the outermost; or an empty place.
Location source_of(const CodeLine& line, const std::string& file);

// What one compile made, with its lines linked to the user's files.
class Code {
 public:
  Code() = default;
  Code(const Program& program, const std::vector<std::string>& user_files);

  // `raw` is as the tools wrote it. Each form is laid out when it is first asked for.
  const CodeText& ptx(bool raw) const;
  const CodeText& sass(bool raw) const;

  // Empty if there is no such line.
  std::string ptx_line(int number) const;
  const Signature& signature() const { return signature_; }
  const Assembly& assembly() const { return assembly_; }

 private:
  struct Form {
    bool raw = false;
    CodeText text;

    bool needs_layout(bool wanted) const { return raw != wanted || text.lines.empty(); }
  };

  std::vector<CodeLine> ptx_lines_;
  Signature signature_;
  Assembly assembly_;
  mutable Form ptx_;
  mutable Form sass_;
};

}  // namespace kernelpad::gui
