// Cuts the rows of a switch's neighbor table into cells, by the table's own header.
#pragma once

#include "handover/verify/neighbors.hpp"

namespace fabricbom::core {

class NeighborColumns {
 public:
  /// None unless the line is a header.
  static std::optional<NeighborColumns> of_header(std::string_view line);

  /// None if the line is no row. `name_above` is a name that was too long to stand in its row.
  [[nodiscard]] std::optional<Neighbor> read(std::string_view line, std::string_view name_above) const;
  [[nodiscard]] bool starts_with_name() const { return columns_[0].field == NeighborField::name; }

 private:
  struct Heading {
    NeighborField field = NeighborField::other;
    std::size_t start = 0;
    std::size_t end = 0;
  };
  using Texts = std::vector<std::string_view>;

  [[nodiscard]] Texts by_position(std::string_view line, const Texts& words) const;
  [[nodiscard]] Texts by_order(const Texts& words) const;
  [[nodiscard]] std::optional<Neighbor> neighbor_of(const Texts& cells) const;

  std::vector<Heading> columns_;
};

}  // namespace fabricbom::core
