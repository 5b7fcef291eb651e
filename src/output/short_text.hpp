// Quick copying of short texts, for the files that have a row for every link or cable.
#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

namespace fabricbom::core {

/// Most cells are a few bytes, for which two copies of a fixed size that overlap are much quicker than a call.
[[gnu::always_inline]] inline char* put_text(char* out, std::string_view text) {
  const std::size_t size = text.size();
  const auto both_ends = [&](auto width) {
    std::memcpy(out, text.data(), width);
    std::memcpy(out + size - width, text.data() + size - width, width);
  };
  if (size > 32) {
    std::memcpy(out, text.data(), size);
  } else if (size >= 16) {
    both_ends(std::integral_constant<std::size_t, 16>{});
  } else if (size >= 8) {
    both_ends(std::integral_constant<std::size_t, 8>{});
  } else if (size >= 4) {
    both_ends(std::integral_constant<std::size_t, 4>{});
  } else if (size > 0) {
    out[0] = text[0];
    out[size / 2] = text[size / 2];
    out[size - 1] = text[size - 1];
  }
  return out + size;
}

/// A text that is built anew for each row. `std::string` would spend more on its calls than on the bytes.
class RowText {
 public:
  void clear() { size_ = 0; }
  template <class... Texts>
  void add(const Texts&... texts) {
    const std::size_t size = size_ + (std::string_view(texts).size() + ...);
    if (size > bytes_.size()) bytes_.resize(2 * size);
    char* out = bytes_.data() + size_;
    ((out = put_text(out, texts)), ...);
    size_ = size;
  }
  [[nodiscard]] std::string_view view() const { return {bytes_.data(), size_}; }

 private:
  std::string bytes_;
  std::size_t size_ = 0;
};

}  // namespace fabricbom::core
