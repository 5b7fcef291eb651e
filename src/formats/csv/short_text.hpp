// Copies the short texts of the files that have a row for every link or cable. Calls of memcpy for a few bytes each
// would take a fifth of the time of `plan -o`.
#pragma once

#include <cstring>
#include <string>
#include <string_view>

namespace fabricbom::core {

/// Returns the end of the copy. Two moves of a fixed size that overlap cover any size up to twice theirs.
inline char* put_text(char* out, std::string_view text) {
  const std::size_t size = text.size();
  const auto put_both_ends = [&](std::size_t width) {
    std::memcpy(out, text.data(), width);
    std::memcpy(out + size - width, text.data() + size - width, width);
  };
  if (size < 4) {
    for (std::size_t place = 0; place < 3 && size > 0; ++place) out[size * place / 3] = text[size * place / 3];
  } else if (size < 8) {
    put_both_ends(4);
  } else if (size <= 16) {
    put_both_ends(8);
  } else if (size <= 32) {
    put_both_ends(16);
  } else {
    std::memcpy(out, text.data(), size);
  }
  return out + size;
}

/// A text that is built anew for each row.
class RowText {
 public:
  void clear() { size_ = 0; }
  void add(std::string_view first, std::string_view second = {}, std::string_view third = {}) {
    const std::size_t size = size_ + first.size() + second.size() + third.size();
    if (size > bytes_.size()) bytes_.resize(2 * size);
    put_text(put_text(put_text(bytes_.data() + size_, first), second), third);
    size_ = size;
  }
  [[nodiscard]] std::string_view view() const { return {bytes_.data(), size_}; }

 private:
  std::string bytes_;
  std::size_t size_ = 0;
};

}  // namespace fabricbom::core
