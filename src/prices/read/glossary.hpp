// Splits the text of a price list into terms, and looks each up in the catalog.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include "catalog/catalog.hpp"

namespace fabricbom::core {

/// What the catalog knows of a word or phrase.
struct Sense {
  std::vector<FormFactorId> forms;  ///< that go by this name
  std::vector<FormFactorId> marks;  ///< that it tells from others of the same name, as "flat" does
  std::string maker;
  std::optional<Meaning> meaning;
};

/// A word, a phrase, a part number, or a number with its unit.
struct Term {
  std::string text;              ///< in lowercase, without spaces
  std::string written;           ///< as the vendor typed it, with what it is hyphenated to
  const Sense* sense = nullptr;  ///< null unless it is a known word or phrase
  PartId part;
  std::optional<double> number;
  std::string unit;

  [[nodiscard]] bool means(Meaning meaning) const { return sense != nullptr && sense->meaning == meaning; }
};

bool any_means(std::span<const Term> terms, Meaning meaning);

struct HeadingName {
  Heading heading = Heading::ignored;
  std::size_t rank = 0;  ///< of two columns that hold the same, the lower counts
};

class Glossary {
 public:
  explicit Glossary(const Catalog& catalog);

  [[nodiscard]] const Catalog& catalog() const { return catalog_; }
  /// "2xDR4 flat top, 1,5m" gives 2x, dr4, flat, top and 1.5m. Without `with_parts`, a part number is split into words.
  [[nodiscard]] std::vector<Term> terms_in(std::string_view text, bool with_parts = true) const;
  /// By its name or its order code; not valid if there is none.
  [[nodiscard]] PartId part_numbered(std::string_view number) const;
  [[nodiscard]] std::optional<Meaning> meaning_of(const std::string& word) const;
  /// "SR" for "vr"; empty if the letters name no family of optics.
  [[nodiscard]] std::string optics_named(const std::string& letters) const;
  /// By the letters and digits of a heading; null if it is unknown.
  [[nodiscard]] const HeadingName* heading_named(const std::string& letters) const;

 private:
  const Catalog& catalog_;
  std::unordered_map<std::string, Sense> senses_;
  std::unordered_map<std::string, PartId> parts_;
  std::unordered_map<std::string, std::string> optics_;
  std::unordered_map<std::string, HeadingName> headings_;
};

}  // namespace fabricbom::core
