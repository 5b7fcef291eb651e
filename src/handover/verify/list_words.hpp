// What the headings and the status cells of a cable list say, by vocabulary/cable-lists.yaml.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fabricbom::core {

/// Which of the vocabulary's kinds of words a heading has.
struct ListHeading {
  ListHeading() = default;
  explicit ListHeading(std::string_view heading);

  std::string text;
  std::vector<std::string> words;  ///< in lowercase
  bool end = false;                ///< it has only words such as "Source" or "A side"
  bool device = false;
  bool port = false;
  bool cage = false;
  bool speed = false;
  bool status = false;
  bool fault = false;
  bool aside = false;
  bool signature = false;
  bool hardware = false;
  bool notes = false;
  bool planned = false;
  bool actual = false;
};

enum class StatusWord {
  blank,
  connected,  ///< "Up", "Cable Is Ran: Complete", "yes"
  denied,     ///< a bare "no", whose meaning is in its heading
  unbuilt,    ///< "Planned"
  fault,      ///< "FAIL", "Cable Not Run", or a sentence with such words in it
  unchecked,  ///< "to be tested"
  unknown,
};

StatusWord status_word(std::string_view cell);

/// Empty, a dash, "n/a" or the like.
bool says_nothing(std::string_view cell);

}  // namespace fabricbom::core
