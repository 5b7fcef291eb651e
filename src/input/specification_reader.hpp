// Reads what a module or cable is from the words of a vendor's sheet.
#pragma once

#include <unordered_map>
#include "model/specification.hpp"

namespace fabricbom::core {

class SpecificationReader {
 public:
  explicit SpecificationReader(const Catalog& catalog);

  /// Only what the text says: "800G OSFP flat top 2xDR4 500m dual MPO-12/APC". Words that mean nothing here are passed.
  /// In a `fragment`, "flat top" alone stands for the plug that has one.
  [[nodiscard]] Specification read(std::string_view text, bool fragment = false) const;
  /// From a cell that says whose hosts a part is coded for.
  void read_coding(std::string_view text, Specification& spec) const;

 private:
  friend class SpecificationScan;

  const Catalog& catalog_;
  // All by their letters and digits.
  std::unordered_map<std::string, std::vector<FormFactorId>> forms_;
  std::unordered_map<std::string, std::vector<FormFactorId>> marks_;
  std::unordered_map<std::string, std::string> makers_;
};

/// Fills in from `more` what `spec` leaves open.
void complete(Specification& spec, const Specification& more);
/// What is plain from the rest: a thing with a plug and a standard is a module.
void settle_category(Specification& spec, const Catalog& catalog);

}  // namespace fabricbom::core
