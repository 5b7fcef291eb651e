// Text with fields to fill in: "leaf{number:3}", "swp{cage}s{port-1}".
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/diagnostics.hpp"
#include "base/units.hpp"

namespace fabricbom::core {

class TextPattern {
 public:
  using Value = std::variant<std::string_view, Count>;

  TextPattern() = default;
  /// A field is `{name}`; a number may have `+N` or `-N`, and then `:WIDTH` for leading zeros. It rejects any other.
  TextPattern(std::string text, const std::vector<std::string>& fields, Place place);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const Place& place() const { return place_; }
  [[nodiscard]] bool empty() const { return text_.empty(); }
  /// `values` are in the order of the fields.
  [[nodiscard]] std::string fill(std::span<const Value> values) const;

 private:
  struct Slot {
    std::string before;
    std::size_t field = 0;
    Count offset = 0;
    Count width = 0;
  };
  [[nodiscard]] Slot read_slot(std::string_view inside, const std::vector<std::string>& fields) const;

  std::string text_;
  Place place_;
  std::vector<Slot> slots_;
  std::string after_;
};

}  // namespace fabricbom::core
