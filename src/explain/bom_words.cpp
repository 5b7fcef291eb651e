#include "explain/bom_words.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace fabricbom::core {
namespace {

std::string_view other_names(Category category) {
  switch (category) {
    case Category::system:
      return "systems gpu gpus server servers";
    case Category::network_switch:
      return "switches";
    case Category::module:
      return "transceivers modules optic optics optical pluggable pluggables";
    case Category::fiber:
      return "fibers fibre fibres cable cables";
    case Category::aoc:
      return "aocs cable cables";
    case Category::dac:
    case Category::acc:
    case Category::aec:
    case Category::twisted_pair:
      return "copper cable cables";
    case Category::panel:
      return "panels patch";
    default:
      return "";
  }
}

bool has_speed_class(const BomLine& line, const Part& part) {
  return line.speed > Speed{} && (part.category == Category::module || is_cable(part.category));
}

}  // namespace

std::string network_in_words(std::string_view network) {
  const auto kind = std::ranges::find(all_networks, network, name_of<NetworkKind>);
  return std::string(kind != all_networks.end()    ? title_of(*kind)
                     : network.empty()             ? "systems"
                     : network == scale_up_network ? "NVLink"
                                                   : network);
}

std::string place_in_words(const BomLine& line, const Part& part) {
  const std::string& place = line.segment;
  const std::size_t dash = place.rfind('-');
  if (dash == std::string::npos) return place;
  const std::string first = place.substr(0, dash);
  const std::string last = place.substr(dash + 1);
  if (part.category == Category::module && is_one_of(last, {"up", "down"}))
    return fmt::format("{}, {}links", first, last);
  return is_cable(part.category) ? fmt::format("{} to {}", first, last) : last == "rack" ? first + " rack" : place;
}

std::string kind_in_words(const Part& part) {
  if (part.service) return std::string(part.kind());
  if (part.category == Category::other) return "line card";
  const std::string kind(title_of(part.category));
  return part.category == Category::module ? to_text(part.speed) + " " + kind : kind;
}

std::string kind_in_words(const BomLine& line, const Part& part) {
  if (line.included && part.category == Category::other) return "adapter";
  return has_speed_class(line, part) ? fmt::format("{} {}", to_text(line.speed), title_of(part.category))
                                     : kind_in_words(part);
}

std::string search_words(const BomLine& line, const Part& part) {
  // 1.6T is also asked for as 1600G.
  const std::string speed =
      has_speed_class(line, part) ? decimal_text(line.speed.raw * 1'000 / gbps(1).raw, 3) + "g" : "";
  const std::string length = part.length > Length{} ? replace_all(to_text(part.length), " ", "") : "";
  return lowercase(fmt::format("{} {} {} {} {}{}", kind_in_words(line, part), part.kind(), other_names(part.category),
                               speed, length, line.network == name_of(NetworkKind::management) ? " oob" : ""));
}

bool names_a_tier_of_switches(std::string_view query) {
  return std::ranges::any_of(split(lowercase(query), ' '), [](const std::string& word) {
    return is_one_of(word, {"leaf", "leaves", "spine", "spines", "superspine", "superspines"});
  });
}

bool is_found_by(std::string_view query, const BomLine& line, const Part& part) {
  const std::vector<std::string> own =
      split(lowercase(fmt::format("{} {} {} {} {} {}", search_words(line, part), part.name, line.network,
                                  network_in_words(line.network), line.segment,
                                  replace_all(place_in_words(line, part), ",", ""))),
            ' ');
  std::vector<std::string> wanted = split(replace_all(lowercase(query) + ' ', " m ", "m "), ' ');
  std::erase(wanted, "");
  return !wanted.empty() && std::ranges::all_of(wanted, [&](const std::string& word) {
    return std::ranges::any_of(own, [&](const std::string& known) {
      return known == word || (!known.empty() && known + "s" == word) || (known == "leaf" && word == "leaves");
    });
  });
}

}  // namespace fabricbom::core
